//! Seeds the property tests, so that every run tries the same cases unless the environment asks for others.

use proptest::test_runner::{Config, RngSeed};

pub(crate) fn config(cases: u32) -> Config {
    let config = Config { failure_persistence: None, max_global_rejects: u32::MAX, ..Config::default() };
    if config.rng_seed == RngSeed::Random { Config { rng_seed: RngSeed::Fixed(1), cases, ..config } } else { config }
}
