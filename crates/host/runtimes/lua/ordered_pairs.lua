-- Gives the game a `pairs` with a fixed order.
--
-- Lua's own order differs from one process to the next, and between a table and its copy. A key or a list of moves that
-- is built with it would make the search differ from run to run. So that no verdict rests on the fixed order either,
-- the gate checks it against the opposite one. A table's list part comes first in both, as it does in Lua.

local tables = require("tables")

local getmetatable, next, pairs, rawequal, rawget, type = debug.getmetatable, next, pairs, rawequal, rawget, type

local HONOURS_METAMETHOD = pairs(setmetatable({}, { __pairs = function() return nil end })) == nil

local ordered_pairs = {}

--- This is true once the game has been given an order that Lua leaves open.
ordered_pairs.has_chosen_order = false

local function is_in_order(value)
  local count = 0
  for key in next, value do
    count = count + 1
    if key ~= count then return false end
  end
  return true
end

local function reverse(list, first)
  local last = #list
  while first < last do
    list[first], list[last] = list[last], list[first]
    first = first + 1
    last = last - 1
  end
end

local function iterator(value, keys)
  local index = 0
  return function(owner, previous)
    -- Like `next`, the iterator may be called by hand, with any table and any key.
    if not rawequal(owner, value) then return next(owner, previous) end
    if not rawequal(previous, keys[index]) then
      index = #keys
      while index > 0 and not rawequal(previous, keys[index]) do index = index - 1 end
    end
    -- The loop's body may have removed entries.
    for place = index + 1, #keys do
      local part = rawget(value, keys[place])
      if part ~= nil then
        index = place
        return keys[place], part
      end
    end
    return nil
  end
end

function ordered_pairs.install(is_reversed)
  function _G.pairs(value)
    local metatable = getmetatable(value)
    local custom = metatable and rawget(metatable, "__pairs")
    if custom and (HONOURS_METAMETHOD or tables.placeholders[metatable]) then return custom(value) end
    if type(value) ~= "table" then
      error("bad argument #1 to 'pairs' (table expected, got " .. type(value) .. ")", 2)
    end
    if is_in_order(value) then return next, value, nil end
    local keys, length = tables.keys(value)
    if #keys > length + 1 then ordered_pairs.has_chosen_order = true end
    if is_reversed then reverse(keys, length + 1) end
    return iterator(value, keys), value, nil
  end
end

return ordered_pairs
