-- Makes UTF-8 out of Lua's strings, which may hold any bytes.

local char, floor = string.char, math.floor

local utf8_text = {}

-- These match the characters of more than one byte, without overlong forms and surrogates.
local SEQUENCES = {
  "^[\194-\223][\128-\191]",
  "^\224[\160-\191][\128-\191]",
  "^[\225-\236\238\239][\128-\191][\128-\191]",
  "^\237[\128-\159][\128-\191]",
  "^\240[\144-\191][\128-\191][\128-\191]",
  "^[\241-\243][\128-\191][\128-\191][\128-\191]",
  "^\244[\128-\143][\128-\191][\128-\191]",
}

--- Returns the bytes of a code point.
function utf8_text.encode(code)
  if code < 0x80 then return char(code) end
  local tail = ""
  -- The first byte has room for a number below this, which halves with each byte that follows it.
  local room = 0x40
  repeat
    tail = char(0x80 + code % 0x40) .. tail
    code = floor(code / 0x40)
    room = floor(room / 2)
  until code < room
  return char(0x100 - 2 * room + code) .. tail
end

local function repair_sequence(bytes)
  local valid = ""
  for _, pattern in ipairs(SEQUENCES) do valid = string.match(bytes, pattern) or valid end
  local rest = string.gsub(string.sub(bytes, #valid + 1), ".", function(stray)
    return utf8_text.encode(string.byte(stray))
  end)
  return valid .. rest
end

--- Returns the text with each byte that is no part of a UTF-8 character read as Latin-1.
function utf8_text.repair(text)
  if not string.find(text, "[\128-\255]") then return text end
  return (string.gsub(text, "[\128-\255][\128-\191]*", repair_sequence))
end

return utf8_text
