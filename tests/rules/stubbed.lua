-- The game of stubbed.mjs, as a Lua module.

local Sprite = require("engine.sprites").Sprite

local SCREEN = engine.open_screen()
local COLUMNS = SCREEN.width / 32

local Hero = setmetatable({}, { __index = Sprite })
Hero.__index = Hero

local rules = { inputs = { "up", "leap" } }

function rules.start()
  local hero = setmetatable({ n = 0, image = engine.load_image("hero.png") }, Hero)
  hero:set_name("hero")
  return hero
end

function rules.step(hero, name, level)
  local fault = level.fault
  local width, height = SCREEN.size()
  SCREEN.title = engine.version .. ": " .. hero.n
  SCREEN.draw(hero.image, math.floor((width - hero.n) / 2), math.floor(height))
  if name == "up" then hero.n = hero.n + 1 end
  if fault == "in-state" then hero.left = SCREEN.width / 2 end
  if name == "leap" and fault == "compared" and 512 + hero.n < SCREEN.height then hero.n = 3 end
  if name == "leap" and fault == "compared-after-load" and hero.n < COLUMNS then hero.n = 3 end
end

function rules.won(hero, level)
  return level.fault == "in-result" and engine.is_over() or hero.n == 3
end

function rules.key(hero, level)
  return level.fault == "in-key" and hero.n .. " " .. engine.mode or tostring(hero.n)
end

return rules
