-- The game of misbehaving_steps.mjs, as a Lua module.

local rules = {}
local outside = 0

local function count_up()
  for count = 1, math.huge do coroutine.yield(count) end
end

function rules.start(level)
  outside = 0
  if level.fault == "nothing-to-change" then return 0 end
  local state = { a = 0, b = 0 }
  if level.fault == "uncopyable" then state.counter = coroutine.create(count_up) end
  if level.fault == "shared-closure" then state.raise = function() state.b = state.b + 1 end end
  return state
end

function rules.inputs(_, level)
  return level.fault == "inputs-not-names" and { 1, 2 } or { "a", "b", "wait", "refused" }
end

function rules.step(state, name, level)
  local fault = level.fault
  if name == "refused" then
    state.a = 3
    return false
  end
  if name == "wait" then return nil end
  if fault == "returns-new-state" then return { a = state.a + 1, b = state.b } end
  if fault == "throws" and state.a == 2 then return state.step() end
  if name == "a" then
    state.a = state.a + 1
  elseif fault == "uncopyable" then
    state.b = select(2, coroutine.resume(state.counter))
  elseif fault == "shared-closure" then
    state.raise()
  elseif fault == "global" then
    outside = outside + 1
    state.b = outside
  else
    state.b = state.b + 1
  end
  return true
end

function rules.won(state)
  return state.a + state.b >= 3
end

function rules.key(state, level)
  return level.fault == "key-omits" and tostring(state.a) or state.a .. " " .. state.b
end

return rules
