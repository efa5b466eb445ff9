-- The game of graph_steps.mjs, as a Lua module.

local mechanics = require("graph_mechanics")

local WALKING = {}

local Walk = {}
Walk.__index = Walk

function Walk.new(level)
  local self = setmetatable({ edges = level.edges, mode = WALKING }, Walk)
  self.token = { node = 0, walk = self }
  self.pieces = { self.token }
  return self
end

function Walk:follow(index)
  local edge = self.edges[self.token.node + 1][index]
  if not edge or self.mode ~= WALKING then return false end
  self.pieces[1].node = edge[1]
  return true
end

return {
  start = Walk.new,
  inputs = { "wait", "1", "2", "3", "4", "5", "6" },
  step = function(walk, name) return name == "wait" or walk:follow(tonumber(name)) end,
  won = function(walk, level) return walk.token.node == level.wins[1] end,
  key = function(walk) return tostring(walk.token.node) end,
  lower_bound = function(walk, level) return level.bounds[walk.token.node + 1] or math.huge end,
  uses = function(walk, name, successor, level)
    return name ~= "wait" and mechanics(level, walk.token.node, tonumber(name), successor.token.node)
  end,
}
