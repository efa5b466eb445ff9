-- The host runs in every version of Lua, and tests for the names that only some have.
std = "max"
max_line_length = 120

files["examples/lanterns"] = { std = "luajit+love" }
files["examples/lanterns/rules.lua"] = { globals = { "love" } }
files["tests/rules/stubbed.lua"] = { read_globals = { "engine" } }
