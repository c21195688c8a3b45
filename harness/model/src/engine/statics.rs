//! Puts `static` atomics and locks back as they were, so that every execution starts alike.

use std::mem::MaybeUninit;
use std::ops::Range;
use std::sync::LazyLock;
use std::{ptr, slice};

use findshlibs::{IterationControl, Segment, SharedLibrary, TargetSharedLibrary};

use super::with;

/// Where the running program is loaded. An object in there is a `static`.
static IMAGE: LazyLock<Vec<Range<usize>>> = LazyLock::new(|| {
    let mut segments = Vec::new();
    TargetSharedLibrary::each(|program| {
        segments.extend(program.segments().filter(Segment::is_load).map(|segment| {
            let start = segment.actual_virtual_memory_address(program).0;
            start..start + segment.len()
        }));
        IterationControl::Break
    });
    segments
});

/// The first bytes of each static that this execution has touched.
#[derive(Default)]
pub(super) struct Statics(Vec<(*mut MaybeUninit<u8>, Vec<MaybeUninit<u8>>)>);

/// Call before changing `object`, which must have interior mutability.
pub(crate) fn remember_if_static<T: ?Sized>(object: &T) {
    remember(ptr::from_ref(object).cast_mut().cast(), size_of_val(object));
}

fn remember(start: *mut MaybeUninit<u8>, length: usize) {
    if !IMAGE.iter().any(|segment| segment.contains(&start.addr())) {
        return;
    }
    with(|run| {
        let saved = &mut run.statics.0;
        if !saved.iter().any(|(at, bytes)| *at == start && bytes.len() >= length) {
            // SAFETY: these are the bytes of a live object, and no other real thread is using it.
            saved.push((start, unsafe { slice::from_raw_parts(start, length) }.to_vec()));
        }
    });
}

impl Statics {
    /// Whatever the statics came to own is leaked, so references into it stay valid.
    pub fn restore(&mut self) {
        // Latest first: where one static object lies within another, the earliest copy wins.
        for (start, bytes) in self.0.drain(..).rev() {
            // SAFETY: a static with interior mutability is writable and never freed, and the
            // execution's threads, which alone used it, will not run again.
            unsafe { ptr::copy_nonoverlapping(bytes.as_ptr(), start, bytes.len()) };
        }
    }
}
