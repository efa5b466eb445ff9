//! Checks over generated packs in random letters that no wrong legend is ever settled, and that few packs need a
//! question. The packs have no pars and no code, so only the levels themselves are evidence.

use std::path::Path;
use std::sync::LazyLock;

use pargate_levels::config::settings::Settings;
use pargate_levels::file::{File, Origin};
use pargate_levels::inspect;
use pargate_solver::{Board, Kind, Options, Outcome, Recipe};

use super::{Conclusion, Sample, conclude};
use crate::init::draft::Draft;
use crate::init::prover::Prover;
use crate::init::tile_set::tile_of;

const TILES: &str = "# .$*@+";
const LETTERS: &str = "ABCDEFGHKLMNOPQRSTUVWXYZabcdeghkmnopstuvwxz0123456789";
const DOZEN: usize = 12;

type Rows = Vec<Vec<char>>;

/// Solvable levels with one box, and solvable levels with several.
static POOLS: LazyLock<[Vec<Rows>; 2]> = LazyLock::new(|| {
    [1..=1, 2..=3].map(|boxes| {
        let recipe = Recipe::new(Kind::Sokoban, 7).size(8, 7).boxes(boxes).par(4..=40);
        let rows = |board: Board| board.rows().iter().map(|row| row.chars().collect()).collect();
        recipe.generate(60).unwrap().into_iter().map(|(board, _)| rows(board)).collect()
    })
});

struct Pack {
    levels: Vec<Rows>,
    /// The letter for each of [`TILES`].
    letters: Vec<char>,
}

impl Pack {
    /// Returns a pack in which one level is broken, and whose levels have only these tiles.
    fn new(seed: u64, level_count: usize, tiles: &str) -> Self {
        let mut random = fastrand::Rng::with_seed(seed);
        let pool = POOLS[usize::from(seed % 2 == 1)].iter();
        let pool = pool.filter(|rows| rows.iter().flatten().all(|&tile| tiles.contains(tile)));
        let mut levels = random.choose_multiple(pool.cloned(), level_count);
        let mut letters = random.choose_multiple(LETTERS.chars(), TILES.len());
        random.shuffle(&mut letters);
        let broken = random.usize(..level_count);
        levels[broken] = std::iter::repeat_with(|| damaged(&levels[broken], &mut random)).find(is_broken).unwrap();
        Self { levels, letters }
    }

    fn letter(&self, tile: char) -> char {
        TILES.find(tile).map_or(tile, |index| self.letters[index])
    }

    fn conclusion(&self) -> Conclusion {
        let row = |row: &Vec<char>| String::from_iter(row.iter().map(|&tile| self.letter(tile)));
        let levels = self.levels.iter().map(|rows| serde_json::json!({"rows": Vec::from_iter(rows.iter().map(row))}));
        let json = serde_json::Value::from_iter(levels).to_string();
        let file = File::new(Path::new("pack.json"), json.into(), Settings::default(), Origin::Named);
        conclude(&Sample::new(&[inspect::raw_file(&file)]), &Draft::default(), &[], &mut Prover::new())
    }

    /// Returns whether the legend was settled, and panics if it was settled wrongly.
    fn is_settled(&self, seed: u64) -> bool {
        let Conclusion::Settled { settings, .. } = self.conclusion() else { return false };
        let draft = Draft { settings };
        assert_eq!(draft.legend().count(), draft.settings.len(), "seed {seed}: {draft:?}");
        for &tile in self.levels.iter().flatten().flatten() {
            let truth = TILES.contains(tile).then(|| tile_of(tile));
            assert_eq!(draft.tile("", &self.letter(tile).to_string()), truth, "seed {seed}, `{tile}`: {draft:?}");
        }
        true
    }
}

/// Makes one of the mistakes that people make: a piece or a wall is moved, added or lost.
fn damaged(rows: &Rows, random: &mut fastrand::Rng) -> Rows {
    let mut rows = rows.clone();
    let mut square = || (random.usize(..rows.len()), random.usize(..rows[0].len()));
    let [(y, x), (other_y, other_x)] = [square(), square()];
    if random.u8(..3) == 0 {
        rows[y][x] = random.choice(['#', ' ', '.', '$', '@']).unwrap();
    } else {
        (rows[y][x], rows[other_y][other_x]) = (rows[other_y][other_x], rows[y][x]);
    }
    rows
}

fn is_broken(rows: &Rows) -> bool {
    let rows: Vec<_> = rows.iter().map(String::from_iter).collect();
    let is_unsolvable = |board: Board| matches!(board.search(&Options::new()).unwrap().finish(), Outcome::Unsolvable);
    Board::sokoban(&rows).map_or(true, is_unsolvable)
}

/// The number of packs to try, which the environment may raise as it does for the other property tests.
fn seeds(usual: u32) -> std::ops::Range<u64> {
    0..crate::properties::seeded::config(usual).cases.into()
}

/// No box starts on a goal here. No search can tell such a box from floor, a portal or ice, so it is always a question.
#[test]
fn at_least_four_in_five_packs_of_a_dozen_levels_are_settled_and_none_wrongly() {
    let seeds = seeds(100);
    let settled = seeds.clone().filter(|&seed| Pack::new(seed, DOZEN, "# .$@+").is_settled(seed)).count() as u64;
    println!("{settled} of {} packs are settled", seeds.end);
    assert!(5 * settled >= 4 * seeds.end);
}

#[test]
fn no_pack_of_any_size_is_settled_wrongly() {
    let seeds = seeds(120);
    let size = |seed: u64| 1 + (seed as usize / 2) % DOZEN;
    let settled = seeds.clone().filter(|&seed| Pack::new(seed, size(seed), TILES).is_settled(seed)).count();
    println!("{settled} of {} packs are settled", seeds.end);
    assert!(settled > 0);
}

#[test]
fn a_symbol_that_stands_where_floor_was_is_never_settled() {
    for seed in seeds(40) {
        let mut pack = Pack::new(seed, DOZEN, TILES);
        let mut random = fastrand::Rng::with_seed(seed);
        // The symbol may be a typo in one level, a pair of portals in several, or ice in all.
        let square_count = random.usize(1..=3);
        let level_count = random.usize(1..=DOZEN);
        for rows in &mut pack.levels[..level_count] {
            let floor = rows.iter_mut().flatten().filter(|tile| **tile == ' ');
            random.choose_multiple(floor, square_count).into_iter().for_each(|tile| *tile = '~');
        }
        assert!(!pack.is_settled(seed), "seed {seed}");
    }
}
