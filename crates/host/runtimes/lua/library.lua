-- This is what a rules module gets from `require("pargate")`.

local default_key = require("default_key")

local library = {}

local REFUSAL = { subject = "`pargate.key` cannot show", cure = "give it only the data that affects play" }

--- Returns a key made of these values, which may be tables. Lua has no function of its own that serializes a table.
function library.key(...)
  return default_key.of({ ... }, false, REFUSAL)
end

return library
