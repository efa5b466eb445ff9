local sounds = require("sounds")

local TILE = 68

local Game = {}
Game.__index = Game

function Game.new(level)
  local self = setmetatable({ level = level, flame = level.flame, moves = 0, tiles = {}, history = {} }, Game)
  for y, row in ipairs(level.map) do
    self.tiles[y] = {}
    for x = 1, #row do
      local tile = row:sub(x, x)
      if tile == "@" then self.x, self.y, tile = x, y, "." end
      self.tiles[y][x] = tile
    end
  end
  -- The score is filed under the level's name so that reordering the levels loses nothing.
  self.scoreFile = level.name:lower():gsub("%W", "-") .. ".txt"
  self.best = tonumber(love.filesystem.read(self.scoreFile) or "")
  return self
end

function Game:isWon()
  for _, row in ipairs(self.tiles) do
    if table.concat(row):find("o") then return false end
  end
  return true
end

function Game:move(dx, dy)
  if self.flame == 0 or self:isWon() then return end
  local x, y = self.x + dx, self.y + dy
  local tile = self.tiles[y] and self.tiles[y][x]
  -- A lit lantern ("*") is too hot to pass, which is what makes the order of lighting matter.
  if not tile or tile == "#" or tile == "*" then return end

  table.insert(self.history, { x = self.x, y = self.y, flame = self.flame, covered = tile })
  self.x, self.y, self.moves = x, y, self.moves + 1
  if tile == "o" then
    self.tiles[y][x], self.flame = "*", self.level.flame
    love.audio.play(sounds.light:clone())
  else
    self.flame = math.max(0, self.flame - (tile == "~" and 2 or 1))
    love.audio.play(sounds.step:clone())
  end

  if self:isWon() then
    love.audio.play(sounds.win)
    self.best = math.min(self.best or self.moves, self.moves)
    love.filesystem.write(self.scoreFile, tostring(self.best))
  end
end

function Game:undo()
  local last = table.remove(self.history)
  if not last then return end
  self.tiles[self.y][self.x] = last.covered
  self.x, self.y, self.flame, self.moves = last.x, last.y, last.flame, self.moves - 1
end

-- Faint circles piled on each other make a soft halo without a shader.
local function drawGlow(x, y, radius)
  local flicker = 1 + 0.04 * math.sin(love.timer.getTime() * 5 + x + y)
  love.graphics.setColor(1, 0.7, 0.3, 0.03)
  for ring = 1, 14 do love.graphics.circle("fill", x, y, radius * flicker * ring / 14) end
end

local function drawTile(tile, x, y)
  love.graphics.setColor(0.14, 0.16, 0.25)
  love.graphics.rectangle("fill", x - 32, y - 32, 64, 64, 8)
  if tile == "#" then
    love.graphics.setColor(0.11, 0.29, 0.24)
    love.graphics.rectangle("fill", x - 32, y - 32, 64, 64, 8)
    love.graphics.setColor(0.16, 0.38, 0.29)
    for leaf = 1, 5 do
      local angle = 2 * math.pi * leaf / 5
      love.graphics.circle("fill", x + 15 * math.cos(angle), y + 15 * math.sin(angle), 11)
    end
  elseif tile == "~" then
    love.graphics.setColor(0.2, 0.37, 0.6)
    love.graphics.ellipse("fill", x, y + 4, 25, 15)
    love.graphics.setColor(0.45, 0.62, 0.82)
    love.graphics.ellipse("line", x, y + 4, 13, 6)
  elseif tile == "o" or tile == "*" then
    love.graphics.setColor(tile == "*" and { 1, 0.78, 0.35 } or { 0.55, 0.25, 0.3 })
    love.graphics.ellipse("fill", x, y, 20, 18)
    love.graphics.setColor(0.36, 0.17, 0.16)
    love.graphics.ellipse("line", x, y, 9, 18)
    love.graphics.rectangle("fill", x - 10, y - 22, 20, 6, 2)
    love.graphics.rectangle("fill", x - 10, y + 16, 20, 6, 2)
  end
end

function Game:draw()
  local left = (love.graphics.getWidth() - (#self.tiles[1] + 1) * TILE) / 2
  local top = (love.graphics.getHeight() - (#self.tiles + 1) * TILE) / 2
  for y, row in ipairs(self.tiles) do
    for x, tile in ipairs(row) do drawTile(tile, left + x * TILE, top + y * TILE) end
  end
  -- The light gets a pass of its own so that it spills over the neighbouring tiles.
  for y, row in ipairs(self.tiles) do
    for x, tile in ipairs(row) do
      if tile == "*" then drawGlow(left + x * TILE, top + y * TILE, 80) end
    end
  end

  local x, y = left + self.x * TILE, top + self.y * TILE
  drawGlow(x, y, 16 * self.flame)
  love.graphics.setColor(self.flame > 0 and { 1, 0.94, 0.75 } or { 0.5, 0.52, 0.58 })
  love.graphics.circle("fill", x, y + 3, 14)
  love.graphics.polygon("fill", x - 12, y - 4, x + 2, y - 25, x + 12, y - 4)
  love.graphics.setColor(0.25, 0.13, 0.1)
  love.graphics.printf(tostring(self.flame), x - 20, y - 7, 40, "center")
end

return Game
