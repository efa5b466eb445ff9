-- The game of dials.mjs, as a Lua module.

local rules = { inputs = { "select", "turn" } }

function rules.start()
  local dials = { { turns = 0 }, { turns = 0 } }
  return { dials = dials, selected = dials[1] }
end

function rules.step(state, input)
  if input == "select" then state.selected = state.dials[2] else state.selected.turns = 1 end
end

function rules.won(state, level)
  return state.dials[2].turns == level.turns
end

return rules
