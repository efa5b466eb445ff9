-- Makes *stubs*: inert tables that take the place of the globals and the modules that `stubs` names.
--
-- A stub takes any call and any assignment, and each of its fields is another stub. As a number or a string it gives a
-- *poison value*, which lets drawing code run, and is an error in a state or a key. To check that no stub has decided
-- anything else, the gate runs further processes, in which every stub stands for an ordinary number instead.
--
-- Metamethods cover only some uses of a stub. stub_library.lua and rewrite.lua cover the others.

local misuse = require("misuse")
local tables = require("tables")

local find = string.find

-- A stub's fields have its name once that is this long, so that an endless chain of them takes no memory.
local MAX_NAME_LENGTH = 150
local MAX_CONVERTED = 50
-- One call of the game that uses stubs this often is in a loop that waits for one of them to change.
local MAX_USES_IN_CALL = 2000000
-- An assignment to several variables gets this many values from a stub.
local SPREAD_COUNT = 8
local OPERATORS = {
  add = "a + b", sub = "a - b", mul = "a * b", div = "a / b", mod = "a % b", pow = "a ^ b", unm = "-a",
  idiv = "a // b", band = "a & b", bor = "a | b", bxor = "a ~ b", shl = "a << b", shr = "a >> b", bnot = "~a",
}

local stubs = {}

--- Holds each stub's `name`, the `root` that it came from, and its `members`. The results of one function share these.
stubs.records = setmetatable({}, { __mode = "k" })
local records = stubs.records

--- Lists the functions and tables that stubs have kept, such as `love.keypressed`.
stubs.assigned = {}

--- Says what the game has done with its stubs. `value` is the number that they stand for, or nil for poison values.
stubs.usage = { is_playing = false, conversions = 0, last_converted = "", uses_in_call = 0, has_given_nan = false }
local usage = stubs.usage

local roots = {}
local read = {}
local converted = {}
local is_unsent = false
local loaded_count = 0

local Stub = { __metatable = false }
tables.placeholders[Stub] = "the metatable of a stub"

--- Returns the usage for a reply, if it has changed since the last call.
function stubs.take_usage()
  if not is_unsent then return nil end
  is_unsent = false
  return { read = tables.keys(read), converted = converted }
end

local function use(record)
  if usage.is_playing and not read[record.root] then
    read[record.root] = true
    is_unsent = true
  end
  usage.uses_in_call = usage.uses_in_call + 1
  if usage.uses_in_call < MAX_USES_IN_CALL then return end
  usage.uses_in_call = 0
  local cure = "a stub is never false or nil, so have the module replace it, or the function with that loop"
  misuse.raise("the game is in a loop that never ends, which uses the stub `" .. record.name .. "`", cure)
end

