-- Detects a poison value in a state or a key.

local misuse = require("misuse")
local stubs = require("stubs")
local tables = require("tables")

local find, next, type = string.find, next, type

local CURE = "a stub has no real value, so have the module give the game the real one, or overwrite that field"

local function is_poison(value)
  local kind = type(value)
  return kind == "number" and value ~= value or kind == "string" and find(value, "<stub ", 1, true) ~= nil
end

-- This runs for every state, so it leaves the slower search for a path until there is something to find.
local function holds_poison(state)
  if not tables.is_data(state) then return is_poison(state) end
  local pending = { state }
  local seen = { [state] = true }
  for _, value in ipairs(pending) do
    for key, part in next, value do
      if is_poison(key) or is_poison(part) then return true end
      if type(part) == "table" and not seen[part] then
        seen[part] = true
        pending[#pending + 1] = part
      end
    end
  end
  return false
end

local function check(state, key)
  local where, value
  if holds_poison(state) then
    where, value = tables.path_to(state, is_poison)
    where = where == "" and "the state" or "the state's `" .. where .. "`"
  elseif is_poison(key) or stubs.usage.has_given_nan and find(key, "%f[%a]nan%f[%A]") then
    where, value = "the key", key
  else
    return
  end
  local name = type(value) == "string" and string.match(value, "<stub (.-)>")
  local source = name and "the stub `" .. name .. "`" or "a stub, such as `" .. stubs.usage.last_converted .. "`"
  misuse.raise(where .. " holds a value from " .. source, CURE)
end

return { check = check }
