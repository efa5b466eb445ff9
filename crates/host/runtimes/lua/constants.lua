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
local local_label_count = 0

-- Calls `visit` on each value that a table or a function refers to, and `visit_unordered` on those that have no fixed
-- order. The rest come in the same order in every process.
local function visit_parts(value, visit, visit_unordered)
  if type(value) == "table" then
    for _, key in ipairs((tables.keys(value))) do
      local has_order = type(key) == "string" or type(key) == "number"
      local visit_entry = has_order and visit or visit_unordered
      visit_entry(key)
      visit_entry(rawget(value, key))
    end
    visit(debug.getmetatable(value))
  -- Some of the game's globals are the host's functions, whose upvalues are not the game's.
  elseif not string.find(debug.getinfo(value, "S").source, "^=pargate/") then
    for index = 1, debug.getinfo(value, "u").nups do visit((select(2, debug.getupvalue(value, index)))) end
  end
end

--- Adds everything that can be reached from a value, through fields, metatables and upvalues. `origin` names where
--- that value comes from.
function constants.add(root, origin)
  local pending = {}
  local unordered = {}
  local function visit(value)
    local kind = type(value)
    if (kind == "table" or kind == "function") and not loaded[value] and not tables.placeholders[value] then
      loaded[value] = true
      pending[#pending + 1] = value
    end
  end
  local function postpone(value) unordered[#unordered + 1] = value end
  visit(root)
  for number, value in ipairs(pending) do
    labels[value] = "&" .. origin .. ":" .. number
    visit_parts(value, visit, postpone)
  end
  pending = {}
  for _, value in ipairs(unordered) do visit(value) end
  for _, value in ipairs(pending) do visit_parts(value, visit, visit) end
end

--- Returns a text that stands for a loaded table or function. It is the same in every process, unless the value can
--- only be reached through a table whose keys have no order.
function constants.label(value)
  if not labels[value] then
    local_label_count = local_label_count + 1
    labels[value] = "&" .. local_label_count
  end
  return labels[value]
end

--- Returns whether any label has been given that another process might give to something else.
function constants.has_local_labels()
  return local_label_count > 0
end

--- Returns whether the value of a table's field is a class, and so is code and not data. Every instance that
--- middleclass makes has a field with its class.
function constants.is_class(key, value)
  if not loaded[value] or type(value) ~= "table" then return false end
  return key == "__index" or rawget(value, "__instanceDict") ~= nil
end

return constants
