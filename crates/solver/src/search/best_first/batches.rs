//! Chooses the states to expand together, and tells the game which states will follow them.

use super::BestFirst;
use crate::game::error::GameError;
use crate::game::rules::Game;
use crate::search::cross_check::CrossCheck;
use crate::search::lookahead::Twin;
use crate::search::mode::Extent;
use crate::search::open_list::{OpenEntry, Priority};
use crate::search::registry::Successors;

/// Under a heuristic, the size of a batch is at most the number of states expanded so far divided by this.
const EXPANSIONS_PER_GUIDED_STATE: u64 = 32;
/// Without one, this is the divisor, which keeps the ticks short for a game that is too slow to get far.
const EXPANSIONS_PER_UNGUIDED_STATE: u64 = 2;
/// That divisor never makes a batch smaller than this.
const MIN_UNGUIDED_BATCH: u64 = 64;
/// The announced states have at most about this many moves for each known position, since a game that works ahead has
/// to hold those moves.
const ANNOUNCED_MOVES_PER_POSITION: u64 = 2;

impl<G: Game> BestFirst<G> {
    pub(super) fn expand_batch(&mut self, priority: Priority) -> Result<(), GameError> {
        if self.announced.is_empty() && priority.heuristic == Some(0) && self.game.batch_size() > 1 {
            self.announce();
        }
        let (entries, states, paid) = self.next_batch(priority);
        let locate_error =
            |(index, error): (usize, GameError)| error.after(&self.registry.names_to(entries[index].edge));
        let expansions = self.game.expand(&states, &paid).map_err(locate_error)?;
        assert_eq!(expansions.len(), entries.len(), "`Game::expand` answers for every state");
        for (&entry, state) in entries.iter().zip(states).filter(|(entry, _)| entry.is_twin) {
            self.twins.offer(Twin::new(entry, state));
        }
        let may_omit = self.game.may_omit();
        let mut keys = std::mem::take(&mut self.keys);
        for ((entry, expansion), paid) in entries.into_iter().zip(expansions).zip(paid) {
            keys.load(&self.game, expansion.moves.iter().map(|legal_move| &legal_move.next));
            self.process_expansion(entry, expansion, &keys, may_omit && paid.is_some())?;
        }
        self.keys = keys;
        Ok(())
    }

    /// Announces the states of the open list's first priority, whose heuristic must be 0.
    ///
    /// **Why they will be expanded in this order:** every move makes a path worse, so whatever follows these states has
    /// a later priority than they have. For the same reason, none of them can become a twin while the others are
    /// expanded.
    fn announce(&mut self) {
        let moves = (ANNOUNCED_MOVES_PER_POSITION * self.registry.len() as u64).max(self.game.batch_size() as u64);
        let count = self.within_audit_budget(moves / self.moves_per_state()).max(1) as usize;
        let may_omit = self.game.may_omit();
        for (entry, _) in self.open_list.first_states().take(count) {
            let paid = self.paid(entry);
            // It is too late now for the cross-check to want all of this position's moves.
            if may_omit && paid.is_some() && self.registry.node(entry.id).successors == Successors::Unexpanded {
                self.registry.update(entry.id, |node| node.successors = Successors::Unknown);
            }
            self.announced.push_back(paid);
        }
        let states = self.open_list.first_states().map(|(_, state)| state);
        self.game.announce(&mut states.zip(self.announced.iter().copied()));
    }

    /// Lowers a number of states to as many as an audit's budget is likely to allow.
    fn within_audit_budget(&self, states: u64) -> u64 {
        let affordable = |(_, budget): (_, u64)| (budget - self.moves_seen).div_ceil(self.moves_per_state());
        self.mode.audit().map_or(states, |audit| states.min(affordable(audit)))
    }

    fn batch_size(&self, priority: Priority) -> usize {
        let limit = if priority.heuristic > Some(0) {
            // A good heuristic leads straight to the win without expanding most tied states, so a large batch would
            // waste work.
            self.expanded / EXPANSIONS_PER_GUIDED_STATE
        } else {
            (self.expanded / EXPANSIONS_PER_UNGUIDED_STATE).max(MIN_UNGUIDED_BATCH)
        };
        let size = self.within_audit_budget(self.game.batch_size() as u64 / self.moves_per_state());
        size.min(limit).max(1) as usize
    }

    /// Takes a batch of states that tie with `priority` off the open list, each with its [`paid`](Self::paid) value.
    ///
    /// **Why nothing is lost:** tied states may be expanded in any order. A win that one of them reaches still counts
    /// only when it is first on the open list.
    fn next_batch(&mut self, priority: Priority) -> (Vec<OpenEntry>, Vec<G::State>, Vec<Option<u32>>) {
        let size = self.batch_size(priority);
        let mut entries = Vec::new();
        let mut states = Vec::new();
        let mut paid = Vec::new();
        while entries.len() < size
            && let Some((mut entry, state)) = self.open_list.pop(priority)
        {
            let announced_paid = self.announced.pop_front();
            // Every move makes a path worse, so no win that follows such a state can match the first one.
            let is_too_costly = self.win_that_ends_search().is_some_and(|win| entry.path_cost >= win.entry.path_cost);
            if is_too_costly || self.win.is_some() && self.registry.node(entry.id).is_won {
                continue;
            }
            if !entry.is_twin && self.is_superseded(entry) {
                entry.is_twin = true;
                if !self.wants_twin(entry.id) {
                    if self.cross_check.is_some() {
                        self.twins.offer(Twin::new(entry, state));
                    }
                    continue;
                }
            }
            entries.push(entry);
            states.push(state);
            paid.push(announced_paid.unwrap_or_else(|| self.paid(entry)));
        }
        (entries, states, paid)
    }

    /// Returns whether a better path to the position was found while this state waited, which makes it a twin.
    fn is_superseded(&self, entry: OpenEntry) -> bool {
        entry.path_cost > self.registry.node(entry.id).path_cost
    }

    /// Returns the state's `paid` value for [`Game::expand`]. `Some` allows the game to omit moves.
    ///
    /// **Why nothing is lost:** the game omits a move only if it has returned another move to the same key. The search
    /// has processed that other move, because it did not come from a twin. Its path had no free move and cost no more.
    /// The omitted move would therefore not have given a better path, and [`relax`](Self::relax) would have dropped it.
    /// A search with a wider extent needs such moves too, and allows no omission.
    fn paid(&self, entry: OpenEntry) -> Option<u32> {
        let is_checked =
            self.cross_check.is_some() && CrossCheck::needs_all_moves(&self.registry, entry, self.moves_seen);
        let may_omit = self.extent == Extent::OneSolution && entry.path_cost.free_moves == 0 && !is_checked;
        (may_omit && !self.is_superseded(entry)).then_some(entry.path_cost.cost)
    }
}
