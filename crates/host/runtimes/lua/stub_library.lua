-- Lets the game's standard library take stubs, and defines the functions that rewrite.lua puts in the game's code.

local stubs = require("stubs")

local as_number, records, usage = stubs.as_number, stubs.records, stubs.usage

-- In the process whose stubs stand for this number, they are equal to everything.
local CONTRARY_VALUE = 1
-- This is compiled for each function, because Lua's errors name a function after the variable that holds it.
local WRAPPER = [[
local NAME, call_with_stubs, records, usage, select = ...
return function(...)
  local a, b, c = ...
  local is_suspect = records[a] or records[b] or records[c] or a ~= a or b ~= b or c ~= c or select("#", ...) > 3
  if is_suspect or usage.value then return call_with_stubs(...) end
  return NAME(...)
end
]]

local function is_nan(value)
  return type(value) == "number" and value ~= value
end

local function poison_number()
  return usage.value or 0 / 0
end

local function poison_text()
  return tostring(usage.value or "<stub " .. usage.last_converted .. ">")
end

local function as_text(value)
  return is_nan(value) and usage.has_given_nan and poison_text() or stubs.as_text(value)
end

-- Makes a function convert its stubs with `as_value`. If it then refuses them, as `%d` does NaN, it gives `poison()`.
local function wrap(library, name, as_value, poison)
  local original = library[name]
  local function finish(may_be_stub, has_returned, ...)
    if has_returned then return ... end
    if may_be_stub then return poison() end
    local thrown = ...
    error(type(thrown) == "string" and string.gsub(thrown, "to '%?'", "to '" .. name .. "'") or thrown, 0)
  end
  local function call_with_stubs(...)
    local arguments = { ... }
    local count = select("#", ...)
    -- Where stubs stand for a number, any argument may have been computed from one.
    local may_be_stub = usage.value and usage.conversions > 0
    for index = 1, count do
      local argument = arguments[index]
      may_be_stub = may_be_stub or records[argument] or is_nan(argument) and usage.has_given_nan
      arguments[index] = as_value(argument)
    end
    return finish(may_be_stub, pcall(original, unpack(arguments, 1, count)))
  end
  local source = string.gsub(WRAPPER, "NAME", name)
  library[name] = assert(loadstring(source, "=pargate/stub_library"))(original, call_with_stubs, records, usage, select)
end

local function wrap_all(library, as_value, poison)
  if type(library) ~= "table" or records[library] then return end
  for name, value in next, library do
    if type(value) == "function" then wrap(library, name, as_value, poison) end
  end
end

local function wrap_table_functions()
  function _G.ipairs(list)
    if records[list] then return stubs.items(list) end
    return ipairs(list)
  end

  local function unpack_stub(list, ...)
    if records[list] then return stubs.spread(list) end
    return unpack(list, ...)
  end
  _G.unpack = _G.unpack and unpack_stub
  _G.table.unpack = table.unpack and unpack_stub

  local concat = table.concat
  function _G.table.concat(list, ...)
    if records[list] then return stubs.as_text(list) end
    local has_joined, text = pcall(concat, list, ...)
    if has_joined then return text end
    local texts = type(list) == "table" and {} or list
    for index, item in next, type(list) == "table" and list or {} do texts[index] = stubs.as_text(item) end
    return concat(texts, ...)
  end
end

local function equal(one, other)
  if not records[one] and not records[other] then return one == other end
  if records[other] then one, other = other, one end
  local kind = type(other)
  -- A stub that no call gave is a constant such as `love.graphics`, which differs from every other constant.
  local is_open = records[other] and (records[one].is_from_call or records[other].is_from_call)
  if not is_open and kind ~= "number" and kind ~= "string" and kind ~= "boolean" then return rawequal(one, other) end
  local value = stubs.convert(one)
  return value == CONTRARY_VALUE or value == other
end

local function add_rewrite_functions(strings)
  local operators = {}
  strings.pargate_operators = operators
  operators.number = as_number
  operators.equal = equal

  function operators.unequal(one, other)
    return not equal(one, other)
  end

  function operators.sized(value)
    if not records[value] then return value end
    return string.rep(" ", stubs.convert(value) or 0)
  end

  function operators.spread(...)
    if select("#", ...) == 1 and records[...] then return stubs.spread(...) end
    return ...
  end
end

local function install()
  local strings = getmetatable("").__index
  wrap_all(strings, as_text, poison_text)
  for _, name in ipairs({ "math", "bit", "bit32" }) do wrap_all(_G[name], as_number, poison_number) end
  wrap(_G, "tonumber", as_number, poison_number)
  wrap_table_functions()
  add_rewrite_functions(strings)
end

return { install = install }
