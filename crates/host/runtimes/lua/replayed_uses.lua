-- Calls `uses` for a game that plays in place, where a move destroys the state from before it. ../README.md describes
-- how that state is made again, and when it is withheld.

local AuditKey = require("audit_key")
local deep_copy = require("copy")
local errors = require("errors")
local misuse = require("misuse")
local tables = require("tables")

local NO_EARLIER_STATE = "`uses` reads the state from before the move, but the move may have changed that state too"
local DEFINE_COPY = "define `copy(state)`, which returns as plain data all that `uses` needs of that state"
local SCALAR_TYPES = { ["nil"] = true, boolean = true, number = true, string = true }
-- This takes the place of a state that cannot be trusted. Unlike a table, it cannot be read in any way, in any version.
local WITHHELD = coroutine.create(function() end)

local ReplayedUses = {}
ReplayedUses.__index = ReplayedUses

--- `rebuild` makes the state of the position `parent` from `start`.
function ReplayedUses.new(observer, parent, rebuild)
  local fields = { observer = observer, rules = observer.rules, parent = parent, rebuild = rebuild }
  fields.audit_key = AuditKey.new()
  return setmetatable(fields, ReplayedUses)
end

-- Returns whether a state has no code, through which it could read a variable outside itself.
local function is_plain_data(state)
  if type(state) ~= "table" then return SCALAR_TYPES[type(state)] == true end
  for part in next, (tables.reachable(state, {})) do
    if debug.getmetatable(part) then return false end
    for _, value in next, part do
      if type(value) ~= "table" and not SCALAR_TYPES[type(value)] then return false end
    end
  end
  return true
end

--- Returns a text of all that is visible in a value.
function ReplayedUses:text_of(value)
  self.audit_key:forget_tables()
  return self.audit_key:of(value)
end

--- Returns such a text for each table of a list.
function ReplayedUses:texts_of(parts)
  local texts = {}
  self.audit_key:forget_tables()
  for _, part in ipairs(parts) do texts[part] = self.audit_key:of(part) end
  return texts
end

--- Returns the set of the parts that still have their texts. A text ends at a reference cycle, so a part that leads to
--- a changed one counts as changed too.
function ReplayedUses:unchanged_parts(parts, texts)
  local changed = {}
  for part, text in next, self:texts_of(parts) do changed[part] = text ~= texts[part] end
  local unchanged = {}
  for _, part in ipairs(parts) do
    unchanged[part] = true
    for reached in next, (tables.reachable(part, changed)) do
      if changed[reached] then unchanged[part] = false end
    end
  end
  return unchanged
end

--- Returns whether a state from before a move, whose text was then `text`, still shows the parent's position.
function ReplayedUses:is_intact(state, text)
  if self:text_of(state) ~= text then return false end
  if is_plain_data(state) then return true end
  -- The key may raise on a copy that is incomplete.
  local has_key, own_key = pcall(self.observer.own_key, self.observer, state)
  return has_key and own_key == self.parent.own_key
end

--- Gives each successor the mechanics of its move.
function ReplayedUses:add_to(successors)
  local spare = self.rebuild()
  local text = self:text_of(spare)
  local _, parts = tables.reachable(spare, {})
  local texts = self:texts_of(parts)
  for _, successor in ipairs(successors) do
    local name = successor.route.input
    local state = self.rebuild()
    self.rules.step(state, name, self.rules.level)
    if self:is_intact(spare, text) then
      successor.uses = self.observer:mechanics(spare, name, state)
    else
      successor.uses = self:by_copy(name, self:unchanged_parts(parts, texts))
    end
  end
end

--- Plays the input again after making a copy. The copy shares the tables in `unchanged`, since the game may compare
--- them with `==`.
function ReplayedUses:by_copy(name, unchanged)
  local rules = self.rules
  local observer = self.observer
  local state = self.rebuild()
  local copy = state
  if rules.copy then
    copy = rules.copy(state, rules.level)
  elseif tables.is_data(state) then
    copy = deep_copy(state, unchanged)
  end
  local text = self:text_of(copy)
  rules.step(state, name, rules.level)
  if self:is_intact(copy, text) then return observer:mechanics(copy, name, state) end
  local has_answered, mechanics = errors.try(function() return observer:mechanics(WITHHELD, name, state) end)
  if has_answered then return mechanics end
  -- If `uses` fails with a state too, that is the error to report.
  observer:mechanics(copy, name, state)
  return misuse.raise(NO_EARLIER_STATE, DEFINE_COPY)
end

return ReplayedUses
