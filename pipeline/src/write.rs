//! The last stage: all packs are written, and only then does any take the place of an old one.

use std::path::PathBuf;

use crate::assemble::BakedPack;
use crate::diagnostic::Diagnostic;
use crate::stamp::FileStamp;
use crate::state::BuildState;

/// Why not every pack was written.
pub struct WriteError {
    /// The file and the cause.
    pub error: Diagnostic,
    /// For each pack, whether its file was replaced all the same. That takes a rename that fails after
    /// another has worked.
    pub replaced: Vec<bool>,
}

/// Writes each pack to its path, and notes in `state` where its entries lie. With `sync` it waits for the disk.
pub fn write_packs(
    packs: Vec<BakedPack>,
    paths: &[PathBuf],
    sync: bool,
    state: &mut BuildState,
) -> Result<(), WriteError> {
    let mut replaced = vec![false; packs.len()];
    let mut all_staged = Vec::new();
    for (index, (pack, path)) in packs.iter().zip(paths).enumerate() {
        let last = state.packs.get(index).filter(|_| FileStamp::SEES_ALL_EDITS);
        if last.is_some_and(|last| last.vouches_for(path, pack.file.content_hash())) {
            all_staged.push(None);
            continue;
        }
        match pack.file.stage(path, sync) {
            Ok(staged) => all_staged.push(staged),
            Err(error) => return Err(WriteError { error: error.into(), replaced }),
        }
    }
    // This closes the old packs, so that Windows can replace them in one step on any file system.
    let layouts: Vec<_> = packs.into_iter().map(|pack| pack.file.into_layout()).collect();
    for (index, staged) in all_staged.into_iter().enumerate() {
        let Some(staged) = staged else { continue };
        if let Err(error) = staged.commit() {
            return Err(WriteError { error: error.into(), replaced });
        }
        replaced[index] = true;
    }
    state.packs = layouts.into_iter().zip(paths).filter_map(|(layout, path)| layout.found_at(path)).collect();
    Ok(())
}
