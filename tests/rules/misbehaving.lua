-- The game of misbehaving.mjs, as a Lua module.

local calls = 0

local function up(state, cost)
  return { "up", { state[1] + 1 }, cost }
end

local function mutate(state)
  state[1] = state[1] + 1
  return { { "up", { state[1] } } }
end

local function mutate_and_undo(state)
  state[1] = state[1] + 1
  local moves = { { "up", state } }
  state[1] = state[1] - 1
  return moves
end

local function count_call()
  calls = calls + 1
  return calls
end

local function hang()
  while true do count_call() end
end

local CORRECT = {
  start = function() return { 0 } end,
  moves = function(state) return { up(state) } end,
  won = function(state) return state[1] == 3 end,
  key = function(state) return tostring(state[1]) end,
  lower_bound = function() return 0 end,
  draw = function() return {} end,
}
local FAULTS = {
  ["prints"] = { won = function(state) return print("::error::text") or state[1] == 3 end },
  ["start-throws"] = { start = function(level) return level.board.rows end },
  ["no-start"] = { start = function() end },
  ["moves-not-list"] = { moves = function() return 1 end },
  ["move-shape"] = { moves = function() return { "up" } end },
  ["move-name"] = { moves = function(state) return { { 1, state } } end },
  ["negative-cost"] = { moves = function(state) return { up(state, -1) } end },
  ["fraction-cost"] = { moves = function(state) return { up(state, 0.5) } end },
  ["repeated-name"] = { moves = function(state) return { up(state), up(state) } end },
  ["won-not-boolean"] = { won = function() return 1 end },
  ["key-not-text"] = { key = function(state) return state end },
  ["bound-not-number"] = { lower_bound = function() return "far" end },
  ["draw-not-rows"] = { draw = function() return { 1 } end },
  ["throws"] = { moves = function(state) return state[1] == 2 and state.moves() or { up(state) } end },
  ["crashes"] = { moves = function(state) return state[1] == 2 and os.exit(3) or { up(state) } end },
  ["mutates"] = { moves = mutate },
  ["mutates-and-undoes"] = { moves = mutate_and_undo },
  ["unrepeatable"] = { start = function() return { 1 - count_call() } end },
  ["key-merges"] = { key = function(state) return tostring(math.min(state[1], 2)) end },
  ["bound-too-high"] = { lower_bound = function(state) return state[1] == 1 and 3 or 0 end },
  ["hangs"] = { moves = hang },
}

local rules = {}
for _, name in ipairs({ "start", "moves", "won", "key", "lower_bound", "draw" }) do
  rules[name] = function(state, level)
    local fault = FAULTS[(level or state).fault] or {}
    return (fault[name] or CORRECT[name])(state)
  end
end
return rules
