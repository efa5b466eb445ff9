//! A hint to the processor.

/// Starts loading `item` into the cache without waiting for it. Lookups in large tables spend most
/// of their time waiting, and a batch of these lets them wait together.
#[inline(always)]
#[allow(unsafe_code, reason = "stable Rust has no safe prefetch, and it makes the searches up to twice as fast")]
pub(crate) fn prefetch<T>(item: &T) {
    #[cfg(all(target_arch = "x86_64", target_feature = "sse"))]
    // SAFETY: a prefetch changes no state that a program can see, and SSE is enabled.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(std::ptr::from_ref(item).cast());
    }
    #[cfg(target_arch = "aarch64")]
    // SAFETY: as above; every AArch64 processor has the instruction.
    unsafe {
        std::arch::asm!("prfm pldl1keep, [{}]", in(reg) item, options(nostack, readonly, preserves_flags));
    }
    _ = item;
}

/// Loads `item` into the cache. A loop of these waits for many at once, where the processor would
/// drop most of so many prefetches.
#[inline(always)]
pub(crate) fn fetch<T: Copy>(item: &T) {
    std::hint::black_box(*item);
}
