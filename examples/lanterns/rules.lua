local Game, levels, pargate = require("game"), require("levels"), require("pargate")
local DIRECTIONS = { up = { 0, -1 }, down = { 0, 1 }, left = { -1, 0 }, right = { 1, 0 } }
function love.filesystem.read() end -- No best score has been saved.

local rules = { start = Game.new, won = Game.isWon, inputs = { "up", "down", "left", "right" } }
function rules.levels() return levels end
function rules.step(game, input) game:move(unpack(DIRECTIONS[input])) end
function rules.key(game) return pargate.key(game.x, game.y, game.flame, game.tiles) end
function rules.uses(_, _, game) return game.tiles[game.y][game.x] == "~" and { "puddle" } or {} end
return rules
