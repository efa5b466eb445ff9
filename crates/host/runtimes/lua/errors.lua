-- Catches the game's errors, and turns each into a reply with the game's own stack frames and any known cure.

local misuse = require("misuse")
local stubs = require("stubs")

local find, format, match = string.find, string.format, string.match

local MAX_LEVELS = 40
local USE_LUAJIT = 'set `runtime = ["luajit"]` in pargate.toml'
-- LuaJIT has these globals, fields and modules, and some other versions of Lua lack them.
local LUAJIT_NAMES = {}
for name in string.gmatch("unpack loadstring setfenv getfenv module newproxy bit ffi jit maxn pow atan2", "%S+") do
  LUAJIT_NAMES[name] = true
end

local errors = {}

local Failure = {}

--- Returns whether a function, as `debug.getinfo` describes it, is the game's.
function errors.is_in_game(info)
  local is_in_host = find(info.source, "^=pargate/") or info.source == "@" .. arg[0]
  return not is_in_host and info.what ~= "C" and info.what ~= "tail"
end

local function game_stack()
  local lines = {}
  for depth = 1, MAX_LEVELS do
    local info = debug.getinfo(depth, "Sln")
    if not info then break end
    if errors.is_in_game(info) then
      local file = match(info.source, "^@(.*)") or info.short_src
      local caller = debug.getinfo(depth + 1, "S")
      -- A function is named after the variable that it was called through, which means nothing if that is the host's.
      local name = caller and errors.is_in_game(caller) and info.name
      local place = format("%s:%d", file, info.currentline)
      lines[#lines + 1] = name and format("at %s (%s)", name, place) or "at " .. place
    end
  end
  return table.concat(lines, "\n")
end

local function cure_for(message)
  local module = match(message, "module '([^']+)' not found")
  local missing = module or find(message, "a nil value", 1, true) and match(message, "'([%w_]+)'")
  if not jit and LUAJIT_NAMES[missing] then
    return format("%s has no `%s`, and LuaJIT, which LÖVE runs on, does: %s", _VERSION, missing, USE_LUAJIT)
  end
  if module then
    return format('correct `package.path` in the module, or if it only draws or plays sound, add "%s" to `stubs` in '
      .. "pargate.toml", module)
  end
  if missing == "love" then return 'the gate does not run LÖVE, so add "love" to `stubs` in pargate.toml' end
  if missing and find(message, "attempt to index.* global '") then
    return format('define `%s` first, or if it only draws or plays sound, add "%s" to `stubs` in pargate.toml',
      missing, missing), true
  end
  if stubs.usage.conversions > 0 then
    local cure = "the cause may be a stub that was used as a value, such as `%s`, since it has no real one"
    return format(cure, stubs.usage.last_converted), true
  end
  if find(message, "number has no integer representation", 1, true) then
    return "if the game is written for LÖVE or Lua 5.1, " .. USE_LUAJIT, true
  end
  return nil
end

--- Returns a failure with this message and the current stack.
function errors.here(message)
  -- The host's lines mean nothing to the user. An error has one if the game called a library function through it.
  message = string.gsub(message, "^pargate/[%w_]+:%d+: ", "")
  local cure, is_guess = cure_for(message)
  -- After its first line, the error of `require` lists this machine's folders.
  message = match(message, "^(.-module '[^']+' not found):\n") or message
  local failure = { message = message, stack = game_stack(), cure = cure, is_in_setup = cure and not is_guess }
  return setmetatable(failure, Failure)
end

local function to_failure(thrown)
  local metatable = debug.getmetatable(thrown)
  if misuse.is_misuse(thrown) or rawequal(metatable, Failure) then return thrown end
  if type(thrown) == "string" then return errors.here(thrown) end
  local has_text, text = pcall(metatable and rawget(metatable, "__tostring"), thrown)
  return errors.here(has_text and type(text) == "string" and text or misuse.show(thrown))
end

--- Calls a function. Returns true and its result, or false and a failure, which may be raised again.
function errors.try(run)
  local is_ok, result = xpcall(run, to_failure)
  if not is_ok and result == "not enough memory" then
    -- The gate looks for these words.
    io.stderr:write("out of memory\n")
    os.exit(1)
  end
  -- Lua does not call the handler for every kind of error.
  if not is_ok then result = to_failure(result) end
  return is_ok, result
end

--- Returns whether a failure of `start` may be the fault of the level, and not of the module or its settings.
function errors.may_be_refusal(failure)
  return not misuse.is_misuse(failure) and not failure.is_in_setup
end

function errors.reply(failure)
  return { error = failure.message, stack = failure.stack, help = failure.cure }
end

return errors
