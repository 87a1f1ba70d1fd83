//! `cache`.

use std::path::PathBuf;
use std::time::Duration;

use pipeline::{Cache, Diagnostic, Pruned};
use serde_json::json;

use crate::arguments::{CacheAction, cache_dir};
use crate::reply::{Reply, bytes};

pub fn run(action: &CacheAction, dir: Option<PathBuf>) -> Result<Reply, Diagnostic> {
    let dir = cache_dir(dir).ok_or_else(|| {
        Diagnostic::error("voxbake".as_ref(), "this user has no cache folder; name one with `--cache`")
    })?;
    let (max_bytes, max_age) = match *action {
        CacheAction::Info => (u64::MAX, Duration::MAX),
        CacheAction::Prune { max_size, max_age } => {
            (max_size, Duration::from_secs(u64::from(max_age) * 86_400))
        }
        CacheAction::Clear => (0, Duration::ZERO),
    };
    let Pruned { kept, removed } = Cache::new(&dir, false).prune(max_bytes, max_age)?;
    let mut text = format!("{}: {} entries, {}\n", dir.display(), kept.entries, bytes(kept.bytes));
    if !matches!(action, CacheAction::Info) {
        text += &format!("Removed {} entries, {}\n", removed.entries, bytes(removed.bytes));
    }
    let json = json!({
        "folder": dir.to_string_lossy(), "entries": kept.entries, "bytes": kept.bytes,
        "removedEntries": removed.entries, "removedBytes": removed.bytes,
    });
    Ok(Reply { text, json, ..Reply::default() })
}
