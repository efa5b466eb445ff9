-- Answers the gate's requests.

local AuditKey = require("audit_key")
local constants = require("constants")
local errors = require("errors")
local json = require("json")
local level = require("level")
local misuse = require("misuse")
local MovesPlayer = require("moves_player")
local Observer = require("observer")
local Reply = require("reply")
local StepPlayer = require("step_player")
local stopwatch = require("stopwatch")
local stubs = require("stubs")
local tables = require("tables")

local usage = stubs.usage

--- Returns the string or the strings at a path in a level, null if nothing is there, and true for any other value.
local function names_at(value, path)
  for _, step in ipairs(path) do
    if type(value) ~= "table" then return json.null end
    value = value[step]
  end
  if value == nil then return json.null end
  return type(value) == "string" and value or tables.strings(value) or true
end

local Server = {}
Server.__index = Server

function Server.new(rules)
  return setmetatable({ rules = rules, reply = Reply.new(), kept = {}, audit_key = AuditKey.new() }, Server)
end

--- Returns the number of moves or slots of this request that are done, which an error reports as `at`.
function Server:progress()
  return self.slots_done or math.max(#self.reply.positions - 1, 0)
end

function Server:answer(request)
  if request.op == "expand" then return request.timed and self:timed_expand(request) or self:expand(request) end
  if request.op == "play" then return self:play(request) end
  local texts, looked_up = {}, {}
  for index, listed in ipairs(self:levels()) do
    texts[index] = json.raw(listed.text)
    looked_up[index] = request.lookup and names_at(listed.level, request.lookup)
  end
  return { levels = texts, looked_up = looked_up }
end

--- Returns each level that the module builds, with its JSON from before any play.
function Server:levels()
  if not self.listed_levels then
    local levels = self.rules.levels()
    local count = tables.list_length(levels)
    if not count then misuse.raise("`levels` must return a list, and returned " .. misuse.show(levels)) end
    constants.add(levels, "levels")
    self.listed_levels = {}
    for index = 1, count do
      self.listed_levels[index] = { level = levels[index], text = level.to_json(levels[index]) }
    end
  end
  return self.listed_levels
end

function Server:has_changed_listed_level()
  for _, listed in ipairs(self.listed_levels or {}) do
    if level.to_json(listed.level) ~= listed.text then return true end
  end
  return false
end

--- Returns a function that gives the level to play. One from a file is new each time, since a game may play on the
--- level itself. One from `levels` is the module's original table, since JSON may have lost part of it.
function Server:level_source(request)
  if not request.place then
    if request.typed then return function() return level.from_typed(request.typed) end end
    return function() return level.from_json(request.level) end
  end
  local own = self:levels()[request.place + 1]
  if not own or json.encode(json.decode(own.text)) ~= json.encode(request.level) then
    misuse.raise("`levels` answered differently the second time")
  end
  return function() return own.level end
end

function Server:play(request)
  local rules = self.rules
  self.slots_done = nil
  self.kept = {}
  self.reply = Reply.new()
  -- An audit plays its level more than once, and its keys must stay the same until it ends.
  if request.key then self.audit_key = AuditKey.new() end
  self.audit_key:forget_tables()
  local observer = Observer.new(rules, request, self.audit_key)
  local new_level = self:level_source(request)

  local function start()
    usage.uses_in_call = 0
    rules.level = new_level()
    rules:check_receiver("start", rules.level)
    return (rules.start(rules.level))
  end

  local conversions_before = usage.conversions
  local has_started, state = errors.try(start)
  if not has_started then
    local failure = state
    -- An error that a stub may have caused says nothing about the level.
    if usage.conversions > conversions_before or not errors.may_be_refusal(failure) then error(failure) end
    local refusal = errors.reply(failure)
    refusal.refused = true
    return refusal
  end
  -- Under `replay`, the game may keep its whole state to itself.
  if state == nil and not rules.replay then
    local cure = "if the game keeps its state in globals, define `inputs`, `step` and `key`, and set `replay = true`"
    misuse.raise("`start` must return the first state, and returned nil", cure)
  end
  rules:check_receivers(state)
  if observer.uses_estimate then rules:check_receiver("estimate", state) end
  if observer.names_mechanics then rules:check_receiver("uses", state) end

  -- An audit or a replay needs no probes, because the main search has made them.
  local probes = not observer.is_audit and #request.moves == 0
  self.player = rules.step and StepPlayer.new(observer, start) or MovesPlayer.new(observer, probes)
  local first = self.player:first(state)
  self.reply:add("", first, 1)
  self.player:follow(first, request.moves, self.reply)
  local columns = self.reply:columns(observer)
  observer.draws = false
  observer.describes = false
  return columns
end

local function set_of(names)
  local set = {}
  for _, name in ipairs(names) do set[name] = true end
  return set
end

function Server:expand(request)
  for _, keep in ipairs(request.keep) do self.kept[keep[2]] = self.reply.positions[keep[1] + 1] end
  local reply = Reply.new(self.reply)
  self.reply = reply
  local observer = self.player.observer
  observer.is_exact = request.compare == true
  local counts = {}
  local omitted = {}
  for index, slot in ipairs(request.slots) do
    self.slots_done = index - 1
    usage.uses_in_call = 0
    local before = #reply.positions
    local only = request.only and set_of(request.only[index])
    omitted[index] = self.player:expand(self.kept[slot], reply, level.from_json(request.paid[index]), only)
    counts[index] = #reply.positions - before
  end
  local columns = reply:columns(observer)
  columns.counts = counts
  columns.omitted = omitted
  columns.exact = observer.is_exact
  columns["local"] = constants.has_local_labels() or observer.is_audit and self.audit_key.number_count > 0
  return columns
end

function Server:timed_expand(request)
  local observer = self.player.observer
  local methods = {
    { observer, "own_key", "key" },
    { observer, "bound", "heuristic" },
    { observer, "estimate", "heuristic" },
    self.rules.step and { self.player, "copy", "copy" },
  }
  local columns, seconds = stopwatch(methods, function() return self:expand(request) end)
  columns.seconds = seconds
  return columns
end

return Server
