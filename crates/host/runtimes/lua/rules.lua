-- Picks the rules out of the table that a module returns.

local misuse = require("misuse")

local show = misuse.show

-- These are the functions that the first reply lists, under the protocol's names where those differ.
local EXPORTS = { "start", "moves", "won", "key", "draw", "levels", "lower_bound", "uses", "estimate" }
local PROTOCOL_NAMES = { lower_bound = "lowerBound" }
local FUNCTIONS_OF_STATE = { "moves", "won", "key", "draw", "lower_bound", "inputs", "step", "copy" }

--- Has each of the module's functions under its name, and the `level` that they get as their last argument.
local Rules = {}
Rules.__index = Rules

-- A class is often a table that can be called.
local function callable(value)
  local metatable = debug.getmetatable(value)
  return (type(value) == "function" or metatable and rawget(metatable, "__call")) and value or nil
end

-- Returns the name of a function that is declared as `function Owner:name`. Lua 5.1 only shows that in the source.
local function method_name(value)
  local info = type(value) == "function" and debug.getinfo(value, "S")
  local file = info and string.sub(info.source, 1, 1) == "@" and io.open(string.sub(info.source, 2))
  if not file then return nil end
  local line
  for _ = 1, info.linedefined do line = file:read("*l") end
  file:close()
  return string.match(line or "", "^%s*function%s+[%w_.]+%s*:%s*([%w_]+)")
end

function Rules.new(module)
  local self = setmetatable({ exports = {}, method_names = {}, replay = false }, Rules)
  for _, name in ipairs(EXPORTS) do
    self[name] = callable(module[name])
    if self[name] then table.insert(self.exports, PROTOCOL_NAMES[name] or name) end
  end
  for _, name in ipairs({ "key", "lower_bound", "levels" }) do
    if not self[name] and module[name] ~= nil then
      misuse.raise("it defines `" .. name .. "`, which must be a function")
    end
  end
  -- A module with `moves` may use the other names for its own helpers.
  if not self.moves and (self.start or not self.levels) then self:add_step(module) end
  for _, name in ipairs({ "start", "levels", "uses", "estimate", unpack(FUNCTIONS_OF_STATE) }) do
    self.method_names[name] = method_name(self[name])
  end
  self:check_receiver("levels", nil)
  return self
end

function Rules:add_step(module)
  local inputs = module.inputs
  self.step = callable(module.step)
  if inputs == nil and not self.step then return end
  if inputs == nil then misuse.raise("it defines `step` without `inputs`, which names a player's actions") end
  if not self.step then misuse.raise("it defines `inputs` without `step(state, input)`, which plays one") end
  if module.replay ~= nil and type(module.replay) ~= "boolean" then
    misuse.raise("`replay` must be true or false, and is " .. show(module.replay))
  end
  self.replay = module.replay == true
  if self.replay and not self.key then
    misuse.raise("it sets `replay` without `key`, which must describe the position")
  end
  self.inputs = callable(inputs) or function() return inputs end
  self.copy = callable(module.copy)
  for _, name in ipairs({ "step", "copy", "replay" }) do
    if self[name] then table.insert(self.exports, name) end
  end
  table.insert(self.exports, "moves")
end

--- Raises if a function is declared with `:`, and is no method of the value that it will get as `self`. All its other
--- arguments would be one place off. `won = Game.isWon` passes, if the state is a `Game`.
function Rules:check_receiver(name, receiver)
  local declared = self.method_names[name]
  if not declared then return end
  local has_field, field = pcall(function() return receiver[declared] end)
  if has_field and rawequal(field, self[name]) then return end
  misuse.raise(
    "`" .. name .. "` is declared with `:`, but the gate passes no `self`",
    "declare the module's functions with `.` in place of `:`, or wrap each in a function that passes its `self`"
  )
end

function Rules:check_receivers(state)
  for _, name in ipairs(FUNCTIONS_OF_STATE) do self:check_receiver(name, state) end
end

return Rules
