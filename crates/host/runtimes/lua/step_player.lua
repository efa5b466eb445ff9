-- Plays a level by a module that defines `inputs` and `step`.
--
-- A state comes about in one of two ways. *By replay*, the host calls `start` and then steps that one state through the
-- inputs, as a player would. *By copy*, it steps a copy of the parent's state. Replay is the reference: a module that
-- does not ask for it gets copies, and a sample of those is compared with replays.

local constants = require("constants")
local deep_copy = require("copy")
local default_key = require("default_key")
local description = require("describe")
local errors = require("errors")
local misuse = require("misuse")
local pipes = require("pipes")
local ReplayedUses = require("replayed_uses")
local tables = require("tables")

local show = misuse.show

local USE_REPLAY = "a copy cannot take along a closure, a coroutine or a global: set `replay = true` and define a "
  .. "`key`, so that each state is rebuilt from `start`"
local RESET_IN_START = "`start` must reset everything that play depends on, and play must not depend on chance or the "
  .. "clock"
local FALSE_AFTER_CHANGE = "`step` returned false after it had changed the key, and the search took that input for "
  .. "illegal; if the game's result means something else, do not return it"

-- Comparing one move with a replay costs a step for each input on the way there. The player has credit for so many
-- steps at first, which covers a small level, and earns more with each expansion.
local FIRST_CREDIT = 30000
local CREDIT_PER_EXPANSION = 2
-- Calling `start` counts as this many steps.
local COST_OF_START = 10

--- Its positions also have their `own_key` and their `route`. A route has a `length`, and unless that is 0, its last
--- `input` and the route `before` that. Until its constants are learned, a position has a `source`, with its
--- parent's `state` and the `copies` that were made of that.
local StepPlayer = {}
StepPlayer.__index = StepPlayer

--- `restart` calls `start` again, on a fresh level that it gives to the rules.
function StepPlayer.new(observer, restart)
  return setmetatable({
    observer = observer,
    rules = observer.rules,
    restart = restart,
    credit = FIRST_CREDIT,
    -- These tables are not part of any one state, and are not copied, since the game may compare them with `==`. They
    -- are the loaded tables, and any others that two separately built states are found to share.
    shared = setmetatable({}, { __index = constants.loaded }),
  }, StepPlayer)
end

function StepPlayer:first(state)
  local observer = self.observer
  local no_inputs = { length = 0 }
  -- A later request may ask for keys to be compared with those of these first states, which may be gone by then.
  observer.is_exact = self.rules.key ~= nil and not observer.is_audit
  if self.rules.replay then return self:observe(state, no_inputs) end
  -- A table with a metatable may inherit its fields until it sets them.
  local is_empty = type(state) == "table" and next(state) == nil and not debug.getmetatable(state)
  if not tables.is_data(state) and not self.rules.copy or is_empty then
    local is_opaque = type(state) == "userdata" or type(state) == "cdata" or type(state) == "function"
    local fault = is_opaque and " cannot be copied" or " has nothing to change"
    misuse.raise("`step` must change its state, and " .. show(state) .. fault, USE_REPLAY)
  end
  local first_key = observer:own_key(state)
  local first_fields = description.of(state)
  local second = self.restart()
  if observer:own_key(second) ~= first_key then
    local field = description.first_difference(first_fields, description.of(second))
    local detail = field and ", with another `" .. field .. "`" or ""
    local cure = "define a `key` that leaves out any id, time or random decoration; " .. RESET_IN_START
    misuse.raise("`start` gave another position the second time" .. detail, cure)
  end
  -- A game that has one table for its state resets that table in each `start`. Its parts may be as old as its classes.
  local is_singleton = rawequal(second, state)
  default_key.labels_loaded = not is_singleton and not self.rules.copy
  if is_singleton then
    self.shared = {}
    return self:observe(self:copy(state), no_inputs)
  end
  self:learn_constants(state, second)
  return self:observe(second, no_inputs)
end

--- Adds a position's moves to the reply, and returns how many were omitted as repeats.
function StepPlayer:expand(parent, reply, paid, only)
  local omitted = 0
  local successors = self.rules.replay and self:by_replay(parent, only) or self:by_checked_copy(parent, only)
  for _, successor in ipairs(successors) do
    -- An input that leaves the key as it was is always sent, since it may show that the key omits something.
    local may_show_omission = successor.key == parent.key and not self.observer.is_audit
    if may_show_omission or reply:is_wanted(successor.key, paid, 1) then
      reply:add(successor.route.input, successor, 1)
    else
      omitted = omitted + 1
    end
  end
  return omitted
