//! The styles of search that take turns. Each solves levels that the others do not.

use super::features::Penalty;
use super::menu::Weighing;
use super::planner::Sourcing;
use super::search::Temper;
use crate::sokoban::way::Way::{self, Pull, Push};

#[derive(Clone, Copy)]
pub(super) struct Style {
    pub way: Way,
    pub method: Method,
    pub temper: Temper,
    /// Whether it heads for the best position of the last search from the other end, and not for that end itself.
    pub heads_for_rival: bool,
}

/// How it comes by its [`Guide`](super::features::Guide).
#[derive(Clone, Copy)]
pub(super) enum Method {
    Plan(Sourcing),
    Assignment(Penalty),
}

const STEADY: Temper = Temper { weighing: Weighing::ByAdvice, minds_conflicts: false, bears_detours: true };
const WARY: Temper = Temper { minds_conflicts: true, ..STEADY };
const GREEDY: Temper = Temper { weighing: Weighing::Nothing, ..STEADY };
const ROVING: Temper = Temper { bears_detours: false, ..GREEDY };
const THRIFTY: Temper = Temper { weighing: Weighing::BySteps, ..STEADY };

const FARTHEST: Method = Method::Plan(Sourcing { farthest: 0, is_reusable: false });
const FAR: Method = Method::Plan(Sourcing { farthest: 20, is_reusable: false });
const FAR_HALF: Method = Method::Plan(Sourcing { farthest: 50, is_reusable: false });
const REUSED: Method = Method::Plan(Sourcing { farthest: 50, is_reusable: true });
const SETTLING: Method = Method::Assignment(Penalty(1));
const NEARING: Method = Method::Assignment(Penalty(0));

pub(super) const STYLES: [Style; 10] = [
    Style { way: Push, method: FARTHEST, temper: STEADY, heads_for_rival: false },
    Style { way: Pull, method: FAR, temper: GREEDY, heads_for_rival: true },
    Style { way: Push, method: FAR_HALF, temper: GREEDY, heads_for_rival: true },
    Style { way: Pull, method: SETTLING, temper: STEADY, heads_for_rival: false },
    Style { way: Push, method: REUSED, temper: WARY, heads_for_rival: false },
    Style { way: Push, method: FAR, temper: ROVING, heads_for_rival: false },
    Style { way: Push, method: SETTLING, temper: STEADY, heads_for_rival: false },
    Style { way: Pull, method: REUSED, temper: STEADY, heads_for_rival: true },
    Style { way: Push, method: FAR, temper: STEADY, heads_for_rival: true },
    Style { way: Push, method: NEARING, temper: THRIFTY, heads_for_rival: false },
];
