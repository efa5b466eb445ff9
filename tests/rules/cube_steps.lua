-- The game of cube_steps.mjs, as a Lua module.

local steps = 0

local rules = { inputs = { "x", "y", "z" } }
rules.replay = false

function rules.start()
  return { x = 0, y = 0, z = 0 }
end

function rules.step(place, axis, level)
  steps = steps + 1
  if steps == level.busy then print("busy") end
  if place[axis] < level.side - 1 then place[axis] = place[axis] + 1 end
end

function rules.won(place, level)
  return math.min(place.x, place.y, place.z) == level.side - 1
end

function rules.key(place)
  return place.x .. "," .. place.y .. "," .. place.z
end

return rules
