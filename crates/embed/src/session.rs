//! Answers requests.

use std::error::Error;

use pargate_solver::{BoardError, DEFAULT_BUDGET, HINT_BUDGET, Hinter, Metric, Options, Tables, json};
use serde_json::{json, to_string};

use crate::request::{Op, Request};

/// For `solve` and `trace`: about 3 seconds and 100 MB, which a game or a tab can spare.
const BUDGET: u64 = 5_000_000;
/// More work than this may not fit in a 32-bit address space.
const MAX_BUDGET: u64 = if usize::BITS < 64 { DEFAULT_BUDGET / 2 } else { 1 << 50 };

#[derive(Default)]
pub(crate) struct Session {
    tables: Tables,
    /// With the settings that it was made for.
    hinter: Option<(Metric, u64, Hinter)>,
}

impl Session {
    pub fn answer(&mut self, request: &[u8]) -> String {
        self.try_answer(request).unwrap_or_else(|error| {
            let message = error.to_string();
            match error.downcast_ref::<BoardError>() {
                Some(fault) => json!({"error": message, "verdict": "invalid", "findings": [{"code": fault.code(), "message": message}]}),
                None => json!({"error": message}),
            }
            .to_string()
        })
    }

    fn try_answer(&mut self, request: &[u8]) -> Result<String, Box<dyn Error>> {
        let request: Request = serde_json::from_slice(request)?;
        let board = || -> Result<_, Box<dyn Error>> {
            let start = request.level.as_ref().ok_or("the request has no `level`")?.board()?;
            let board =
                request.position.as_ref().map_or(Ok(start.clone()), |rows| start.with_position(&rows.lines()))?;
            Ok(board.after(&request.after)?)
        };
        let usual = if request.op == Op::Hint { HINT_BUDGET } else { BUDGET };
        let (metric, budget) = (request.metric(), request.budget.unwrap_or(usual).min(MAX_BUDGET));
        Ok(match request.op {
            Op::Board => {
                let board = board()?;
                json!({"kind": board.kind().to_string(), "rows": board.rows(), "won": board.is_won()}).to_string()
            }
            Op::Solve => {
                let board = board()?;
                let options =
                    Options::new().algorithm(request.algorithm()).metric(metric).budget(budget).tables(&self.tables);
                let mut search = board.search(&options)?;
                to_string(&json::solve(&search.finish(), board.kind().metric(metric), search.work(), search.visited()))?
            }
            Op::Trace => to_string(&json::trace(&board()?.trace(budget)))?,
            Op::Hint => {
                self.hinter.take_if(|(old_metric, old_budget, _)| (*old_metric, *old_budget) != (metric, budget));
                let (.., hinter) =
                    self.hinter.get_or_insert_with(|| (metric, budget, Hinter::new().metric(metric).budget(budget)));
                match hinter.advance(&board()?, request.slice.unwrap_or(u64::MAX)) {
                    Some(hint) => to_string(&json::hint(hint))?,
                    None => json!({"verdict": "searching"}).to_string(),
                }
            }
            Op::Cancel => {
                self.hinter.iter_mut().for_each(|(.., hinter)| hinter.cancel());
                json!({}).to_string()
            }
        })
    }
}
