//! Puts staged files in their places, in an order that can be cut off anywhere: the journal, the removals,
//! the new files, and the index last.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use serde_json::json;

use super::folder::{Folder, Staged, cannot};
use super::{Emitted, paths};
use crate::diagnostic::Diagnostic;
use crate::emit_folder::INDEX_FILE;
use crate::emitted::{EmittedAsset, Index};

const INDEX_VERSION: u32 = 1;

pub fn commit(
    folder: &Folder,
    assets: Vec<EmittedAsset>,
    staged: &[Staged],
    sync: bool,
) -> Result<Emitted, Diagnostic> {
    if !staged.is_empty() {
        let journal: BTreeSet<_> =
            folder.journal.iter().chain(staged.iter().map(|staged| &staged.file)).collect();
        replace(folder, &folder.journal_path(), json!(journal).to_string().as_bytes(), sync)?;
    }
    let wanted = paths::all_of(&assets);
    let stale: BTreeSet<&str> = folder.written_paths().filter(|path| !wanted.contains(path)).collect();
    let mut emitted = Emitted { files: wanted.len(), written: staged.len(), removed: 0 };
    // A file that somebody has changed is theirs now.
    for path in stale.into_iter().filter(|path| folder.is_as_written(path)) {
        remove(folder, path)?;
        emitted.removed += 1;
    }
    for Staged { file, temporary } in staged {
        let place = folder.path.join(&file.path);
        fs::create_dir_all(place.parent().unwrap_or(&folder.path))
            .and_then(|()| voxcade_files::rename(temporary, &place))
            .map_err(|cause| cannot("write it", &place, cause))?;
    }
    write_index(folder, assets, sync)?;
    fs::remove_file(folder.journal_path()).ok();
    Ok(emitted)
}

/// Also removes the folders that this leaves empty.
fn remove(folder: &Folder, path: &str) -> Result<(), Diagnostic> {
    let place = folder.path.join(path);
    fs::remove_file(&place).map_err(|cause| cannot("remove it", &place, cause))?;
    for above in paths::folders_of(path).rev() {
        fs::remove_dir(folder.path.join(above)).ok();
    }
    Ok(())
}

fn write_index(folder: &Folder, assets: Vec<EmittedAsset>, sync: bool) -> Result<(), Diagnostic> {
    let index = Index { generator: "voxbake".to_owned(), version: INDEX_VERSION, assets };
    let text = serde_json::to_string_pretty(&index).expect("plain data can always be encoded") + "\n";
    let path = folder.path.join(INDEX_FILE);
    if fs::read(&path).is_ok_and(|old| old == text.as_bytes()) {
        return Ok(());
    }
    replace(folder, &path, text.as_bytes(), sync)
}

fn replace(folder: &Folder, path: &Path, bytes: &[u8], sync: bool) -> Result<(), Diagnostic> {
    let renamed =
        folder.write_aside(bytes, sync).and_then(|temporary| voxcade_files::rename(&temporary, path));
    renamed.map_err(|cause| cannot("write it", path, cause))
}
