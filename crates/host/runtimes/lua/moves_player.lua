-- Plays a level by a module that defines `moves`.

local errors = require("errors")
local misuse = require("misuse")
local Observer = require("observer")
local tables = require("tables")

local show = misuse.show

local STATE_CHANGED = "a state was changed after it was made: `moves` must copy all that it changes, and `key` must "
  .. "leave out any cache"
local USE_STEP = "if the game changes its state in place, define `inputs` and `step` in place of `moves`"
-- A level's first FIRST_PROBES expansions are probed. After that, only those with a move back to the same key are, up
-- to MAX_PROBES in all.
local FIRST_PROBES = 3
local MAX_PROBES = 16
-- A probe computes the state's key at each line of `moves`, and stops once those keys total about this many bytes.
local PROBE_BYTES = 20000
-- Each line counts as this many more bytes, which limits the lines for a short key.
local PROBE_BYTES_PER_LINE = 20

local MovesPlayer = {}
MovesPlayer.__index = MovesPlayer

--- `probes` says whether to check that `moves` does not change a state and then undo the change.
function MovesPlayer.new(observer, probes)
  return setmetatable({ observer = observer, probe_count = probes and 0 or MAX_PROBES }, MovesPlayer)
end

local function check_move(move)
  local length = tables.list_length(move)
  if length ~= 2 and length ~= 3 or type(move[1]) ~= "string" then
    misuse.raise("a move must be {name, next} or {name, next, cost} with a string as its name, not " .. show(move))
  end
  local cost = move[3]
  if length == 3 and not (type(cost) == "number" and cost >= 0 and cost <= Observer.MAX_COST and cost % 1 == 0) then
    misuse.raise("a cost must be a whole number from 0 to 4294967295, and " .. show(move[1]) .. " costs " .. show(cost))
  end
end

local function by_name(one, other)
  return one[1] < other[1]
end

--- Returns a state's moves in the order of their names, since the module's own order may come from `next`. With the set
--- of names `only`, it leaves out the others.
function MovesPlayer:list_moves(state, only)
  local rules = self.observer.rules
  local listed = rules.moves(state, rules.level)
  local count = tables.list_length(listed)
  if not count then
    misuse.raise("`moves` must return a list of {name, next} without gaps, and returned " .. show(listed))
  end
  local moves = {}
  for index = 1, count do
    local move = listed[index]
    check_move(move)
    if not only or only[move[1]] then moves[#moves + 1] = move end
  end
  table.sort(moves, by_name)
  return moves
end

function MovesPlayer:first(state)
  local observer = self.observer
  return observer:position(state, observer:key(state, observer:own_key(state)))
end

--- Adds a position's moves to the reply, and returns how many were omitted as repeats. `paid` is the cost of reaching
--- the position, or nil if the gate wants every move. `only` is the set of the names that it needs, or nil for all.
function MovesPlayer:expand(parent, reply, paid, only)
  local observer = self.observer
  local before = #reply.positions
  local omitted = 0
  if observer.is_exact then observer:key(parent.state, parent.key) end
  for _, move in ipairs(self:list_moves(parent.state, only)) do
    local state = move[2]
    local cost = move[3] or 1
    local key = observer:key(state, observer:own_key(state))
    local is_sent = reply:is_wanted(key, paid, cost)
    -- A move to a different state with the same key is always sent, since it may show that the key omits something.
    if key == parent.key then is_sent = not paid or not rawequal(state, parent.state) and not observer.is_audit end
    if is_sent then
      local successor = observer:position(state, key)
      if observer.names_mechanics then successor.uses = observer:mechanics(parent.state, move[1], state) end
      reply:add(move[1], successor, cost)
    else
      omitted = omitted + 1
    end
  end
  self:check_unchanged(parent)
  if self.probe_count < MAX_PROBES then
    local successors = {}
    for place = before + 1, #reply.positions do successors[place - before] = reply.positions[place] end
    self:probe(parent, successors)
  end
  return omitted
end

--- Plays the moves with these names, and adds each to the reply. Stops before a move that is illegal.
function MovesPlayer:follow(parent, names, reply)
  for _, name in ipairs(names) do
    local found
    for _, move in ipairs(self:list_moves(parent.state)) do found = found or move[1] == name and move end
    self:check_unchanged(parent)
    if not found then return end
    local successor = self:first(found[2])
    if self.observer.names_mechanics then successor.uses = self.observer:mechanics(parent.state, name, found[2]) end
    reply:add(name, successor, found[3] or 1)
    parent = successor
  end
end

function MovesPlayer:has_changed(position)
  return self.observer:own_key(position.state) ~= position.key
end

function MovesPlayer:check_unchanged(position)
  if not self.observer.is_audit and self:has_changed(position) then misuse.raise(STATE_CHANGED, USE_STEP) end
end

local function any(list, holds)
  for _, item in ipairs(list) do
    if holds(item) then return true end
  end
  return false
end

local function shares_a_table(parent, successors)
  local parts = tables.reachable(parent.state, {})
  return any(successors, function(successor)
    for part in next, (tables.reachable(successor.state, parts)) do
      if parts[part] then return true end
    end
    return false
  end)
end

-- Calls `run`, and returns whether `has_changed` was true at any of the game's first `lines` lines.
local function changes_during(run, has_changed, lines)
  local saw_change = false
  local function on_line()
    if not errors.is_in_game(debug.getinfo(2, "S")) then return end
    lines = lines - 1
    -- The module's `key` may raise on a state that is half changed.
    local has_answered, answer = pcall(has_changed)
    saw_change = has_answered and answer
    if saw_change or lines <= 0 then debug.sethook() end
  end
  debug.sethook(on_line, "l")
  local has_run, failure = errors.try(run)
  debug.sethook()
  if not has_run then error(failure) end
  return saw_change
end

--- Detects `moves` making a move in place and then undoing it.
---
--- That leaves the state as it was, but also undoes every next state that shares a part with it. The probe lists the
--- moves again, and at each line checks their keys.
function MovesPlayer:probe(parent, successors)
  local function has_same_key(successor) return successor.key == parent.key end
  if self.probe_count >= FIRST_PROBES and not any(successors, has_same_key) then return end
  self.probe_count = self.probe_count + 1
  if not shares_a_table(parent, successors) then return end
  local function has_changed()
    return self:has_changed(parent) and any(successors, function(successor) return self:has_changed(successor) end)
  end
  local max_lines = PROBE_BYTES / (#parent.key + PROBE_BYTES_PER_LINE)
  if changes_during(function() self:list_moves(parent.state) end, has_changed, max_lines) then
    misuse.raise(STATE_CHANGED, USE_STEP)
  end
end

return MovesPlayer
