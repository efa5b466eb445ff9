-- Returns the mechanics of a move in the graph modules: those of its edge, and those of the node that it leads to.
return function(level, node, index, target)
  local names = {}
  for _, list in ipairs({ level.mechanics[node + 1][index], level.marks[target + 1] }) do
    for _, name in ipairs(list) do names[#names + 1] = name end
  end
  return names
end
