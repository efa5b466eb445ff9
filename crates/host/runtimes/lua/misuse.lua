-- The error for a rules module that breaks its contract, and what its messages need.

local tables = require("tables")

local MAX_SHOWN_ENTRIES = 6
local MAX_SHOWN_DEPTH = 2
local MAX_SHOWN_BYTES = 60

local misuse = {}

local Misuse = { __tostring = function(self) return self.message end }

--- Returns the error. Its message explains what is wrong, so no stack is shown.
function misuse.new(message, cure)
  return setmetatable({ message = message, cure = cure }, Misuse)
end

function misuse.raise(message, cure)
  error(misuse.new(message, cure))
end

function misuse.is_misuse(value)
  return rawequal(debug.getmetatable(value), Misuse)
end

local function show(value, depth)
  local kind = type(value)
  if tables.placeholders[value] then return tables.placeholders[value] end
  if kind == "string" then
    local clipped = #value > MAX_SHOWN_BYTES and string.sub(value, 1, MAX_SHOWN_BYTES) .. "..." or value
    return (string.gsub(string.format("%q", clipped), "\n", "n"))
  end
  if kind == "number" or kind == "boolean" or kind == "nil" then return tostring(value) end
  if kind ~= "table" then return "a " .. kind end
  if depth == MAX_SHOWN_DEPTH then return "{...}" end
  local keys, length = tables.keys(value)
  local entries = {}
  for index = 1, math.min(#keys, MAX_SHOWN_ENTRIES) do
    local key = keys[index]
    local name = type(key) == "string" and key or "[" .. show(key, MAX_SHOWN_DEPTH) .. "]"
    entries[index] = (index > length and name .. " = " or "") .. show(rawget(value, key), depth + 1)
  end
  return "{" .. table.concat(entries, ", ") .. (#keys > MAX_SHOWN_ENTRIES and ", ...}" or "}")
end

--- Formats a value briefly, for an error message.
function misuse.show(value)
  return show(value, 0)
end

return misuse
