//! The system's allocator, with huge pages for large buffers. Faulting those in 4 KiB at a time is a third of
//! the time of a large table, and most Linux systems give huge pages only to a program that asks.
#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};
#[cfg(target_env = "gnu")]
use std::hint::black_box;

const HUGE_PAGE: usize = 2 << 20;
const PAGE: usize = 4096;
/// More zeroed memory than this is often a grid that stays mostly untouched, which huge pages would fill.
const MOST_ZEROED: usize = 64 << 20;

struct HugePages;

#[global_allocator]
static ALLOCATOR: HugePages = HugePages;

/// A refusal, as where pages are larger, only leaves things as they were.
fn advise(block: *mut u8, size: usize) -> *mut u8 {
    if size >= HUGE_PAGE && !block.is_null() {
        let before = block.addr() % PAGE;
        // SAFETY: these are the pages that the block lies in, and this advice changes none of their bytes.
        unsafe { libc::madvise(block.wrapping_sub(before).cast(), before + size, libc::MADV_HUGEPAGE) };
    }
    block
}

/// Has all that a short run on one thread allocates come from one heap of huge pages, which reuses what is
/// freed. Otherwise each buffer of middling size is mapped, faulted in and unmapped by itself.
#[cfg(target_env = "gnu")]
pub fn use_one_heap() {
    /// The most that glibc lets a block of its heap have.
    const LARGEST_BLOCK: i32 = 32 << 20;
    // SAFETY: these only tune the allocator, and there is no other thread yet.
    unsafe {
        libc::mallopt(libc::M_MMAP_THRESHOLD, LARGEST_BLOCK);
        libc::mallopt(libc::M_TRIM_THRESHOLD, i32::MAX);
    }
    // Allocating this grows the heap, and gives the advice for it. Nothing touches it.
    let room = black_box(Vec::<u8>::with_capacity(LARGEST_BLOCK as usize - HUGE_PAGE));
    let before_huge_page = room.as_ptr().addr().wrapping_neg() % HUGE_PAGE;
    drop(room);
    black_box(Vec::<u8>::with_capacity(before_huge_page)).leak();
}

// SAFETY: each call goes to the system's allocator as it is, and returns what that does.
unsafe impl GlobalAlloc for HugePages {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: as the caller promises.
        advise(unsafe { System.alloc(layout) }, layout.size())
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: as the caller promises.
        let block = unsafe { System.alloc_zeroed(layout) };
        if layout.size() <= MOST_ZEROED { advise(block, layout.size()) } else { block }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: as the caller promises.
        advise(unsafe { System.realloc(block, layout, size) }, size)
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: as the caller promises.
        unsafe { System.dealloc(block, layout) }
    }
}
