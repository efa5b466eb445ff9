//! `pargate generate`.

use std::num::NonZeroUsize;
use std::ops::RangeInclusive;

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use pargate_solver::{Kind, Metric, Recipe};
use serde::Serialize;

use crate::command::exit::{Exit, Failure};
use crate::command::output::print;
use crate::command::values;
use crate::report::json;

#[derive(Debug, Args)]
pub(super) struct Flags {
    /// The kind of puzzle
    #[arg(long, ignore_case = true, value_parser = kinds())]
    kind: Kind,

    /// How many levels
    #[arg(long, value_name = "N")]
    count: NonZeroUsize,

    /// The same seed gives the same levels
    #[arg(long, value_name = "S")]
    seed: u64,

    /// The board's size, with a Sokoban's outer walls [default: 8x8, or 3x3 for tiles]
    #[arg(long, value_name = "WxH", value_parser = values::dimensions)]
    size: Option<(usize, usize)>,

    /// How many boxes, both ends included [default: 2..3]
    #[arg(long, value_name = "A..B", value_parser = values::range::<usize>)]
    boxes: Option<RangeInclusive<usize>>,

    /// The pars to spread the levels over, both ends included [default: about 10..50, or 4..28 for tiles]
    #[arg(long, value_name = "A..B", value_parser = values::range::<u32>)]
    par: Option<RangeInclusive<u32>>,
}

fn kinds() -> impl TypedValueParser<Value = Kind> {
    PossibleValuesParser::new(Kind::all().map(Kind::name)).try_map(|name| name.parse())
}

#[derive(Serialize)]
struct Level {
    id: String,
    kind: String,
    par: u32,
    rows: Vec<String>,
}

pub(super) fn run(flags: &Flags) -> Result<Exit, Failure> {
    let kind = flags.kind;
    let recipe = Recipe::new(kind, flags.seed);
    let recipe = flags.size.into_iter().fold(recipe, |recipe, (width, height)| recipe.size(width, height));
    let recipe = flags.boxes.clone().into_iter().fold(recipe, Recipe::boxes);
    let recipe = flags.par.clone().into_iter().fold(recipe, Recipe::par);
    let levels = recipe.generate(flags.count.get())?.into_iter().zip(1..).map(|((board, solution), number)| Level {
        id: format!("{kind}-{}-{number}", flags.seed),
        kind: kind.to_string(),
        par: solution.length(Metric::Moves),
        rows: board.rows(),
    });
    print(&json::to_text(&levels.collect::<Vec<_>>())).map(|()| Exit::Passed)
}
