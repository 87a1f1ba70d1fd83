//! The allocator of the portable VM. It is the only place that sees what `..` and the library allocate.
#![allow(unsafe_code)]

use std::alloc::Layout;
use std::ptr::NonNull;
use std::rc::Rc;

use luau::allocator::{LuaAllocator, SystemLuaAllocator};

use crate::meter::Meter;

pub struct MeteredAllocator(pub Rc<Meter>);

// SAFETY: every call goes on to the system's allocator as it came.
unsafe impl LuaAllocator for MeteredAllocator {
    unsafe fn allocate(&self, layout: Layout) -> Option<NonNull<u8>> {
        self.0.charge_allocation(layout.size());
        // SAFETY: the caller keeps to the same rules.
        unsafe { SystemLuaAllocator.allocate(layout) }
    }

    unsafe fn reallocate(&self, block: NonNull<u8>, old: Layout, new: Layout) -> Option<NonNull<u8>> {
        self.0.charge_allocation(new.size());
        // SAFETY: the caller keeps to the same rules, and the block is the system allocator's.
        unsafe { SystemLuaAllocator.reallocate(block, old, new) }
    }

    unsafe fn deallocate(&self, block: NonNull<u8>, layout: Layout) {
        // SAFETY: the caller keeps to the same rules, and the block is the system allocator's.
        unsafe { SystemLuaAllocator.deallocate(block, layout) }
    }
}
