-- Measures where the time of a request goes. Reading the clock is slow, so the gate asks for this only now and then.

local clock = os.clock

--- Calls `run`, and returns its result and its seconds, in all and by task. Each of `methods` has an object, the name
--- of a method that its class has, and the task that this method counts toward.
return function(methods, run)
  local seconds = { copy = 0, key = 0, heuristic = 0 }
  for _, entry in ipairs(methods) do
    local object, name, task = entry[1], entry[2], entry[3]
    local method = object[name]
    object[name] = function(self, state)
      local called = clock()
      local result = method(self, state)
      seconds[task] = seconds[task] + clock() - called
      return result
    end
  end
  local started = clock()
  local result = run()
  seconds.total = clock() - started
  for _, entry in ipairs(methods) do entry[1][entry[2]] = nil end
  return result, seconds
end
