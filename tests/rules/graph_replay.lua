-- The game of graph_replay.mjs, as a Lua module.

local mechanics = require("graph_mechanics")

local rules = { replay = true }
local node, previous, edges

function rules.start(level)
  node = 0
  edges = level.edges
  level.edges = nil
end

function rules.inputs()
  local names = {}
  for index in ipairs(edges[node + 1]) do names[index] = tostring(index) end
  return names
end

function rules.step(_, name)
  previous = node
  node = edges[node + 1][tonumber(name)][1]
end

function rules.won(_, level)
  return node == level.wins[1]
end

function rules.key()
  return tostring(node)
end

function rules.uses(_, name, _, level)
  return mechanics(level, previous, tonumber(name), node)
end

return rules
