//! Answers requests.

use pargate_solver::{DEFAULT_BUDGET, HINT_BUDGET, Hinter, Metric, Options, Tables, json};
use serde_json::{json, to_string};

use crate::refusal::Refusal;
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
        self.try_answer(request).unwrap_or_else(|refusal| refusal.reply().to_string())
    }

    fn try_answer(&mut self, request: &[u8]) -> Result<String, Refusal> {
        let request: Request = serde_json::from_slice(request)?;
        let usual = if request.op == Op::Hint { HINT_BUDGET } else { BUDGET };
        let metric = request.metric();
        let budget = request.budget.unwrap_or(usual).min(MAX_BUDGET);
        Ok(match request.op {
            Op::Board => {
                let board = request.board()?;
                json!({"kind": board.kind().to_string(), "rows": board.rows(), "won": board.is_won()}).to_string()
            }
            Op::Solve => {
                let board = request.board()?;
                let options =
                    Options::new().algorithm(request.algorithm()).metric(metric).budget(budget).tables(&self.tables);
                let mut search = board.search(&options)?;
                to_string(&json::solve(&search.finish(), board.kind().metric(metric), search.work(), search.visited()))?
            }
            Op::Trace => to_string(&json::trace(&request.board()?.trace(budget)))?,
            Op::Hint => {
                self.hinter.take_if(|(old_metric, old_budget, _)| (*old_metric, *old_budget) != (metric, budget));
                let (.., hinter) =
                    self.hinter.get_or_insert_with(|| (metric, budget, Hinter::new().metric(metric).budget(budget)));
                match hinter.advance(&request.board()?, request.slice.unwrap_or(u64::MAX)) {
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