end

--- Plays the inputs with these names, and adds each to the reply. Stops before an input that is no move.
function StepPlayer:follow(parent, names, reply)
  local rules = self.rules
  local observer = self.observer
  local played = {}
  for index, name in ipairs(names) do
    local only = { [name] = true }
    local successor
    if rules.replay then successor = self:in_place(parent, name) else successor = self:by_copy(parent, only)[1] end
    if not successor or successor.key == parent.key and not observer.is_audit then break end
    played[index] = successor
    reply:add(name, successor, 1)
    parent = successor
  end
  if rules.replay or #played == 0 then return end
  -- The route is played again without a copy, so that a solution is one that the real game accepts.
  local level = rules.level
  local state = self.restart()
  for index, expected in ipairs(played) do
    local is_legal = rules.step(state, names[index], rules.level) ~= false
    if not is_legal or observer:own_key(state) ~= expected.own_key or observer:won(state) ~= expected.won then
      self:raise_copy_error("plays " .. show(names[index]) .. " differently from the original")
    end
  end
  rules.level = level
end

function StepPlayer:in_place(parent, name)
  local only = { [name] = true }
  -- `uses` needs the state from before the move too, which a move in place would destroy.
  if self.observer.names_mechanics then return self:by_replay(parent, only)[1] end
  if #self:inputs(parent.state, only) == 0 then return nil end
  return self:play(parent, parent.state, name)
end

