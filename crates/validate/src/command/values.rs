//! Parsers for the values of flags.

use std::time::Duration;

pub(super) fn budget(text: &str) -> Result<u64, &'static str> {
    text.replace('_', "").parse().map_err(|_| "expected a whole number, such as 500_000_000")
}

pub(super) fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|&seconds: &f64| seconds > 0.0);
    seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok()).ok_or("expected a number of seconds above 0")
}

pub(super) fn size(text: &str) -> Result<u64, &'static str> {
    let bytes = parse_size::Config::new().with_binary().parse_size(text).ok();
    bytes.filter(|&bytes| bytes > 0).ok_or("expected a size, such as 512M or 2G")
}
