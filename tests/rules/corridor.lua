-- The game of corridor.mjs, as a Lua module.

local LAMP = { name = "lamp" }
local starts = 0

local rules = { inputs = { "left", "right" } }

function rules.start(level)
  local state = { x = 0 }
  if level.counter then state.score = { steps = 0 } end
  if level.history then state.history = {} end
  if level.circle then state.self = { owner = state } end
  if level.callback then state.engine = { dice = { roll = function() return 4 end } } end
  starts = starts + 1
  if level.serial then state.serial = starts end
  return state
end

function rules.step(state, name, level)
  local x = state.x + (name == "left" and -1 or 1)
  local is_walled = level.walled and x == level.length
  if x < 0 or is_walled or level.limit and state.score.steps >= level.limit then return false end
  state.x = state.held == LAMP and x == level.lamp + 2 and level.length or x
  if x == level.lamp then state.held = LAMP end
  if level.counter then state.score.steps = state.score.steps + 1 end
  if level.history then table.insert(state.history, 0) end
  return true
end

function rules.won(state, level)
  return state.x == level.length
end

-- This is not the export of that name, which is a function.
rules.uses = 3

return rules
