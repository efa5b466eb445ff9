-- The game of ice.mjs, as a Lua module.

local FLOOR = { name = "floor" }
local ICE = { name = "ice" }
local ANSWERS = {
  list = function() return { "sun", "ice" } end,
  collection = function() return setmetatable({ "ice" }, {}) end,
  name = function() return "ice" end,
  empty = function() return {} end,
  ["empty-name"] = function() return "" end,
  nothing = function() end,
  ["false"] = function() return false end,
  ["true"] = function() return true end,
  number = function() return 7 end,
  mixed = function() return "sun", "ice" end,
  flags = function() return { ice = true } end,
  nested = function() return { { "ice" } } end,
  throws = function() return FLOOR.missing.name end,
}

local Game = {}

local function new_game(walker)
  return setmetatable({ walkers = { walker } }, Game)
end

local lasting = new_game({})
lasting.walkers[1].game = lasting
local lasting_walker = {}
local current

local View = { __index = function(_, field) return current[field] end }

local rules = { replay = true, inputs = { "jump", "walk" } }

function rules.start(level)
  current = level.style == "reset" and lasting or new_game(level.style == "part" and lasting_walker or {})
  current.walkers[1].x = 0
  current.walkers[1].tile = FLOOR
  return level.style == "hidden" and setmetatable({}, View) or current
end

function rules.step(game, input, level)
  local walker = game.walkers[1]
  if input == "jump" and not (level.jump and walker.x == 0) then return false end
  walker.x = walker.x + (input == "jump" and 2 or 1)
  walker.tile = walker.x == level.ice and ICE or FLOOR
  return true
end

function rules.won(game)
  return game.walkers[1].x == 3
end

function rules.key(game)
  return tostring(game.walkers[1].x)
end

function rules.snapshot(game)
  return { walkers = { { tile = game.walkers[1].tile } } }
end

function rules.uses(game, _, _, level)
  if level.answer then return ANSWERS[level.answer]() end
  return game.walkers[1].tile ~= FLOOR and "ice"
end

return rules
