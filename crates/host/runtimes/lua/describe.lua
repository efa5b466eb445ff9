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
  local description = is_list and { json.null } or {}
  for index, key in ipairs(keys) do
    local part = rawget(value, key)
    local name = is_list and index + 1 or type(key) == "string" and key or tables.scalar_text(key) or "#" .. index
    description[name] = constants.is_class(key, part) and json.null or describe(part, seen, depth + 1)
  end
  return description
end

return function(state)
  return describe(state, {}, 0)
end
