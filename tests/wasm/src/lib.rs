//! The simulation as a wasm module, so that a test can run it under Node and compare. Its only imports
//! are for a clock that the VM asks for and scripts never see, so each may return 0.
//!
//! Internal to Voxcade: this API may change in any release.
//!
//! The caller fills the memory that `reserve` gives with a pack, and calls `run`. That returns the length
//! of its answer, which is in the same memory: a state hash, or a message.
#![cfg(target_family = "wasm")]
#![allow(unsafe_code)]

use std::cell::RefCell;
use std::error::Error;
use std::sync::Arc;

use voxcade_pack::Pack;
use voxcade_sim::{Content, Outcome, Setup, World, autopilot};

thread_local!(static MEMORY: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) });

/// Makes room for a pack, and returns where.
// SAFETY: nothing else in the module has this name.
#[unsafe(no_mangle)]
pub extern "C" fn reserve(length: usize) -> *mut u8 {
    MEMORY.with_borrow_mut(|memory| {
        *memory = vec![0; length];
        memory.as_mut_ptr()
    })
}

/// Lets the autopilot play the first level for at most `ticks`, as `voxcade sim` does.
// SAFETY: nothing else in the module has this name.
#[unsafe(no_mangle)]
pub extern "C" fn run(ticks: u32) -> usize {
    MEMORY.with_borrow_mut(|memory| {
        let answer = match play(memory.clone(), ticks) {
            Ok(hash) => format!("{hash:016x}"),
            Err(error) => error.to_string(),
        };
        // The caller knows where the memory is, so it must not grow and move.
        let length = answer.len().min(memory.len());
        memory[..length].copy_from_slice(&answer.as_bytes()[..length]);
        length
    })
}

fn play(pack: Vec<u8>, ticks: u32) -> Result<u64, Box<dyn Error>> {
    let content = Arc::new(Content::load(vec![Arc::new(Pack::from_vec(pack)?)])?);
    let setup = Setup { level: content.find_level(None)?, seed: 1, ..Setup::default() };
    let mut world = World::new(content, &setup)?;
    while world.progress.tick < ticks && world.progress.outcome == Outcome::Running {
        world.step(autopilot(&world))?;
    }
    Ok(world.state_hash())
}
