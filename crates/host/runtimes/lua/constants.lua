-- Records the tables and functions that exist once the module has loaded.
--
-- Lua has no classes, so the host uses age to distinguish a class from an instance, and a method from a closure. A
-- value that is older than every state belongs to no single state, and the game may compare it with `==`.

local tables = require("tables")

local constants = {}

--- The set of those tables and functions.
constants.loaded = setmetatable({}, { __mode = "k" })
local loaded = constants.loaded

local labels = setmetatable({}, { __mode = "k" })
local label_count = 0

--- Adds everything that can be reached from a value, through fields, metatables and upvalues.
function constants.add(root)
  local pending = {}
  local function visit(value)
    local kind = type(value)
    if (kind == "table" or kind == "function") and not loaded[value] and not tables.placeholders[value] then
      loaded[value] = true
      pending[#pending + 1] = value
    end
  end
  visit(root)
  for _, value in ipairs(pending) do
    if type(value) == "table" then
      for key, part in next, value do
        visit(key)
        visit(part)
      end
      visit(debug.getmetatable(value))
    -- Some of the game's globals are the host's functions, whose upvalues are not the game's.
    elseif not string.find(debug.getinfo(value, "S").source, "^=pargate/") then
      for index = 1, debug.getinfo(value, "u").nups do visit((select(2, debug.getupvalue(value, index)))) end
    end
  end
end

--- Returns a text that stands for a loaded table or function in this process.
function constants.label(value)
  if not labels[value] then
    label_count = label_count + 1
    labels[value] = "&" .. label_count
  end
  return labels[value]
end

--- Returns whether the value of a table's field is a class, and so is code and not data. Every instance that
--- middleclass makes has a field with its class.
function constants.is_class(key, value)
  if not loaded[value] or type(value) ~= "table" then return false end
  return key == "__index" or rawget(value, "__instanceDict") ~= nil
end

return constants
