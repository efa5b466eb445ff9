-- The game of graph.mjs, as a Lua module. The level numbers its nodes from 0.

local mechanics = require("graph_mechanics")

local rules = {}

function rules.start()
  return { node = 0, copy = 0 }
end

function rules.moves(state, level)
  local moves = {}
  for index, edge in ipairs(level.edges[state.node + 1]) do
    moves[index] = { state.copy .. ":" .. index, { node = edge[1], copy = (state.copy + index) % 3 }, edge[2] }
  end
  return moves
end

function rules.won(state, level)
  return state.node == level.wins[1]
end

function rules.key(state)
  return tostring(state.node)
end

function rules.lower_bound(state, level)
  return level.bounds[state.node + 1] or math.huge
end

function rules.uses(state, name, successor, level)
  return mechanics(level, state.node, tonumber(name:sub(3)), successor.node)
end

return rules
