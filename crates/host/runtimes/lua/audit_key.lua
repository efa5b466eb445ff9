-- Computes a state's key for an audit, from everything that is visible in the state. This never fails.
--
-- An audit only looks for a cheaper win, and proves nothing by finding none. Its key may therefore assume that a table
-- seen before is unchanged, so a part that all states share is only serialized once.

local constants = require("constants")
local default_key = require("default_key")
local tables = require("tables")

local MAX_DEPTH = 100
-- A part's text that is longer than this is replaced by a number. Hashing it in Lua would take much longer.
local MAX_PART_LENGTH = 100

local AuditKey = {}
AuditKey.__index = AuditKey

function AuditKey.new()
  local self = setmetatable({ numbers = {}, number_count = 0, depth = 0 }, AuditKey)
  self:forget_tables()
  return self
end

--- Drops the cached texts, for when the tables that they describe may have changed.
function AuditKey:forget_tables()
  self.texts = setmetatable({}, { __mode = "k" })
end

function AuditKey:shorten(text)
  if #text <= MAX_PART_LENGTH then return text end
  if not self.numbers[text] then
    self.number_count = self.number_count + 1
    self.numbers[text] = "#" .. self.number_count
  end
  return self.numbers[text]
end

local function write(value, self)
  if type(value) ~= "table" then return constants.loaded[value] and constants.label(value) or type(value) end
  if not self.texts[value] then
    if self.depth > MAX_DEPTH then return "..." end
    -- A reference cycle that leads back to this table ends at this text.
    self.texts[value] = "^"
    self.depth = self.depth + 1
    self.texts[value] = self:shorten(default_key.contents(value, true, write, self))
    self.depth = self.depth - 1
  end
  return self.texts[value]
end

function AuditKey:of(state)
  return tables.scalar_text(state) or write(state, self)
end

return AuditKey