--- Returns the successors by every input, or by those in the set `only`.
function StepPlayer:by_replay(parent, only)
  local level = self.rules.level
  local successors = {}
  local state = self:rebuild(parent)
  for index, name in ipairs(self:inputs(state, only)) do
    if index > 1 then state = self:rebuild(parent) end
    successors[#successors + 1] = self:play(parent, state, name)
  end
  if self.observer.names_mechanics then
    ReplayedUses.new(self.observer, parent, function() return self:rebuild(parent) end):add_to(successors)
  end
  -- Each replay had a level of its own, and the copies get back the one that they have had so far.
  self.rules.level = level
  return successors
end

function StepPlayer:rebuild(position)
  local rules = self.rules
  local names = {}
  local route = position.route
  while route.length > 0 do
    names[#names + 1] = route.input
    route = route.before
  end
  local state = self.restart()
  for index = #names, 1, -1 do rules.step(state, names[index], rules.level) end
  if self.observer:own_key(state) ~= position.own_key then
    local cure = rules.replay and RESET_IN_START or RESET_IN_START .. "; also, " .. USE_REPLAY
    misuse.raise("the same inputs led to another position the second time", cure)
  end
  return state
end

--- Returns the successors by every input, or by those in the set `only`.
function StepPlayer:by_copy(parent, only)
  local successors = {}
  local has_played, result = errors.try(function()
    for _, name in ipairs(self:inputs(parent.state, only)) do
      successors[#successors + 1] = self:play_on_copy(parent, name)
    end
    return self.observer:own_key(parent.state)
  end)
  if not has_played then
    -- If the original raises too, that is the error to report.
    self:by_replay(parent)
    self:raise_copy_error("fails where the original does not (" .. result.message .. ")")
  end
  if result ~= parent.own_key then self:raise_copy_error("shares a part with the original, so `step` changed both") end
  return successors
end

function StepPlayer:play_on_copy(parent, name)
  local state = self:copy(parent.state)
  if self:repeat_last_step(parent) then state = self:copy(parent.state) end
  local copies = self.last_copies
  local successor = self:play(parent, state, name)
  if not successor then return nil end
  if self.observer.names_mechanics then successor.uses = self.observer:mechanics(parent.state, name, state) end
  successor.source = copies and { state = parent.state, copies = copies }
  return successor
end

--- Learns any constant that its last input has put into a state, which must be the last one that was copied. If that
--- input added any table, the state is made a second time. Returns whether it was.
function StepPlayer:repeat_last_step(position)
  local source = position.source
  if not source then return false end
  position.source = nil
  local new_parts = 0
  for _ in next, self.last_copies do new_parts = new_parts + 1 end
  for _, old_part in next, source.copies do
    if self.last_copies[old_part] then new_parts = new_parts - 1 end
  end
  if new_parts == 0 then return false end
  local twin = self:copy(source.state)
  self.rules.step(twin, position.route.input, self.rules.level)
  self:learn_constants(position.state, twin)
  return true
end

local function is_same_move(one, other)
  if not one or not other then return false end
  if one.uses and table.concat(one.uses, "\n") ~= table.concat(other.uses, "\n") then return false end
  return one.route.input == other.route.input and one.key == other.key and one.won == other.won
end

function StepPlayer:by_checked_copy(parent, only)
  -- Only a handover names its inputs, and the process that first played them has sampled them.
  if only then return self:by_copy(parent, only) end
  self.credit = self.credit + CREDIT_PER_EXPANSION
  local copied = self:by_copy(parent)
  if self.observer.is_audit or self.credit < 0 then return copied end
  self.credit = self.credit - math.max(#copied, 1) * (parent.route.length + COST_OF_START)
  local replayed = self:by_replay(parent)
  for index = 1, math.max(#copied, #replayed) do
    if not is_same_move(copied[index], replayed[index]) then
      self:raise_copy_error("plays differently from the original")
    end
  end
  return copied
end

local function has_keys_of(one, other)
  for key in next, other do
    if rawget(one, key) == nil then return false end
  end
  return true
end

-- Returns whether a value has the metatable and the fields of a state, without being that state.
local function is_other_state(value, state)
  if not tables.is_data(value) or not tables.is_data(state) or rawequal(value, state) then return false end
  local has_same_class = rawequal(debug.getmetatable(value), debug.getmetatable(state))
  return has_same_class and has_keys_of(value, state) and has_keys_of(state, value)
end

--- Plays an input on a state that equals the parent's. Returns the successor, or nil if the input is illegal.
function StepPlayer:play(parent, state, name)
  local result = self.rules.step(state, name, self.rules.level)
  if result == false then
    -- The rules may raise on a state that is in the middle of a move.
    local has_key, own_key = pcall(self.observer.own_key, self.observer, state)
    if has_key and own_key ~= parent.own_key then pipes.warn(FALSE_AFTER_CHANGE) end
    return nil
  end
  local successor = self:observe(state, { input = name, before = parent.route, length = parent.route.length + 1 })
  local is_new_state = successor.own_key == parent.own_key and is_other_state(result, state)
  if is_new_state and self.observer:own_key(result) ~= successor.own_key then
    local cure = "for a game that returns each next state, define `moves` in place of `inputs` and `step`"
    misuse.raise("`step` must change its state, and returned a new one instead", cure)
  end
  return successor
end

function StepPlayer:observe(state, route)
  local observer = self.observer
  local own_key = observer:own_key(state)
  -- The audit key assumes that the tables which it has seen never change, and here they do.
  if observer.is_audit or observer.is_exact then observer.audit_key:forget_tables() end
  local position = observer:position(state, observer:key(state, own_key))
  position.own_key = own_key
  position.route = route
  return position
end

--- Returns a state's inputs in the order of their names, since the module's own order may come from `next`. With the
--- set of names `only`, it leaves out the others.
function StepPlayer:inputs(state, only)
  local inputs = self.rules.inputs(state, self.rules.level)
  local names = tables.strings(inputs)
  if not names then
    misuse.raise("`inputs` must be a list of strings, or a function that returns one, not " .. show(inputs))
  end
  table.sort(names)
  if not only then return names end
  local wanted = {}
  for _, name in ipairs(names) do
    if only[name] then wanted[#wanted + 1] = name end
  end
  return wanted
end

function StepPlayer:copy(state)
  if self.rules.copy then return (self.rules.copy(state, self.rules.level)) end
  local copy, copies = deep_copy(state, self.shared)
  self.last_copies = copies
  return copy
end

function StepPlayer:raise_copy_error(fault)
  local cure = self.rules.copy and "`copy` must copy all that `step` uses, and " .. USE_REPLAY or USE_REPLAY
  misuse.raise("a copy of the state " .. fault, cure)
end

function StepPlayer:learn_constants(one, other)
  if self.rules.copy then return end
  local parts = tables.reachable(one, self.shared)
  for part in next, (tables.reachable(other, parts)) do
    if parts[part] then self.shared[part] = true end
  end
end

return StepPlayer
