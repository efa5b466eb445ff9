-- Collects the positions of one reply, each with the move that leads to it.

local json = require("json")
local misuse = require("misuse")
local utf8_text = require("utf8_text")

-- This limits the keys that are remembered as sent. Forgetting them only means that some moves are sent again.
local MAX_SENT_KEYS = 500000

local Reply = {}
Reply.__index = Reply

--- `previous` is the last reply since `play`, if there is one.
function Reply.new(previous)
  local sent = previous and previous.sent.count <= MAX_SENT_KEYS and previous.sent or { count = 0, least_costs = {} }
  return setmetatable({ sent = sent, positions = {}, names = {}, costs = {} }, Reply)
end

function Reply:add(name, position, cost)
  -- The gate could not send such a name back, nor write it in a solution.
  if utf8_text.repair(name) ~= name then
    misuse.raise("a move's name must be UTF-8, and " .. misuse.show(name) .. " is not")
  end
  local place = #self.positions + 1
  self.positions[place] = position
  self.names[place] = name
  self.costs[place] = cost
end

--- Returns whether the gate wants every move, or has not been sent `key` as cheaply. Records it unless it is free.
function Reply:is_wanted(key, paid, cost)
  if not paid then return true end
  local sent = self.sent
  local least = sent.least_costs[key]
  if least and least <= paid + cost then return false end
  if cost > 0 then
    sent.least_costs[key] = paid + cost
    sent.count = sent.count + 1
  end
  return true
end

function Reply:column(field)
  local values = {}
  for place, position in ipairs(self.positions) do values[place] = position[field] end
  return values
end

--- Returns the reply's parallel lists.
function Reply:columns(observer)
  local won = {}
  local has_costs = false
  for place, position in ipairs(self.positions) do
    if position.won then won[#won + 1] = place - 1 end
    has_costs = has_costs or self.costs[place] ~= 1
  end
  return {
    names = json.byte_strings(self.names),
    keys = json.byte_strings(self:column("key")),
    won = won,
    costs = has_costs and self.costs or nil,
    bounds = observer.uses_bound and self:column("bound") or nil,
    estimates = observer.uses_estimate and self:column("estimate") or nil,
    uses = observer.names_mechanics and self:column("uses") or nil,
    frames = observer.draws and self:column("frame") or nil,
    descriptions = observer.describes and self:column("description") or nil,
  }
end

return Reply
