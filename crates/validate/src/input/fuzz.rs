//! Damaged copies of every sample file, through the readers, the reports and `--fix`.
//!
//! For a longer run: `PROPTEST_CASES=1000000 PROPTEST_RNG_SEED=7 cargo test --release --lib fuzz`.

use std::path::PathBuf;
use std::sync::{Arc, LazyLock};

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use super::{Choices, File, edit, reader};
use crate::report::human;

static SAMPLES: LazyLock<Vec<(PathBuf, Vec<u8>)>> = LazyLock::new(|| {
    let entries = walkdir::WalkDir::new(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cases")).sort_by_file_name();
    let files = entries.into_iter().flatten().filter(|entry| entry.file_type().is_file());
    files.map(|file| (file.path().into(), std::fs::read(file.path()).unwrap())).collect()
});

/// Pieces of all the formats, so that damage often still parses.
const SCRAPS: &str = "# @ $ . * + - _ | ( ) 9 99999999999 p B \n \r \r\n \t : ; :: \" \\ \\u00e9 \\ud83d\\ude00 \\n é 推 \u{FEFF} \0 \
    [ ] { } , null -1 0 1e99 \"par\": \"rows\":[] \"width\":2, \"goal\":[[1]], \"kind\":\"tiles\", /* // \
    Par: Title: Comment: Comment-End: Solution\n Solution:r < > </L> <L> <Level> </Level> <L/> &#35; &amp; & <![CDATA[ ]]>";

fn damaged() -> impl Strategy<Value = File> {
    let edits = proptest::collection::vec(
        (any::<Index>(), 0..4usize, select(Vec::from_iter(SCRAPS.split(' ').chain([" ", ""])))),
        0..6,
    );
    (any::<Index>(), edits).prop_map(|(sample, edits)| {
        let (path, mut bytes) = sample.get(&SAMPLES).clone();
        for (place, cut, scrap) in edits {
            let start = place.index(bytes.len() + 1);
            bytes.splice(start..bytes.len().min(start + cut * cut), scrap.bytes());
        }
        File::new(path, bytes, Arc::default(), false)
    })
}

fn seeded() -> ProptestConfig {
    let config = ProptestConfig { failure_persistence: None, ..ProptestConfig::default() };
    if config.rng_seed == RngSeed::Random {
        ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 600, ..config }
    } else {
        config
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn any_file_gives_levels_or_a_located_error(file in damaged()) {
        let flags = Choices::default();
        let levels = match reader::read(&file, &flags) {
            Ok(levels) => levels,
            Err(error) => {
                prop_assert!(human::file_error(&error).contains("-->") || error.message.contains("limit"));
                return Ok(());
            }
        };
        for level in &levels {
            prop_assert!(level.board.is_some() || !level.findings.is_empty());
            prop_assert!(level.findings.iter().all(|finding| human::finding(level, finding).contains("-->")));
        }
        let sound = levels.iter().filter(|level| level.findings.is_empty());
        let pars: Vec<_> = sound.filter_map(|level| Some((level, level.par_slot.as_ref().ok()?, 7777))).collect();
        if let Ok(mended) = edit::with_pars(&file, &flags, &pars) {
            prop_assert_eq!(mended.source.text.matches("7777").count(), pars.len());
        }
    }
}
