-- Reads and writes JSON.

local utf8_text = require("utf8_text")

local byte, find, format, gsub = string.byte, string.find, string.format, string.gsub
local match, sub, concat = string.match, string.sub, table.concat

local json = {}

--- Takes the place of null, which as nil would leave a hole in a list.
json.null = {}

local UNESCAPED = { b = "\b", f = "\f", n = "\n", r = "\r", t = "\t" }
local WORDS = { ["true"] = true, ["false"] = false, null = json.null }
local QUOTE, COMMA, OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT = byte('",[]{}', 1, -1)
-- This matches a control character, a quote or a backslash. Lua 5.1 cannot have a zero byte in a pattern.
local NEEDS_ESCAPE = "[^ !#-[^-\255%]]"
local MAX_EXACT_INTEGER = 2 ^ 53

local RAW = {}

-- Each `read_` function takes the position where its value starts, and returns the value and the position after it.

local function read_escape(text, at)
  local letter = sub(text, at + 1, at + 1)
  if letter ~= "u" then return UNESCAPED[letter] or letter, at + 2 end
  local high, low = match(text, "^\\u([dD][89abAB]%x%x)\\u([dD][c-fC-F]%x%x)", at)
  if not high then return utf8_text.encode(tonumber(sub(text, at + 2, at + 5), 16)), at + 6 end
  return utf8_text.encode(0x10000 + (tonumber(high, 16) - 0xD800) * 0x400 + tonumber(low, 16) - 0xDC00), at + 12
end

local function read_string(text, at)
  local pieces = {}
  at = at + 1
  while true do
    local stop = find(text, '["\\]', at)
    pieces[#pieces + 1] = sub(text, at, stop - 1)
    if byte(text, stop) == QUOTE then return concat(pieces), stop + 1 end
    pieces[#pieces + 1], at = read_escape(text, stop)
  end
end

local function skip_space(text, at)
  return find(text, "[^ \t\r\n]", at)
end

local function read_value(text, at)
  local first = byte(text, at)
  if first == QUOTE then return read_string(text, at) end
  if first ~= OPEN_LIST and first ~= OPEN_OBJECT then
    local word, after = match(text, "^([%w.+-]+)()", at)
    return tonumber(word) or WORDS[word], after
  end
  local container = {}
  local closer = first == OPEN_LIST and CLOSE_LIST or CLOSE_OBJECT
  local count = 0
  at = skip_space(text, at + 1)
  while byte(text, at) ~= closer do
    count = count + 1
    local key = count
    if first == OPEN_OBJECT then
      key, at = read_string(text, at)
      at = skip_space(text, skip_space(text, at) + 1)
    end
    container[key], at = read_value(text, at)
    at = skip_space(text, at)
    if byte(text, at) == COMMA then at = skip_space(text, at + 1) end
  end
  return container, at + 1
end

--- Parses JSON that the gate or the host wrote, and that is therefore valid.
function json.decode(text)
  return (read_value(text, skip_space(text, 1)))
end

local function escape(character)
  return format("\\u%04x", byte(character))
end

local function quote_bytes(text)
  return '"' .. (find(text, NEEDS_ESCAPE) and gsub(text, NEEDS_ESCAPE, escape) or text) .. '"'
end

local function encode_number(number)
  if number ~= number or math.abs(number) == math.huge then return "null" end
  if math.type and math.type(number) == "integer" then return format("%d", number) end
  if number % 1 == 0 and math.abs(number) <= MAX_EXACT_INTEGER then return format("%d", number) end
  local short = format("%.14g", number)
  return tonumber(short) == number and short or format("%.17g", number)
end

--- Writes plain data. A table is an object if it has keys but no first item, so an empty one is a list.
function json.encode(value)
  local kind = type(value)
  if kind == "number" then return encode_number(value) end
  if kind == "string" then return quote_bytes(utf8_text.repair(value)) end
  if kind == "boolean" then return tostring(value) end
  if value == json.null then return "null" end
  if value[RAW] then return value[RAW] end
  local parts = {}
  if value[1] ~= nil or next(value) == nil then
    for index = 1, #value do parts[index] = json.encode(value[index]) end
    return "[" .. concat(parts, ",") .. "]"
  end
  for name, part in next, value do parts[#parts + 1] = json.encode(name) .. ":" .. json.encode(part) end
  table.sort(parts)
  return "{" .. concat(parts, ",") .. "}"
end

--- Returns a value that `encode` writes as this text.
function json.raw(text)
  return { [RAW] = text }
end

--- Returns a list of strings that `encode` writes byte for byte. The gate takes keys that are not valid UTF-8.
function json.byte_strings(list)
  local parts = {}
  for index = 1, #list do parts[index] = quote_bytes(list[index]) end
  return json.raw("[" .. concat(parts, ",") .. "]")
end

return json
