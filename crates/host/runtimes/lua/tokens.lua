-- Splits valid Lua source into tokens, for rewrite.lua.

local find, match, sub = string.find, string.match, string.sub

local KINDS = { ["nil"] = "literal", ["true"] = "literal", ["false"] = "literal" }
local KEYWORDS = "and break do else elseif end for function if in local not or repeat return then until while"
for keyword in string.gmatch(KEYWORDS, "%S+") do KINDS[keyword] = keyword end
local PAIRS = {}
for symbol in string.gmatch("== ~= <= >= << >> // .. ::", "%S+") do PAIRS[symbol] = true end

-- Returns the position of the end of the long bracket that opens at `first`, if one does.
local function long_bracket_end(source, first)
  local level = match(source, "^%[(=*)%[", first)
  return level and select(2, find(source, "]" .. level .. "]", first + #level + 2, true))
end

local function quoted_end(source, first)
  local stops = "[\\" .. sub(source, first, first) .. "]"
  local at = find(source, stops, first + 1)
  while sub(source, at, at) == "\\" do at = find(source, stops, at + 2) end
  return at
end

-- Returns the kind of the token that starts at `first`, and the position of its end.
local function read_token(source, first)
  local word = match(source, "^[%a_\128-\255][%w_\128-\255]*", first)
  if word then return KINDS[word] or "name", first + #word - 1 end
  -- The sign of an exponent is read as an operator, which does not change where the expression ends.
  local literal = match(source, "^%.?%d[%w_.]*", first) or match(source, "^%.%.%.", first)
  if literal then return "literal", first + #literal - 1 end
  local pair = sub(source, first, first + 1)
  if pair == "--" then
    return "comment", long_bracket_end(source, first + 2) or select(2, find(source, "^[^\r\n]*", first))
  end
  if PAIRS[pair] then return pair, first + 1 end
  local last = find(source, "^['\"]", first) and quoted_end(source, first) or long_bracket_end(source, first)
  if last then return "string", last end
  return sub(source, first, first), first
end

--- Returns a list of tokens. Each has its `text`, the `space` and comments before it, and a `kind`, which is "name",
--- "literal", "string", or the text of a keyword or a symbol. The last has the kind "eof".
return function(source)
  local tokens = {}
  local space_start = 1
  local first = find(source, "%S")
  while first do
    local kind, last = read_token(source, first)
    if kind ~= "comment" then
      local space = sub(source, space_start, first - 1)
      tokens[#tokens + 1] = { kind = kind, space = space, text = sub(source, first, last) }
      space_start = last + 1
    end
    first = find(source, "%S", last + 1)
  end
  tokens[#tokens + 1] = { kind = "eof", space = sub(source, space_start), text = "" }
  return tokens
end
