//! The memory that this machine can spare.

use std::path::Path;

use sysinfo::{MemoryRefreshKind, RefreshKind, System};

use super::cgroup;

/// Half of what the machine or container has, which leaves room for the allocator and for others.
pub(crate) fn spare_memory() -> u64 {
    const IF_UNKNOWN: u64 = 4 << 30;
    let system =
        System::new_with_specifics(RefreshKind::nothing().with_memory(MemoryRefreshKind::nothing().with_ram()));
    let machine = Some(system.total_memory()).filter(|&total| total > 0);
    let container = cgroup::memory_limit(Path::new("/"));
    let available = Some(system.available_memory()).filter(|&free| free > 0).map(|free| free / 2 * 3);
    [machine, container, available, address_space()].into_iter().flatten().min().unwrap_or(IF_UNKNOWN) / 2
}

/// What `ulimit -v` or `-d` leaves. Growing tables reserve up to twice the addresses that they use.
fn address_space() -> Option<u64> {
    #[cfg(target_os = "linux")]
    {
        use rustix::process::{Resource, getrlimit};
        [Resource::As, Resource::Data]
            .into_iter()
            .filter_map(|limit| getrlimit(limit).current)
            .min()
            .map(|bytes| bytes / 2)
    }
    #[cfg(not(target_os = "linux"))]
    None
}
