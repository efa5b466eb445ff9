-- Describes a state's fields as JSON, in which the gate looks for counters.

local constants = require("constants")
local json = require("json")
local tables = require("tables")

-- A larger table is described by its size alone.
local MAX_ITEMS = 256
local MAX_DEPTH = 8

local function describe(value, seen, depth)
  local kind = type(value)
  if kind == "string" or kind == "number" or kind == "boolean" then return value end
  -- A table that has been met before is left out, which also ends every reference cycle.
  if not tables.is_data(value) or seen[value] or depth > MAX_DEPTH then return json.null end
  seen[value] = true
  local keys, length = tables.keys(value)
  if #keys > MAX_ITEMS then return #keys end
  local is_list = length == #keys
  -- The gate counts a list's items from 0, so this null makes the indexes in its messages those of Lua.
  local fields = is_list and { json.null } or {}
  for index, key in ipairs(keys) do
    local part = rawget(value, key)
    local name = is_list and index + 1 or type(key) == "string" and key or tables.scalar_text(key) or "#" .. index
    fields[name] = constants.is_class(key, part) and json.null or describe(part, seen, depth + 1)
  end
  return fields
end

local description = {}

function description.of(state)
  return describe(state, {}, 0)
end

local function difference(one, other)
  if type(one) ~= "table" or type(other) ~= "table" then return one ~= other and "" or nil end
  for _, name in ipairs((tables.keys(one))) do
    local rest = difference(one[name], other[name])
    if rest then return (type(name) == "number" and "[" .. name - 1 .. "]" or "." .. name) .. rest end
  end
  return nil
end

--- Returns the path of a field in which two descriptions differ, if there is one.
function description.first_difference(one, other)
  return string.match(difference(one, other) or "", "^%.?(.+)")
end

return description
