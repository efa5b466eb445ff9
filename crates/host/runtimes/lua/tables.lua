-- Reads a game's tables without calling their metamethods, and in an order that is the same in every process.

local next, rawget, type = next, rawget, type
local format, sort, number_type = string.format, table.sort, math.type

local tables = {}

--- The label of each object that the host makes in the place of something else. It holds no part of a position.
tables.placeholders = setmetatable({}, { __mode = "k" })
local placeholders = tables.placeholders

--- The number of each placeholder that a key must distinguish from others with its label.
tables.serials = setmetatable({}, { __mode = "k" })

local NO_KEYS = {}
-- Keys that are tables are ordered by their contents, down to this depth.
local OUTLINE_DEPTH = 2
-- Looking up a scalar's text is several times as fast as making it. Before Lua 5.3, -0 would find the text of 0.
local COMMON_TEXTS = { [true] = "true", [false] = "false" }
for number = number_type and 0 or 1, 255 do COMMON_TEXTS[number] = format("%d", number) end
for byte = 32, 126 do COMMON_TEXTS[string.char(byte)] = "1'" .. string.char(byte) end

--- Returns whether a value is a table of the game's, and not a placeholder.
function tables.is_data(value)
  return type(value) == "table" and not placeholders[value]
end

--- Writes a scalar or a placeholder, so that no two values have the same text. Returns nil for anything else.
function tables.scalar_text(value)
  local known = COMMON_TEXTS[value]
  -- From Lua 5.3 on, 1 and 1.0 are equal but can play differently, as when they are joined to a string.
  if known and (not number_type or number_type(value) ~= "float") then return known end
  local kind = type(value)
  if kind == "string" then return (COMMON_TEXTS[#value] or #value) .. "'" .. value end
  if kind == "nil" then return "nil" end
  if kind ~= "number" then
    return placeholders[value] and "<" .. placeholders[value] .. (tables.serials[value] or "") .. ">"
  end
  if value ~= value then return "nan" end
  if not number_type then return value == 0 and 1 / value > 0 and "0" or format("%.17g", value) end
  return format(number_type(value) == "float" and "%.17g." or "%d", value)
end

local function outline(value, depth)
  local text = tables.scalar_text(value)
  if text or depth == 0 or type(value) ~= "table" then return text or type(value) end
  local entries = {}
  for key, part in next, value do entries[#entries + 1] = outline(key, 0) .. "=" .. outline(part, depth - 1) end
  sort(entries)
  return "{" .. table.concat(entries, ",") .. "}"
end

local function sort_by_outline(keys, owner)
  local outlines = {}
  for _, key in ipairs(keys) do outlines[key] = outline(key, OUTLINE_DEPTH) .. outline(rawget(owner, key), 1) end
  sort(keys, function(one, other) return outlines[one] < outlines[other] end)
end

local function joined(first, second)
  if not first or not second then return first or second end
  for index = 1, #second do first[#first + 1] = second[index] end
  return first
end

--- Returns the length of a table's list part, and its other keys in order: numbers, strings and then the rest.
function tables.layout(value)
  local length = 0
  local is_list = true
  -- A list usually gives its keys in order, and then needs only this pass.
  for key in next, value do
    is_list = key == length + 1
    if not is_list then break end
    length = key
  end
  if is_list then return length, NO_KEYS end
  while rawget(value, length + 1) ~= nil do length = length + 1 end
  local numbers, names, others
  for key in next, value do
    local kind = type(key)
    if kind == "string" then
      names = names or {}
      names[#names + 1] = key
    elseif kind ~= "number" then
      others = others or {}
      others[#others + 1] = key
    elseif key < 1 or key > length or key % 1 ~= 0 then
      numbers = numbers or {}
      numbers[#numbers + 1] = key
    end
  end
  if numbers then sort(numbers) end
  if names then sort(names) end
  if others then sort_by_outline(others, value) end
  return length, joined(joined(numbers, names), others) or NO_KEYS
end

--- Returns all the keys of a table in order, and the length of its list part.
function tables.keys(value)
  local length, others = tables.layout(value)
  local keys = {}
  for index = 1, length do keys[index] = index end
  return joined(keys, others), length
end

--- Returns the length of a list, or nil for any other value. A table with a hole or a named field is no list.
function tables.list_length(value)
  if not tables.is_data(value) then return nil end
  local count = 0
  for _ in next, value do
    count = count + 1
    if rawget(value, count) == nil then return nil end
  end
  return count
end

--- Returns a list's items as a new list, or nil if the value is not a list of strings.
function tables.strings(value)
  local length = tables.list_length(value)
  local items = {}
  for index = 1, length or 0 do
    items[index] = rawget(value, index)
    if type(items[index]) ~= "string" then return nil end
  end
  return length and items
end

--- Returns the set of the tables that can be reached from a value, without going on from those in `ends`. Also
--- returns a list of those that are not in `ends`, nearest first.
function tables.reachable(root, ends)
  local found = {}
  local pending = {}
  local function visit(value)
    if type(value) == "table" and not found[value] and not placeholders[value] then
      found[value] = true
      if not ends[value] then pending[#pending + 1] = value end
    end
  end
  visit(root)
  for _, value in ipairs(pending) do
    for key, part in next, value do
      visit(key)
      visit(part)
    end
    visit(debug.getmetatable(value))
  end
  return found, pending
end

local function path_step(key)
  if type(key) ~= "string" then return "[" .. (type(key) == "number" and key or "a " .. type(key)) .. "]" end
  return string.find(key, "^[%a_][%w_]*$") and "." .. key or format("[%q]", key)
end

--- Returns the path of the nearest part of a state that is wanted, such as `boxes[1].x`, and that part.
function tables.path_to(state, is_wanted)
  local pending = { { value = state, path = "" } }
  local seen = {}
  local function visit(value, path)
    if seen[value] then return end
    if type(value) == "table" then seen[value] = true end
    pending[#pending + 1] = { value = value, path = path }
  end
  for _, place in ipairs(pending) do
    local value = place.value
    if is_wanted(value) then return string.gsub(place.path, "^%.", ""), value end
    if tables.is_data(value) then
      for _, key in ipairs((tables.keys(value))) do
        visit(rawget(value, key), place.path .. path_step(key))
        visit(key, place.path .. "[as a key]")
      end
      visit(debug.getmetatable(value), place.path .. "[its metatable]")
    end
  end
  return nil
end

return tables
