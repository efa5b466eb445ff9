-- Copies a state deeply. The copy keeps its metatables, its reference cycles, and the parts that occur in it twice.
--
-- A closure, a coroutine or userdata cannot be copied, and is shared. The step player detects a copy that needed one.

local constants = require("constants")
local tables = require("tables")

local getmetatable, setmetatable, next, type = debug.getmetatable, debug.setmetatable, next, type
local is_class, loaded, placeholders = constants.is_class, constants.loaded, tables.placeholders

--- `shared` is the set of the tables that the copy should share with the original. Classes are always shared.
--- Also returns the copy of each table by its original.
return function(root, shared)
  local copies = { [root] = {} }
  local pending = { root }
  local count = 1

  local function copy_of(value)
    local copy = copies[value]
    if copy then return copy end
    if shared[value] or placeholders[value] then return value end
    copy = {}
    copies[value] = copy
    count = count + 1
    pending[count] = value
    return copy
  end

  -- The loop also visits the tables that are added on the way, so no nesting is too deep.
  for _, original in ipairs(pending) do
    local copy = copies[original]
    for key, part in next, original do
      if type(part) == "table" and not is_class(key, part) then part = copy_of(part) end
      copy[type(key) == "table" and copy_of(key) or key] = part
    end
    local metatable = getmetatable(original)
    if metatable then setmetatable(copy, loaded[metatable] and metatable or copy_of(metatable)) end
  end
  return copies[root], copies
end
