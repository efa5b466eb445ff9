//! What a game asks of its host besides moves, and what the host has said about them.

use std::time::Duration;

use crate::protocol::Reply;
use crate::sync::lock;
use crate::usage::Usage;

/// No request is timed until the level has run for this long, so that a short one pays nothing for it.
const TIMING_DELAY: Duration = Duration::from_millis(100);
/// After that, one request in this many is timed.
const REQUESTS_PER_TIMING: u64 = 8;

#[derive(Default)]
pub(super) struct Notes {
    /// Whether the rules are a module, whose host understands more than the protocol.
    pub has_built_in_host: bool,
    /// Whether each reply must name the mechanics of its moves.
    pub needs_uses: bool,
    /// Whether the host compares each state's key with the key that an audit would use.
    pub compares_keys: bool,
    /// Whether the keys have been compared, and both kinds have distinguished exactly the same states.
    pub is_key_exact: bool,
    /// Whether the program has shown that it omits repeats.
    pub omits_repeats: bool,
    /// What the host has seen that would explain why the level has no solution.
    pub advice: Option<String>,
    has_local_keys: bool,
    late_requests: u64,
}

impl Notes {
    pub fn new(has_built_in_host: bool, needs_uses: bool) -> Self {
        Self { has_built_in_host, needs_uses, ..Self::default() }
    }

    /// Returns whether several processes can share the search. One process has to see all the keys to compare them.
    pub fn allows_helpers(&self) -> bool {
        !self.compares_keys && !self.has_local_keys
    }

    pub fn times_next_request(&mut self, usage: &Usage) -> bool {
        let is_late = self.has_built_in_host && usage.clock.elapsed() >= TIMING_DELAY;
        self.late_requests += u64::from(is_late);
        is_late && self.late_requests % REQUESTS_PER_TIMING == 1
    }

    /// Fails if the reply lacks the mechanics that were asked for, since every solution would then seem to be a bypass.
    pub fn check_uses(&self, reply: &Reply) -> Result<(), &'static str> {
        let is_missing = self.needs_uses && reply.uses.is_none() && reply.keys.len() > 0;
        if is_missing { Err("it must have `uses`, since `play` asked for that") } else { Ok(()) }
    }

    /// Reads the reply to an `expand` request.
    pub fn read(&mut self, reply: &mut Reply, usage: &Usage) -> Result<(), &'static str> {
        if self.compares_keys && !reply.exact {
            self.compares_keys = false;
            self.is_key_exact = false;
        }
        self.omits_repeats |= !reply.omitted.is_empty();
        self.has_local_keys |= reply.local;
        self.advice = reply.advice.take().or(self.advice.take());
        if let Some(seconds) = reply.seconds {
            lock(&usage.time_split).add(seconds);
        }
        self.check_uses(reply)
    }
}
