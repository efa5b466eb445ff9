-- Asks the rules about a state, and checks their answers.

local default_key = require("default_key")
local description = require("describe")
local misuse = require("misuse")
local poison = require("poison")
local stubs = require("stubs")
local tables = require("tables")
local utf8_text = require("utf8_text")

local show, usage = misuse.show, stubs.usage

-- JSON has no infinity, so an estimate is kept below this.
local MAX_ESTIMATE = 1e30

local Observer = { MAX_COST = 0xFFFFFFFF }
Observer.__index = Observer

function Observer.new(rules, request, audit_key)
  return setmetatable({
    rules = rules,
    is_audit = not request.key,
    uses_bound = request.bound and rules.lower_bound ~= nil,
    uses_estimate = request.estimate,
    names_mechanics = request.uses,
    draws = request.draw,
    describes = request.describe,
    audit_key = audit_key,
    -- This is true while the gate asks for the comparison, and states that share a key share an audit key too.
    is_exact = false,
    -- This holds the audit key for each key, while the two are compared.
    audit_keys = {},
  }, Observer)
end

--- Returns the rules' key, or else the default key.
function Observer:own_key(state)
  local rules = self.rules
  if not rules.key then return default_key.of(state, rules.step and not rules.copy) end
  local key = rules.key(state, rules.level)
  if type(key) ~= "string" then misuse.raise("`key` must return a string, and returned " .. show(key)) end
  return key
end

--- Returns the key to send.
function Observer:key(state, own_key)
  if self.is_exact then
    local key_in_audit = self.audit_key:of(state)
    self.audit_keys[own_key] = self.audit_keys[own_key] or key_in_audit
    self.is_exact = self.audit_keys[own_key] == key_in_audit
  end
  -- The module's key may include data that the host cannot see, such as a closure's variables.
  return self.is_audit and own_key .. "|" .. self.audit_key:of(state) or own_key
end

function Observer:won(state)
  local won = self.rules.won(state, self.rules.level)
  if type(won) ~= "boolean" then
    local cure = won == nil and "if nil means that the state is not won, add `or false`" or nil
    misuse.raise("`won` must return true or false, and returned " .. show(won), cure)
  end
  return won
end

--- Returns what one of the rules' functions says of a state, as the nearest number in a range.
function Observer:number(name, state, lowest, highest)
  local answer = self.rules[name](state, self.rules.level)
  if type(answer) ~= "number" or answer ~= answer then
    misuse.raise("`" .. name .. "` must return a number, and returned " .. show(answer))
  end
  return math.min(math.max(answer, lowest), highest)
end

function Observer:bound(state)
  return math.floor(self:number("lower_bound", state, 0, Observer.MAX_COST))
end

function Observer:estimate(state)
  return self:number("estimate", state, -MAX_ESTIMATE, MAX_ESTIMATE)
end

--- Returns the mechanics of the move from `state` to `successor`, sorted since their order may come from `next`.
function Observer:mechanics(state, name, successor)
  local answer, second = self.rules.uses(state, name, successor, self.rules.level)
  if second ~= nil then
    local returned = "the two values " .. show(answer) .. " and " .. show(second)
    misuse.raise("`uses` must return a list of strings, and returned " .. returned)
  end
  if not answer or answer == "" then return {} end
  local names = type(answer) == "string" and { answer } or tables.strings(answer)
  if not names then misuse.raise("`uses` must return a list of strings, and returned " .. show(answer)) end
  for _, mechanic in ipairs(names) do
    if utf8_text.repair(mechanic) ~= mechanic then
      misuse.raise("a mechanic's name must be UTF-8, and " .. show(mechanic) .. " is not")
    end
  end
  table.sort(names)
  return names
end

function Observer:frame(state)
  if not self.rules.draw then return {} end
  local drawn = self.rules.draw(state, self.rules.level)
  if type(drawn) ~= "string" then
    return tables.strings(drawn) or misuse.raise("`draw` must return a list of strings, and returned " .. show(drawn))
  end
  local rows = {}
  for row in string.gmatch(drawn .. "\n", "(.-)\n") do rows[#rows + 1] = row end
  return rows
end

--- Returns a state with the rules' answers about it.
function Observer:position(state, key)
  if usage.conversions > 0 then poison.check(state, key) end
  local position = { state = state, key = key, won = self:won(state) }
  if self.uses_bound then position.bound = self:bound(state) end
  if self.uses_estimate then position.estimate = self:estimate(state) end
  if self.names_mechanics then position.uses = {} end
  if self.draws then position.frame = self:frame(state) end
  if self.describes then position.description = description.of(state) end
  return position
end

return Observer
