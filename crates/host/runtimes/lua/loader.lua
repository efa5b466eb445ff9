-- Loads a rules module, and finds the files that it requires.

local constants = require("constants")
local library = require("library")
local misuse = require("misuse")
local rewrite = require("rewrite")
local stubs = require("stubs")
local tables = require("tables")

local gsub, match = string.gsub, string.match

local loader = {}

local function read(path)
  local file = io.open(path, "rb")
  if not file then return nil end
  local text = file:read("*a")
  file:close()
  return text
end

-- Works like `loadfile`, but lets the file's operators handle stubs.
local function load_rewritten(path, ...)
  local chunk, message = loadfile(path, ...)
  local source = chunk and path and read(path)
  local is_bytecode = source and string.byte(source) == 27
  if not source or is_bytecode then return chunk, message end
  source = gsub(source, "^\239\187\191", "")
  source = gsub(source, "^#[^\n]*", "")
  return loadstring(rewrite(source), "@" .. path, ...)
end

-- Lua cuts a long path short in its messages, so a path in the working folder is made relative. The gate sets PWD.
local function relative(path)
  local home = os.getenv("PWD")
  local is_inside = home and string.sub(path, 1, #home) == home
  return is_inside and match(path, "^[/\\](.*)", #home + 1) or path
end

-- Returns a searcher for `require`. It skips the rules module, so that `rules.lua` may require the game's `rules`.
local function file_searcher(package, module_path, load_file)
  return function(name)
    local stem = gsub(name, "%.", "/")
    for template in string.gmatch(package.path, "[^;]+") do
      local path = gsub(gsub(template, "^%./", ""), "%?", function() return stem end)
      if path ~= gsub(module_path, "\\", "/") and read(path) then
        local chunk, message = load_file(path)
        if not chunk then error(message, 0) end
        return function(...)
          local result = chunk(...)
          -- A file that is first required during play has classes too.
          if stubs.usage.is_playing then constants.add(result, path) end
          return result
        end, path
      end
    end
    return nil
  end
end

local function stub_searcher(name)
  local stub = stubs.of_module(name)
  return stub and function() return stub end
end

--- Runs the module with its folder and the working folder on the path, and returns its table.
function loader.load(absolute_path, has_stubs)
  local path = relative(absolute_path)
  local folder, name = match(gsub(path, "\\", "/"), "^(.-)([^/]*)%.[^.]*$")
  local load_file = has_stubs and load_rewritten or loadfile
  local package = _G.package
  local searchers = package.searchers or package.loaders
  package.path = folder .. "?.lua;" .. folder .. "?/init.lua;?.lua;?/init.lua;" .. package.path
  searchers[2] = file_searcher(package, path, load_file)
  -- This searcher comes last, so that it hides no module of the game's.
  table.insert(searchers, function(wanted) return wanted == "pargate" and function() return library end or nil end)
  if has_stubs then
    table.insert(searchers, 1, stub_searcher)
    _G.loadfile = load_file
    function _G.dofile(file) return assert(load_file(file))() end
  end
  _G.arg = { [0] = path }

  local chunk, message = load_file(path)
  if not chunk then error(message, 0) end
  local module = chunk(name)
  if not tables.is_data(module) then
    local cure = "end the file with `return { start = start, ... }`, which lists its rules"
    misuse.raise("a Lua module must return a table, and this one returned " .. misuse.show(module), cure)
  end
  constants.add({ module, _G, package.loaded, stubs.assigned }, "")
  return module
end

return loader
