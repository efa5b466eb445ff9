//! Tests of Lua's stubs, in the uses that have no metamethod in some version of Lua.

use super::{assert_fails, assert_passes, config, game};
use crate::game::Game;

fn stubbed(code: &str) -> Game {
    game(code).with("pargate.toml", config("rules = 'rules.lua'\nstubs = ['love', 'lib.anim8']"))
}

#[test]
#[ignore = "it needs Lua"]
fn drawing_code_runs() {
    let game = stubbed(
        r#"require("main")
           love.load()
           function rules.step(state) love.keypressed(state) love.draw() end"#,
    );
    let main = r#"local anim8 = require("lib/anim8")
        local lg = love.graphics
        local function area(width, height) return width * height end
        function love.load()
          images = { lg.newImage("a.png"), anim8.newGrid(1) }
          table.insert(images, require("love.image").newImageData(1, 1))
          assert(#images == 3 and not ({ [images[1]] = true })[lg.newImage("b.png")])
          for line in love.filesystem.lines("best.txt") do best = tonumber(line:match("%d+")) end
          for _, name in ipairs(love.filesystem.getDirectoryItems("")) do lg.print(name) end
          for _, pad in pairs(love.joystick.getJoysticks()) do lg.print(pad) end
        end
        function love.keypressed(state) state.n = state.n + 1 end
        function love.draw()
          local red, green, blue, alpha = lg.getColor()
          local width = lg.getWidth()
          lg.print(red + green - blue * -alpha, area(lg.getDimensions()), math.floor(width), math.max(1, 2, 3, width))
          lg.print(("%d %5.1f %s"):format(width, width / 7, width) .. width, string.format("%d", width / 7))
          lg.print(table.concat({ 1, width }), ("-"):rep(width), #lg.getStats(), math.random(width))
          if width > 100 and 5 <= width or width == 3 then lg.clear() end
          for x = 0, width, 32 do lg.line(x) end
        end"#;
    assert_passes(&game.with("main.lua", main));
}

#[test]
#[ignore = "it needs Lua"]
fn states_that_differ_only_in_an_image_have_different_keys() {
    assert_passes(&stubbed(
        "local images, after = {}, {}
         for n = 0, 3 do images[n] = love.graphics.newImage(n .. '.png') end
         for n = 0, 2 do after[images[n]] = images[n + 1] end
         function rules.start() return { image = images[0] } end
         function rules.step(state) state.image = after[state.image] end
         function rules.won(state) return not after[state.image] end",
    ));
}

#[test]
#[ignore = "it needs Lua"]
fn a_love_game_gets_a_warning_in_a_lua_whose_numbers_differ() {
    let output = stubbed("print(4 / 2)").validate("--allow-run");
    let warnings = output.stderr.matches("warning: LÖVE runs on LuaJIT").count();
    assert_eq!((output.code, warnings), (0, usize::from(output.stderr.contains("rules: 2.0"))), "{output}");
}

#[test]
#[ignore = "it needs Lua"]
fn a_stub_that_decides_play_is_named() {
    let conditions = [
        "love.answer() > 2",
        "2 <= love.answer()",
        "love.answer() == 'Linux'",
        "not (4 ~= love.answer())",
        "love.answer() == love.answer()",
        "#love.answer() > 0",
        "math.min(2, love.answer()) < 2",
        "tonumber(love.answer()) > 2",
        "#string.format('%d', love.answer()) == 4",
        "(function() for _ = 2, love.answer() do return true end end)()",
        "(function() for _ in love.answer() do return true end end)()",
    ];
    for condition in conditions {
        let code = format!("function rules.step(state) state.n = {condition} and 3 or state.n + 1 end");
        assert_fails(&stubbed(&code), &["depends on the value of the stub `love.answer()`"]);
    }
}

#[test]
#[ignore = "it needs Lua"]
fn an_error_among_stubs_names_the_line_of_the_game() {
    let endless = stubbed("while love.window.isOpen() do end");
    assert_fails(&endless, &["a loop that never ends", "`love.window"]);
    assert_fails(&stubbed("\n\nlocal _ = math.floor({})"), &["bad argument #1", "rules.lua:7"]);
    assert_fails(&stubbed("local _ = 1 --[[\n]] < {}"), &["attempt to compare", "rules.lua:6"]);
}

#[test]
#[ignore = "it needs Lua"]
fn code_that_meets_no_stub_does_what_it_did_before() {
    let checks = r#"
        local function two() return 1, 2 end
        local function none() end
        local function first_is_one(...) return ... == 1, 0 < ... end
        local t = { 5, n = 1, m = two(), two() }
        local a, b = two()
        local text = "a == b" .. 'it\'s < "' .. [==[ ]] < ]==] -- c == d
        local Equal = { __eq = function() return true end, __lt = function() return true end }
        local x, y = setmetatable({}, Equal), setmetatable({}, Equal)
        assert(#t == 3 and a + b == 3 and #text == 20 and x == y and x < y and not (x ~= y))
        assert(a < b == true and a == b == false and not a == false and -a ^ 2 < 0 and 1e-1 < a and a .. b == "12")
        assert(none() == nil and nil == none() and two() == 1 and 1 == two() and first_is_one(1, 2))
        assert(("x"):rep(2) == "xx" and type { a == 1 } == "table" and type "" ~= "table" and t[#t - 2] > #"four")
        assert(a ~= function() return a < b end and (function() return(a)<b end)() and a--[[ == ]]<b)
        for i = two(), a < b and 2 or 0 do a = a + i end
        assert(a == 4 and select('#', string.byte("abcd", 1, -1)) == 4 and tonumber("z", 36) == 35)
    "#;
    let newer =
        "local a <const>, b <close> = 6, nil; goto done; ::done:: assert(a // 4 == 1 and a ~ 2 == 4 and 1 << 2 < a)";
    let game = stubbed("require('checks') if _VERSION == 'Lua 5.4' then dofile('newer.lua') end");
    assert_passes(&game.with("checks.lua", format!("#!/usr/bin/lua\n{checks}")).with("newer.lua", newer));
}

#[test]
#[ignore = "it needs Lua"]
fn rewritten_code_means_what_it_did() {
    assert_passes(&stubbed(
        r#"getmetatable("").__index = function(text, at)
             if type(at) == "number" then return string.sub(text, at, at) end
             return string[at]
           end
           function rules.step(state)
             state.is_late = state.n == 2
             (state.on_move or tostring)(state)
             if ("up")[1] == "u" then state.n = state.n + 1 end
           end"#,
    ));
}

#[test]
#[ignore = "it needs Lua"]
fn a_game_with_stubs_does_not_overwrite_its_saved_scores() {
    let game = stubbed(
        r#"function rules.step(state)
             state.n = state.n + 1
             local file = io.open("best", "w")
             file:write("9")
             file:close()
           end"#,
    );
    let game = game.with("best", "1");
    assert_passes(&game);
    assert_eq!(game.read("best"), "1");
}

#[test]
#[ignore = "it needs Lua"]
fn a_state_may_inherit_all_its_fields() {
    assert_passes(&game(
        "local Game = { __index = { n = 0 } } function rules.start() return setmetatable({}, Game) end",
    ));
}
