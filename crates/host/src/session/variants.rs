//! Plays a level again in processes that each have a [`Variant`], to see that its verdict rests on no choice of the
//! host's.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use pargate_solver::Algorithm;

use super::Session;
use crate::error::{ModuleError, SessionError};
use crate::process::Variant;
use crate::workers::Workers;

impl Session<'_> {
    /// Fails if the rules play differently around `route` in any variant. `work` is what the search took.
    pub(crate) fn check_variants(&self, route: &[String], algorithm: Algorithm, work: u64) -> Result<(), SessionError> {
        self.check_stubs(route, algorithm, work)?;
        self.check_pairs_order(route, algorithm, work)
    }

    /// Runs `work` in a process with this variant. Returns `None` if the game does not load there.
    pub(super) fn in_variant<T>(
        &self,
        variant: Variant,
        work: impl Fn(&Session) -> Result<T, SessionError>,
    ) -> Result<Option<T>, SessionError> {
        let pool = self.factory.processes;
        let own_workers = &mut *self.workers.borrow_mut();
        let others = &mut own_workers.main().variants;
        let process = match others.remove(&variant) {
            Some(process) => process,
            None => match pool.start(&self.level.rules, variant) {
                Err(ModuleError::Stopped(limit)) => return Err(SessionError::Stopped(limit)),
                started => started.ok(),
            },
        };
        let Some(process) = process else {
            others.insert(variant, None);
            return Ok(None);
        };
        let workers = Rc::new(RefCell::new(Workers::new(pool, &self.level.rules, self.usage, Some(process))));
        let result = work(&Session { workers: Rc::clone(&workers), audited_work: Cell::new(0), ..*self });
        let process = workers.borrow_mut().take_main().expect("the workers were given one");
        process.set_limit_check(None);
        if pool.can_reuse(&process) {
            others.insert(variant, Some(process));
        }
        result.map(Some)
    }
}