--- Records that a stub gives a value, and returns the number that it stands for, or nil.
function stubs.convert(stub)
  local record = records[stub]
  use(record)
  usage.conversions = usage.conversions + 1
  usage.last_converted = record.name
  if not record.is_listed and #converted < MAX_CONVERTED then
    record.is_listed = true
    converted[#converted + 1] = record.name
    is_unsent = true
  end
  return usage.value
end
local convert = stubs.convert

--- Returns a stub as a number, and any other value as it is.
function stubs.as_number(value)
  if not records[value] then return value end
  usage.has_given_nan = true
  return convert(value) or 0 / 0
end
local as_number = stubs.as_number

--- Returns a stub as a string, and any other value as it is.
function stubs.as_text(value)
  if not records[value] then return value end
  return tostring(convert(value) or "<stub " .. records[value].name .. ">")
end

local function stub_of(record)
  local stub = setmetatable({}, Stub)
  records[stub] = record
  tables.placeholders[stub] = record.label
  -- The images that a game loads have one name, and may be all that distinguishes two of its tiles.
  if not usage.is_playing then
    loaded_count = loaded_count + 1
    tables.serials[stub] = loaded_count
  end
  return stub
end

local function new_stub(name, root)
  local label = "the stub `" .. name .. "`"
  return stub_of({ name = name, label = label, root = root, members = {}, is_from_call = find(name, "(", 1, true) })
end

local function member(stub, suffix)
  local record = records[stub]
  use(record)
  if not record.members[suffix] then
    local name = record.name .. suffix
    record.members[suffix] = #name > MAX_NAME_LENGTH and stub or new_stub(name, record.root)
  end
  return record.members[suffix]
end

--- Returns a stub and several more, for a caller that expects a number of values.
function stubs.spread(stub)
  local values = { stub }
  for index = 2, SPREAD_COUNT do values[index] = member(stub, "[" .. index .. "]") end
  return unpack(values)
end

-- As a collection, a stub is empty where it gives poison values, and otherwise has one item.
local function next_item(stub, previous)
  if previous ~= nil or not convert(stub) then return nil end
  return 1, member(stub, "[]")
end

function Stub.__pairs(stub)
  return next_item, stub, nil
end
stubs.items = Stub.__pairs

function Stub.__index(stub, key)
  return member(stub, type(key) == "string" and "." .. key or "[]")
end

-- A stub forgets a plain value that is assigned to it, because any of its methods might have changed that since. It
-- keeps a function or a table, but only if no call gave the stub, since the results of calls share their fields.
function Stub.__newindex(stub, key, value)
  local record = records[stub]
  use(record)
  local is_kept = type(value) == "function" or tables.is_data(value)
  if not is_kept or type(key) ~= "string" or record.is_from_call then return end
  record.members["." .. key] = value
  if not usage.is_playing then table.insert(stubs.assigned, value) end
end

function Stub.__call(stub, ...)
  -- Two calls may give different things, such as two images that the game uses as keys.
  local result = stub_of(records[member(stub, "()")])
  local first, previous = ...
  -- These are the arguments that `for line in love.filesystem.lines(name)` gives its iterator.
  if select("#", ...) == 2 and first == nil and (previous == nil or records[previous] == records[result]) then
    if next_item(stub, previous) then return stubs.spread(result) end
    return nil
  end
  -- Any other call gives one value, since a further one could fill a parameter that the game meant to leave out.
  local name = records[stub].name
  local ending = string.sub(name, -10)
  if ending == "Dimensions" or find(ending, "Position$") then return result, member(result, "[2]") end
  return result
end

function Stub.__len(stub)
  return convert(stub) or 0
end

function Stub.__concat(one, other)
  return stubs.as_text(one) .. stubs.as_text(other)
end

function Stub.__lt(one, other)
  return as_number(one) < as_number(other)
end

function Stub.__le(one, other)
  return as_number(one) <= as_number(other)
end

Stub.__tostring = stubs.as_text

local function add_operators()
  for name, expression in next, OPERATORS do
    -- Older versions of Lua cannot compile the operators that they lack.
    local operate = loadstring("local a, b = ... return " .. expression, "=pargate/stubs")
    Stub["__" .. name] = operate and function(one, other)
      one = as_number(one)
      other = as_number(other)
      if usage.value then return operate(one, other) end
      return 0 / 0
    end
  end
end

--- Returns the stub for a name that is required, if `stubs` has that name or a module that it is in.
function stubs.of_module(name)
  local stub
  local prefix
  for step in string.gmatch(name, "[^./]+") do
    prefix = prefix and prefix .. "." .. step or step
    stub = roots[prefix] or stub and stub[step]
  end
  return stub
end

--- Makes a stub for each name, as a module and as a global. They stand for `value` if there is one.
function stubs.install(names, value)
  usage.value = value
  add_operators()
  local loaded_modules = _G.package.loaded
  for _, name in ipairs(names) do
    local stub = new_stub(name, name)
    roots[string.gsub(name, "/", ".")] = stub
    loaded_modules[name] = stub
    if find(name, "^[%a_][%w_]*$") then _G[name] = stub end
  end
end

return stubs
