-- Sets up the process, loads the rules, and then answers each line on stdin.

local errors = require("errors")
local json = require("json")
local level = require("level")
local loader = require("loader")
local ordered_pairs = require("ordered_pairs")
local pipes = require("pipes")
local Rules = require("rules")
local Server = require("server")
local stub_library = require("stub_library")
local stubs = require("stubs")

local PROTOCOL = 1
local COPY_LEVEL = "the game has changed a level that `levels()` returned, so have `start` give it a copy to play on"
local LOVE_ON_NEWER_LUA = "LÖVE runs on LuaJIT, and " .. _VERSION .. " may play differently, since it writes 4 / 2 as "
  .. '2.0: set `runtime = ["luajit"]` in pargate.toml'

local function send(reply)
  reply.stubs = stubs.take_usage()
  reply.unordered = ordered_pairs.has_chosen_order or nil
  pipes.send(reply)
end

local function install_stubs(setup)
  if #setup.stubs == 0 then return end
  stubs.install(setup.stubs, setup.stubValue)
  stub_library.install()
  if math.type and stubs.of_module("love") then pipes.warn(LOVE_ON_NEWER_LUA) end
end

return function(module_path, setup_text)
  local setup = json.decode(setup_text)
  local server

  local function send_failure(failure)
    local reply = errors.reply(failure)
    reply.at = server and server:progress()
    if server and server:has_changed_listed_level() then reply.help = COPY_LEVEL end
    send(reply)
  end

  pipes.hide_from_game()
  -- The reply is sent from here, because an error could be caught by the game, which would then play on.
  function _G.os.exit()
    local failure = errors.here("its process ended without a reply, because the game called `os.exit`")
    failure.cure = "have the module replace the function that calls it, or leave out the input that quits"
    send_failure(failure)
    os.exit(1)
  end
  ordered_pairs.install(setup.reversesPairs)
  install_stubs(setup)

  local is_loaded, rules = errors.try(function() return Rules.new(loader.load(module_path, #setup.stubs > 0)) end)
  if not is_loaded then return send_failure(rules) end
  server = Server.new(rules)
  stubs.usage.is_playing = true
  if #setup.stubs > 0 then pipes.discard_saves() end
  send({ protocol = PROTOCOL, exports = rules.exports })

  for line in io.stdin:lines() do
    local is_answered, reply = errors.try(function() return server:answer(json.decode(line)) end)
    if level.read_error then
      send_failure(level.read_error)
    elseif is_answered then
      send(reply)
    else
      send_failure(reply)
    end
  end
end
