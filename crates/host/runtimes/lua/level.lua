-- Converts levels between the gate's JSON and the tables that the game's own loader would give.
--
-- A level in a source file may have parts that the gate cannot evaluate, such as functions. Those become stand-ins,
-- which are errors only if the module reads or calls them. ../node/level.mjs describes the typed form.

local constants = require("constants")
local json = require("json")
local misuse = require("misuse")
local tables = require("tables")

local FLOATS = { NaN = 0 / 0, Infinity = math.huge, ["-Infinity"] = -math.huge }
local MAX_DEPTH = 100

local level = {}

--- The error from the module using a stand-in, which counts even if the module caught it.
level.read_error = nil

local function fail_read(message)
  level.read_error = level.read_error or misuse.new(message)
  error(level.read_error)
end

--- Builds a new value from decoded JSON. A null becomes nil.
function level.from_json(value)
  if type(value) ~= "table" then return value end
  if value == json.null then return nil end
  local built = {}
  for key, part in next, value do built[key] = level.from_json(part) end
  return built
end

-- Makes it an error to look up the keys of `unreadable` in a table, or to go through it with `pairs`.
local function guard(built, unreadable)
  local metatable = { __metatable = false }
  tables.placeholders[metatable] = "a level with a part that cannot be passed"
  function metatable.__index(_, key)
    if unreadable[key] then fail_read(unreadable[key]) end
  end
  function metatable.__pairs()
    fail_read(unreadable[tables.keys(unreadable)[1]])
  end
  return setmetatable(built, metatable)
end

-- Returns the error for an unreadable item of a list. Lua cannot guard one, since `#` and `ipairs` would skip it.
local function unreadable_item(typed)
  if type(typed) ~= "table" then return nil end
  for _, entry in ipairs(typed.entries or {}) do
    local part = entry[2]
    if type(entry[1]) == "number" and type(part) == "table" and part.type == "unreadable" then return part.error end
  end
  return nil
end

local function build_table(typed)
  local item_error = unreadable_item(typed)
  if item_error then fail_read(item_error) end
  local built = {}
  local unreadable = {}
  for _, entry in ipairs(typed.entries) do
    local key = level.from_typed(entry[1])
    local part = entry[2]
    if key ~= nil and key == key then
      unreadable[key] = type(part) == "table" and part.type == "unreadable" and part.error or unreadable_item(part)
      if not unreadable[key] then built[key] = level.from_typed(part) end
    end
  end
  return next(unreadable) == nil and built or guard(built, unreadable)
end

--- Builds a new value from its typed form, in which all but lists and scalars are objects with a `type`.
function level.from_typed(typed)
  if type(typed) ~= "table" then return typed end
  local kind = typed.type
  if typed == json.null or kind == "undefined" then return nil end
  if kind == "object" or kind == "map" then return build_table(typed) end
  if kind == "float" then return FLOATS[typed.text] end
  if kind == "date" then return typed.text end
  if typed.error then
    local function stand_in() fail_read(typed.error) end
    tables.placeholders[stand_in] = "a function of the level"
    return stand_in
  end
  local built = {}
  for index, item in ipairs(typed.items or typed) do
    local value = level.from_typed(item)
    if kind ~= "set" and kind ~= "frozenset" then
      built[index] = value
    elseif value ~= nil and value == value then
      built[value] = true
    end
  end
  return built
end

local function to_json_value(value, ancestors, depth)
  local kind = type(value)
  if kind == "string" or kind == "number" or kind == "boolean" then return value end
  if not tables.is_data(value) or ancestors[value] or depth > MAX_DEPTH then return json.null end
  ancestors[value] = true
  local keys, length = tables.keys(value)
  local converted = {}
  for index, key in ipairs(keys) do
    local part = rawget(value, key)
    local name = length == #keys and key or type(key) == "string" and key or tables.scalar_text(key) or "#" .. index
    converted[name] = constants.is_class(key, part) and json.null or to_json_value(part, ancestors, depth + 1)
  end
  ancestors[value] = nil
  return converted
end

--- Returns the JSON text of a level that the module built. What JSON cannot hold becomes null.
function level.to_json(value)
  return json.encode(to_json_value(value, {}, 0))
end

return level
