-- Rewrites a game's source so that a stub is noticed where Lua calls no metamethod. Lines keep their numbers, and code
-- that meets no stub does what it did before. stub_library.lua defines the functions.
--
--   a < b               number(a) < number(b)     Lua 5.1 and LuaJIT refuse to compare a table with a number.
--   a == b              equal(a, b)               A table would be unequal to every number and string, unnoticed.
--   for i = a, b        for i = number(a), ...    Lua refuses a table here.
--   #a                  #sized(a)                 Lua 5.1 and LuaJIT ignore a table's `__len`.
--   x, y = f()          x, y = spread(f())        A stub cannot see how many values its caller wants.
--
-- Only operands have to be found, so statements are not parsed. Their names are read as operands, which does no harm.

local tokenize = require("tokens")

local function set_of(words)
  local set = {}
  for word in string.gmatch(words, "%S+") do set[word] = true end
  return set
end

local OPERATORS = "pargate_operators"
--- The functions are reached through a string, since that works in any environment. They are looked up only once,
--- because a game's own `__index` for strings may have comparisons.
local PROLOGUE = "local " .. OPERATORS .. ' = ("").' .. OPERATORS .. ";"

local UNARY = set_of("not - # ~")
local TIGHTER_THAN_COMPARISON = set_of("+ - * / // % ^ .. & | ~ << >>")
local ORDERINGS = set_of("< <= > >=")
local EQUALITIES = { ["=="] = "equal", ["~="] = "unequal" }
local CLOSERS = { ["("] = ")", ["["] = "]", ["{"] = "}" }
local ATTRIBUTES = set_of("const close")
local IGNORES_LEN = #setmetatable({}, { __len = function() return 1 end }) == 0

--- Reads `tokens` from the index `at`. Each `read_` method that returns false has met something else, or a function.
local Reader = {}
Reader.__index = Reader

function Reader:kind(offset)
  local token = self.tokens[self.at + (offset or 0)]
  return token and token.kind
end

function Reader:advance(count)
  self.at = self.at + (count or 1)
end

--- Makes the tokens from `first` to `last` the arguments of a call.
function Reader:wrap(name, first, last)
  local opening = self.tokens[first]
  local closing = self.tokens[last]
  local is_constant = first == last and opening.kind ~= "name" and opening.text ~= "..."
  if is_constant then return end
  opening.text = " " .. OPERATORS .. "." .. name .. "(" .. opening.text
  closing.text = closing.text .. ")"
  -- A parenthesis after an operand starts the next statement, and must not become a call of this one's result.
  local following = self.tokens[last + 1]
  if following.kind == "(" then following.space = " ;" .. string.gsub(following.space, "^ ;", "") end
end

function Reader:read_brackets()
  local closer = CLOSERS[self:kind()]
  self:advance()
  self:read_until(closer)
  self:advance()
end

--- Reads a value, with the fields, indexes and calls that follow it.
function Reader:read_value()
  local kind = self:kind()
  if kind == "(" or kind == "{" then
    self:read_brackets()
  elseif kind == "name" or kind == "literal" or kind == "string" then
    self:advance()
  else
    return false
  end
  while kind == "name" or kind == "(" do
    local suffix = self:kind()
    if CLOSERS[suffix] then
      self:read_brackets()
    elseif suffix == "." or suffix == ":" or suffix == "string" then
      self:advance(suffix == "string" and 1 or 2)
    else
      break
    end
  end
  return true
end

--- Reads one side of a comparison.
function Reader:read_operand()
  while true do
    while UNARY[self:kind()] do self:advance() end
    local first = self.at
    local is_measured = self:kind(-1) == "#"
    if not self:read_value() then return false end
    if is_measured and IGNORES_LEN then self:wrap("sized", first, self.at - 1) end
    if not TIGHTER_THAN_COMPARISON[self:kind()] then return true end
    self:advance()
  end
end

--- Reads an operand and any comparisons that follow it.
function Reader:read_comparisons()
  local first = self.at
  if not self:read_operand() then return false end
  while ORDERINGS[self:kind()] or EQUALITIES[self:kind()] do
    local middle = self.at
    local operator = self.tokens[middle]
    if operator.kind == "<" and ATTRIBUTES[self.tokens[middle + 1].text] and self:kind(2) == ">" then
      self:advance(3)
      return true
    end
    self:advance()
    if not self:read_operand() then return false end
    if ORDERINGS[operator.kind] then
      self:wrap("number", first, middle - 1)
      self:wrap("number", middle + 1, self.at - 1)
    else
      operator.text = ","
      self:wrap(EQUALITIES[operator.kind], first, self.at - 1)
    end
  end
  return true
end

function Reader:read_until(closer)
  local is_in_loop_limits = false
  -- This is the index after the last operand that followed a comma, where an `=` would assign to several variables.
  local list_end
  while self:kind() ~= closer do
    local first = self.at
    local kind = self:kind()
    local follows_comma = self:kind(-1) == ","
    local is_spread = self:kind(-1) == "=" and list_end == first - 1
    if kind == "for" and self:kind(2) == "=" then
      is_in_loop_limits = true
      self:advance(3)
    elseif self:read_comparisons() then
      if is_in_loop_limits then
        self:wrap("number", first, self.at - 1)
      elseif is_spread and self:kind(-1) == ")" then
        self:wrap("spread", first, self.at - 1)
      end
      if follows_comma then list_end = self.at end
    elseif self.at == first then
      if kind == "do" or kind == "function" then is_in_loop_limits = false end
      self:advance()
    end
  end
end

--- `source` must be valid Lua.
return function(source)
  local tokens = tokenize(source)
  setmetatable({ tokens = tokens, at = 1 }, Reader):read_until("eof")
  local texts = {}
  for index, token in ipairs(tokens) do texts[index] = token.space .. token.text end
  return PROLOGUE .. table.concat(texts)
end
