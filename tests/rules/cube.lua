-- The game of cube.mjs, as a Lua module.

local BUSY_AT = 2000
local expansions = 0

local rules = {}

function rules.start()
  return { cell = 0, copy = 0 }
end

function rules.moves(state, level)
  expansions = expansions + 1
  if expansions == BUSY_AT then print("busy") end
  local moves = {}
  local function add(stride)
    local index = #moves
    local next_state = { cell = state.cell + stride, copy = (state.copy + index) % (level.copies or 3) }
    moves[index + 1] = { state.copy .. ":" .. index, next_state }
  end
  for _, stride in ipairs({ 1, level.side, level.side * level.side }) do
    if math.floor(state.cell / stride) % level.side < level.side - 1 then add(stride) end
  end
  if state.cell % level.side > 0 then add(-1) end
  return moves
end

function rules.won(state, level)
  return state.cell == level.side ^ 3 - 1
end

function rules.key(state, level)
  for count = 1, level.slow or 0 do string.rep(tostring(count), 9) end
  return tostring(state.cell)
end

function rules.estimate(state, level)
  return level.guess or -state.cell / 7
end

return rules
