-- The game of graph_replay.mjs, as a Lua module.

local rules = { replay = true }
local node, edges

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
  node = edges[node + 1][tonumber(name)][1]
end

function rules.won(_, level)
  return node == level.wins[1]
end

function rules.key()
  return tostring(node)
end

return rules
