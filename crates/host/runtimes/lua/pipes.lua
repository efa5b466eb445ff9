-- Writes the host's lines to the gate, and keeps the game away from the two pipes.

local json = require("json")

local pipes = {}

local warned = {}

function pipes.send(reply)
  io.stdout:write("\n@pargate ", json.encode(reply), "\n")
  io.stdout:flush()
end

--- Has the gate show a warning, once in a run.
function pipes.warn(text)
  if not warned[text] then io.stdout:write("\n@pargate-warning ", text, "\n") end
  warned[text] = true
end

--- Gives the game an empty stdin, and sends what it prints to stderr.
function pipes.hide_from_game()
  local empty = io.open("/dev/null") or assert(io.open("NUL"))
  io.input(empty)
  io.output(io.stderr)
  _G.io.stdin = empty
  _G.io.stdout = io.stderr
  function _G.print(...)
    local texts = { ... }
    for index = 1, select("#", ...) do texts[index] = tostring(texts[index]) end
    io.stderr:write(table.concat(texts, "\t") .. "\n")
  end
end

--- Discards what the game writes to files from now on, so that it overwrites no saved score.
function pipes.discard_saves()
  local open = io.open
  local null_device = string.sub(package.config, 1, 1) == "/" and "/dev/null" or "NUL"
  function _G.io.open(path, mode)
    return open(string.find(mode or "r", "^[wa]") and null_device or path, mode)
  end
end

return pipes
