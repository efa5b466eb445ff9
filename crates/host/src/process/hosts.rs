//! The hosts in `runtimes/`, which this binary carries.

use pargate_levels::config::rules::RulesLanguage;

/// The scripts that load a rules module in one language, and the program that runs them.
pub(super) struct Host {
    pub runtime: &'static str,
    /// The advice to give if the runtime cannot be run.
    pub if_missing: &'static str,
    /// The name and the source of each script, starting with the one to run.
    pub files: &'static [(&'static str, &'static str)],
}

impl Host {
    pub fn of(language: RulesLanguage) -> &'static Self {
        match language {
            RulesLanguage::JavaScript => &NODE,
            RulesLanguage::Python => &PYTHON,
            RulesLanguage::Lua => &LUA,
            RulesLanguage::GdScript => &GODOT,
        }
    }
}

macro_rules! embed {
    ($folder:literal: $($name:literal),+ $(,)?) => {
        &[$(($name, include_str!(concat!("../../runtimes/", $folder, "/", $name)))),+]
    };
}

const NODE: Host = Host {
    runtime: "node",
    if_missing: "install Node.js 20 or later, or name another `runtime` in pargate.toml",
    files: embed!("node":
        "host.mjs", "audit-key.mjs", "browser.mjs", "clone.mjs", "copy.mjs", "default-key.mjs", "describe.mjs",
        "errors.mjs", "hooks.mjs", "imports.mjs", "level.mjs", "load.mjs", "misuse.mjs", "moves-player.mjs",
        "observer.mjs", "pipes.mjs", "placeholders.mjs", "reply.mjs", "requests.mjs", "rules.mjs", "scripts.mjs",
        "setup.mjs", "spy.mjs", "step-player.mjs", "stubs.mjs", "timers.mjs", "answers.mjs", "replayed-uses.mjs",
        "stopwatch.mjs", "tokens.mjs",
    ),
};

const PYTHON: Host = Host {
    runtime: if cfg!(windows) { "python" } else { "python3" },
    if_missing: "install Python 3.9 or later, or name another `runtime` in pargate.toml",
    files: embed!("python":
        "pargate_host.py", "pargate_inspect.py", "pargate_level.py", "pargate_misuse.py", "pargate_moves.py",
        "pargate_observer.py", "pargate_rules.py", "pargate_steps.py", "pargate_stubs.py", "pargate_uses.py",
        "pargate_copy.py", "pargate_keys.py", "pargate_stopwatch.py",
    ),
};

const LUA: Host = Host {
    runtime: "lua",
    if_missing: "install Lua 5.1 or later, or name another `runtime` in pargate.toml, such as [\"luajit\"]",
    files: embed!("lua":
        "host.lua", "audit_key.lua", "constants.lua", "copy.lua", "default_key.lua", "describe.lua", "errors.lua",
        "json.lua", "level.lua", "library.lua", "loader.lua", "misuse.lua", "moves_player.lua", "observer.lua",
        "ordered_pairs.lua", "pipes.lua", "poison.lua", "reply.lua", "rewrite.lua", "rules.lua", "serve.lua",
        "server.lua", "step_player.lua", "stub_library.lua", "stubs.lua", "tables.lua", "tokens.lua", "utf8_text.lua",
        "replayed_uses.lua", "stopwatch.lua",
    ),
};

/// Embeds the scripts of the GDScript host, and then under addon/ those that it shares with the Godot addon.
macro_rules! embed_with_addon {
    ($($name:literal),+; $($shared:literal),+) => {
        &[
            $(($name, include_str!(concat!("../../runtimes/godot/", $name)))),+,
            $((concat!("addon/", $shared), include_str!(concat!("../../../../godot/addons/pargate/", $shared)))),+
        ]
    };
}

const GODOT: Host = Host {
    runtime: "godot",
    if_missing: "install Godot 3 or 4, or name its program as the `runtime` in pargate.toml",
    files: embed_with_addon!(
        "host.gd", "guarded_map.gd", "json_form.gd", "level_source.gd", "moves_player.gd", "nodes.gd", "observer.gd",
        "pipes.gd", "position.gd", "replayed_uses.gd", "reply.gd", "server.gd", "step_player.gd", "stopwatch.gd",
        "time_check.gd";
        "compat.gd", "own_rules/copier.gd", "own_rules/default_key.gd", "own_rules/identities.gd",
        "own_rules/objects.gd", "own_rules/parts.gd", "own_rules/rules_module.gd", "own_rules/state_key.gd",
        "own_rules/stepper.gd"
    ),
};
