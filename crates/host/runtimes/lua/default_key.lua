-- Computes the key of a state whose rules have no `key`. States that differ anywhere have different keys.
--
-- A state is usually written as a tree. One that has a reference cycle, or is too deep for that, is written as a list
-- of its tables, which refer to each other by their numbers in the list. So is one with a table that occurs twice, if
-- moves change tables in place.

local constants = require("constants")
local misuse = require("misuse")
local tables = require("tables")

local concat, getmetatable, rawget, type = table.concat, debug.getmetatable, rawget, type
local layout, scalar_text = tables.layout, tables.scalar_text
local is_class, label, loaded = constants.is_class, constants.label, constants.loaded

local MAX_DEPTH = 100
local REFUSAL = {
  subject = "the default key cannot show a state that holds",
  cure = "define `key(state)`, which returns a string with everything that affects play; if that part changes in play "
    .. "and the module has `step`, set `replay = true` too",
}

local default_key = {}

--- This is false for a level whose states may hold copies of loaded tables, which must have the originals' keys.
default_key.labels_loaded = true

--- Serializes one table. `write` serializes each of its parts, and is also given `context`.
---
--- If `labels_loaded` is true, a table that the game made as it loaded differs from every other table with the same
--- contents, as do `WALL = {}` and `FLOOR = {}`. The second result says whether the table has more than a list part.
function default_key.contents(value, labels_loaded, write, context)
  local length, keys = layout(value)
  local parts = {}
  for index = 1, length do
    local part = rawget(value, index)
    parts[index] = scalar_text(part) or write(part, context)
  end
  local unordered
  for index = 1, #keys do
    local key = keys[index]
    local part = rawget(value, key)
    local name = scalar_text(key)
    local text = scalar_text(part) or is_class(key, part) and label(part) or write(part, context)
    if name then
      parts[#parts + 1] = name .. "=" .. text
    else
      unordered = unordered or {}
      unordered[#unordered + 1] = write(key, context) .. "=" .. text
    end
  end
  if unordered then
    table.sort(unordered)
    parts[#parts + 1] = concat(unordered, ",")
  end
  local metatable = getmetatable(value)
  local class = metatable and (scalar_text(metatable) or loaded[metatable] and label(metatable))
  class = class or metatable and write(metatable, context) or ""
  local own_label = labels_loaded and loaded[value] and label(value) or ""
  return own_label .. "{" .. concat(parts, ",") .. ";" .. class .. "}", #keys > 0
end
local contents = default_key.contents

-- Writes a value that is neither a scalar nor a table. Only a function that no state can own has a text.
local function write_opaque(value, walk)
  if loaded[value] then return label(value) end
  local path = tables.path_to(walk.state, function(part) return rawequal(part, value) end)
  local kind = type(value) == "thread" and "coroutine" or type(value)
  local place = path and path ~= "" and " at `" .. path .. "`" or ""
  misuse.raise(walk.refusal.subject .. " a " .. kind .. place, walk.refusal.cure)
end

-- Such keys have the order of their addresses, so a list would give equal states different numbers.
local function has_table_key(value)
  for key in next, value do
    if type(key) == "table" then return true end
  end
  return false
end

local function write_tree(value, walk)
  if type(value) ~= "table" then return write_opaque(value, walk) end
  walk.is_tree = walk.is_tree and not walk.ancestors[value] and walk.depth < MAX_DEPTH
  if not walk.is_tree then return "" end
  walk.has_alias = walk.has_alias or walk.seen[value] and not loaded[value]
  walk.seen[value] = true
  walk.ancestors[value] = true
  walk.depth = walk.depth + 1
  local text, has_other_keys = contents(value, default_key.labels_loaded, write_tree, walk)
  if has_other_keys and walk.shows_aliases and has_table_key(value) then walk.shows_aliases = false end
  walk.depth = walk.depth - 1
  walk.ancestors[value] = nil
  return text
end

local function write_list(walk)
  local listed = { walk.state }
  local numbers = { [walk.state] = 1 }
  local function write_reference(value)
    if type(value) ~= "table" then return write_opaque(value, walk) end
    if not numbers[value] then
      listed[#listed + 1] = value
      numbers[value] = #listed
    end
    return "@" .. numbers[value]
  end
  local texts = {}
  for index, value in ipairs(listed) do texts[index] = contents(value, default_key.labels_loaded, write_reference) end
  return "#" .. concat(texts, "#")
end

--- `refusal` may replace the words of the error for a part that has no text.
function default_key.of(state, shows_aliases, refusal)
  local walk = { state = state, refusal = refusal or REFUSAL, ancestors = {}, seen = {}, depth = 0, is_tree = true }
  walk.shows_aliases = shows_aliases
  local text = scalar_text(state) or write_tree(state, walk)
  return walk.is_tree and not (walk.shows_aliases and walk.has_alias) and text or write_list(walk)
end

return default_key
