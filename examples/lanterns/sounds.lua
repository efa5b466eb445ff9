local RATE = 22050

-- The chimes are synthesized so that the game needs no sound files.
local function chime(pitch, seconds)
  local samples = math.floor(RATE * seconds)
  local data = love.sound.newSoundData(samples, RATE, 16, 1)
  for i = 0, samples - 1 do
    data:setSample(i, 0.25 * math.sin(2 * math.pi * pitch * i / RATE) * (1 - i / samples) ^ 3)
  end
  return love.audio.newSource(data, "static")
end

return { step = chime(196, 0.08), light = chime(659, 0.5), win = chime(880, 1.2) }
