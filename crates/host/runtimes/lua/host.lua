-- Runs a game's Lua rules module for the gate, over the protocol of docs/protocol.md.
--
-- ../README.md describes what every host does, and the terms that they share. This file only loads the host's other
-- files. They get a `require` and a copy of the standard library to themselves, so that the host and the game cannot
-- hide or replace each other's modules and globals. To reach the game's globals, they go through `_G`. They call no
-- methods on strings, since those come from the game's `string`.

-- LuaJIT's compiler has bugs by which a loop over a table now and then skips entries. That could drop a part of a copy
-- or a key, and so give a wrong verdict. Only its interpreter may run.
if jit then
  jit.off()
  rawset(jit, "on", function() end)
end

local folder = string.match(arg[0], "^(.*[/\\])") or ""
local module_path = arg[#arg]

local function shallow_copy(original)
  local copy = {}
  for name, value in pairs(original) do copy[name] = value end
  return copy
end

local globals = shallow_copy(_G)
for _, library in ipairs({ "debug", "io", "math", "os", "string", "table" }) do
  globals[library] = shallow_copy(_G[library])
end
globals.unpack = table.unpack or unpack
globals.loadstring = loadstring or load

local function read(name)
  local file = assert(io.open(folder .. name, "rb"))
  local text = file:read("*a")
  file:close()
  return text
end

local modules = {}

-- Every file is loaded before the game is, so this function may use the game's globals.
function globals.require(name)
  if not modules[name] then
    local source = read(name .. ".lua")
    -- errors.lua recognizes the host's own stack frames by this name.
    local chunk_name = "=pargate/" .. name
    if setfenv then
      modules[name] = setfenv(assert(loadstring(source, chunk_name)), globals)()
    else
      modules[name] = assert(load(source, chunk_name, "t", globals))()
    end
  end
  return modules[name]
end

globals.require("serve")(module_path, read("setup.json"))
