//! The filter's memory, and two hints to the machine about it. Nothing here changes any answer, and
//! where a hint is unknown it does nothing.

use std::sync::atomic::AtomicU64;

use bloom_block::Line;

/// Starts loading the cache line at `place`, and does not wait for it.
#[inline(always)]
pub fn prefetch<T>(place: &T) {
    #[cfg(all(feature = "native", target_arch = "x86_64"))]
    #[allow(unsafe_code)]
    // SAFETY: every x86-64 processor has SSE, and a prefetch neither reads nor faults.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(place).cast());
    }
    let _ = place;
}

/// Word `index`, counting through all the `lines`.
#[inline(always)]
pub(crate) fn word(lines: &[Line], index: usize) -> &AtomicU64 {
    #[cfg(feature = "native")]
    return &as_words(lines)[index];
    #[cfg(not(feature = "native"))]
    return &lines[index / 8].0[index % 8];
}

/// Saves taking the index apart, which is a sixth of the time of a lookup in a large filter.
#[cfg(feature = "native")]
#[allow(unsafe_code)]
#[inline(always)]
fn as_words(lines: &[Line]) -> &[AtomicU64] {
    const { assert!(size_of::<Line>() == size_of::<[AtomicU64; 8]>()) };
    // SAFETY: a `Line` is eight `AtomicU64`s and, being no larger, nothing else. The result borrows
    // the same memory for the same time.
    unsafe { std::slice::from_raw_parts(lines.as_ptr().cast(), 8 * lines.len()) }
}

/// `count` empty lines, or `None` if the system has not that much memory to give.
pub(crate) fn empty_lines(count: usize) -> Option<Box<[Line]>> {
    let mut lines = Vec::new();
    lines.try_reserve_exact(count).ok()?;
    // Before the first write, which is when the kernel chooses the pages.
    #[cfg(all(feature = "native", target_os = "linux"))]
    ask_for_huge_pages(lines.spare_capacity_mut());
    lines.resize_with(count, Line::default);
    Some(lines.into_boxed_slice())
}

/// With 4 KiB pages, nearly every access to a large filter must first look its page up in memory.
#[cfg(all(feature = "native", target_os = "linux"))]
#[allow(unsafe_code)]
fn ask_for_huge_pages(memory: &mut [std::mem::MaybeUninit<Line>]) {
    const HUGE_PAGE: usize = 2 << 20;
    const LINES: usize = HUGE_PAGE / size_of::<Line>();
    let skipped = memory.as_ptr().align_offset(HUGE_PAGE).min(memory.len());
    let (pages, _) = memory[skipped..].as_chunks_mut::<LINES>();
    if !pages.is_empty() {
        // SAFETY: the range lies within `memory`, which is ours alone, and this advice changes
        // neither its contents nor its mapping. A refusal costs only speed.
        unsafe {
            libc::madvise(pages.as_mut_ptr().cast(), size_of_val(pages), libc::MADV_HUGEPAGE)
        };
    }
}
