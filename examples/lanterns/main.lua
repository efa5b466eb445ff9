local Game = require("game")
local levels = require("levels")

local DIRECTIONS = { up = { 0, -1 }, down = { 0, 1 }, left = { -1, 0 }, right = { 1, 0 } }

local game, levelNumber, titleFont, textFont

local function startLevel(number)
  levelNumber = (number - 1) % #levels + 1
  game = Game.new(levels[levelNumber])
end

local function status()
  if game:isWon() then return "The garden is aglow! Press Enter to walk on." end
  if game.flame == 0 then return "Your flame has gone out. Press Z to step back." end
  return game.level.hint or "Light every lantern before your flame goes out."
end

function love.load()
  titleFont, textFont = love.graphics.newFont(28), love.graphics.newFont(16)
  love.graphics.setBackgroundColor(0.05, 0.06, 0.12)
  startLevel(1)
end

function love.keypressed(key)
  if DIRECTIONS[key] then game:move(unpack(DIRECTIONS[key]))
  elseif key == "z" then game:undo()
  elseif key == "r" then startLevel(levelNumber)
  elseif key == "return" and game:isWon() then startLevel(levelNumber + 1)
  elseif key == "escape" then love.event.quit()
  end
end

function love.draw()
  local width = love.graphics.getWidth()
  love.graphics.setFont(textFont)
  game:draw()
  love.graphics.setColor(1, 0.84, 0.55)
  love.graphics.printf(levelNumber .. ". " .. game.level.name, titleFont, 0, 20, width, "center")
  love.graphics.printf(status(), 0, 526, width, "center")
  love.graphics.setColor(0.62, 0.66, 0.8)
  local score = ("Moves %d     Par %d     Best %s"):format(game.moves, game.level.par, game.best or "-")
  love.graphics.printf(score, 0, 60, width, "center")
  love.graphics.printf("Arrows: walk     Z: undo     R: restart", 0, 558, width, "center")
end
