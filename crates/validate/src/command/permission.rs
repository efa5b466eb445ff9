//! The flag that lets a command run a game's code.

use clap::Args;

#[derive(Debug, Args)]
pub(super) struct Permission {
    /// Run the game's own code, which `rules` or `rules-command` in pargate.toml names
    #[arg(long)]
    pub allow_run: bool,
}
