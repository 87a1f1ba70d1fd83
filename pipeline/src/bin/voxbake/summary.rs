//! What `build` and `check` say when they end.

use std::collections::{BTreeSet, HashSet};
use std::path::PathBuf;
use std::time::Instant;

use pipeline::{AssetId, Diagnostic, Emitted, Outcome, WriteError};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::reply::{Reply, bytes, count, hex};

/// How many of the entries that a mod replaces are named for people.
const MAX_REPLACED: usize = 40;

#[derive(Serialize, Deserialize)]
pub struct Summary {
    pub diagnostics: Vec<Diagnostic>,
    /// Whether the sources have no error, nor a warning that is denied.
    pub passed: bool,
    pub packs: Vec<PackSummary>,
    /// The folder of `--emit`, once it is up to date.
    pub emitted: Option<(PathBuf, Emitted)>,
    /// The assets without errors, be they in a pack or not.
    checked: usize,
    /// Those that are in a pack, each counted once.
    packed: usize,
    imported: usize,
    cached: usize,
    left_out: Vec<AssetId>,
    /// In the base packs.
    replaced: Vec<AssetId>,
    skipped: Vec<PathBuf>,
}

#[derive(Serialize, Deserialize)]
pub struct PackSummary {
    name: String,
    pub file: PathBuf,
    is_written: bool,
    bytes: u64,
    assets: usize,
    triangles: u64,
    content_hash: [u8; 32],
}

impl PackSummary {
    fn to_json(&self) -> Value {
        json!({
            "name": self.name,
            "file": self.file.to_string_lossy(),
            "written": self.is_written,
            "bytes": self.bytes,
            "assets": self.assets,
            "triangles": self.triangles,
            "contentHash": hex(&self.content_hash),
        })
    }
}

/// One pack often has nearly everything, and is not gone through.
fn count_distinct(mut contents: Vec<&BTreeSet<AssetId>>) -> usize {
    contents.sort_by_key(|ids| ids.len());
    let Some(largest) = contents.pop() else { return 0 };
    let others: HashSet<_> = contents.into_iter().flatten().filter(|id| !largest.contains(id)).collect();
    largest.len() + others.len()
}

impl Summary {
    /// That of a build that has written nothing yet.
    pub fn new(outcome: &Outcome, paths: &[PathBuf], passed: bool) -> Self {
        let mut packs = Vec::new();
        for (pack, path) in outcome.packs.iter().zip(paths) {
            packs.push(PackSummary {
                name: pack.name.clone(),
                file: path.clone(),
                is_written: false,
                bytes: pack.file.size(),
                assets: pack.contents.len(),
                triangles: pack.triangles,
                content_hash: pack.file.content_hash(),
            });
        }
        let packed = count_distinct(outcome.packs.iter().map(|pack| &*pack.contents).collect());
        Self {
            diagnostics: outcome.diagnostics.clone(),
            passed,
            packs,
            emitted: None,
            checked: outcome.asset_count(),
            packed,
            imported: outcome.imported,
            cached: outcome.cached,
            left_out: outcome.left_out.clone(),
            replaced: outcome.replaced(),
            skipped: outcome.skipped.clone(),
        }
    }

    pub fn note_write(&mut self, result: Result<(), WriteError>) {
        match result {
            Ok(()) => self.packs.iter_mut().for_each(|pack| pack.is_written = true),
            Err(WriteError { error, replaced }) => {
                self.diagnostics.push(error);
                for (pack, is_replaced) in self.packs.iter_mut().zip(replaced) {
                    pack.is_written = is_replaced;
                }
            }
        }
    }

    /// Whether there are packs, and all are in place.
    pub fn is_written(&self) -> bool {
        !self.packs.is_empty() && self.packs.iter().all(|pack| pack.is_written)
    }

    /// That of the next build, if nothing has changed.
    pub fn repeated(self) -> Self {
        Self { imported: 0, cached: self.imported + self.cached, ..self }
    }

    pub fn reply(self, started: Instant) -> Reply {
        let seconds = started.elapsed().as_secs_f64();
        let errors = self.diagnostics.iter().filter(|diagnostic| diagnostic.is_error()).count();
        let warnings = self.diagnostics.iter().filter(|diagnostic| diagnostic.is_warning()).count();
        let id_json = |id: &AssetId| json!({"kind": id.kind.name(), "name": id.name});
        let mut json = json!({
            "packs": self.packs.iter().map(PackSummary::to_json).collect::<Value>(),
            "assets": if self.is_written() { self.packed } else { self.checked },
            "imported": self.imported,
            "cached": self.cached,
            "skipped": self.skipped.len(),
            "skippedFiles": self.skipped.iter().map(|path| path.to_string_lossy()).collect::<Value>(),
            "errors": errors,
            "warnings": warnings,
            "leftOut": self.left_out.iter().map(id_json).collect::<Value>(),
            "replaces": self.replaced.iter().map(id_json).collect::<Value>(),
            "seconds": seconds,
        });
        if let Some((folder, Emitted { files, written, removed })) = &self.emitted {
            json["emitted"] = json!({"folder": folder.to_string_lossy(), "files": files, "written": written, "removed": removed});
        }
        let summary = self.line(errors, warnings, seconds);
        Reply { json, summary, diagnostics: self.diagnostics, failed: !self.passed, ..Reply::default() }
    }

    fn line(&self, errors: usize, warnings: usize, seconds: f64) -> String {
        let mut parts = vec![self.verdict(errors, seconds)];
        if let Some((folder, Emitted { files, written, removed })) = &self.emitted {
            let files = count(*files, "file");
            parts.push(format!(
                "emitted {files} to {}: {written} written, {removed} removed",
                folder.display()
            ));
        }
        if !self.skipped.is_empty() {
            parts.push(self.skipped_files());
        }
        if errors > 0 {
            parts.push(count(errors, "error"));
        }
        if warnings > 0 {
            let is_denied = !self.passed && errors == 0;
            let reason = if is_denied { ", which `--deny-warnings` does not allow" } else { "" };
            parts.push(count(warnings, "warning") + reason);
        }
        if self.is_written() && !self.left_out.is_empty() {
            parts.push(count(self.left_out.len(), "definition") + " left out for what they need");
        }
        if !self.replaced.is_empty() {
            parts.push(self.replaced_entries());
        }
        parts.join("; ")
    }

    fn replaced_entries(&self) -> String {
        let listed: Vec<_> = self.replaced.iter().take(MAX_REPLACED).map(ToString::to_string).collect();
        let mut text = format!("replaces the base's {}", listed.join(", "));
        if self.replaced.len() > MAX_REPLACED {
            text += &format!(" and {} more, which `--json` lists", self.replaced.len() - MAX_REPLACED);
        }
        text
    }

    fn verdict(&self, errors: usize, seconds: f64) -> String {
        let (written, unwritten): (Vec<_>, Vec<_>) = self.packs.iter().partition(|pack| pack.is_written);
        if self.is_written() {
            format!(
                "Baked {} into {} in {seconds:.2} s: {} imported, {} cached",
                count(self.packed, "asset"),
                self.list(&written),
                count(self.imported, "file"),
                self.cached
            )
        } else if !written.is_empty() {
            format!("Failed part way: wrote {}, but not {}", self.list(&written), self.list(&unwritten))
        } else if self.passed && errors == 0 {
            format!("Checked {} in {seconds:.2} s", count(self.checked, "asset"))
        } else {
            "Failed, and wrote no pack".to_owned()
        }
    }

    fn list(&self, packs: &[&PackSummary]) -> String {
        let describe = |pack: &&PackSummary| {
            let assets =
                if self.packs.len() > 1 { count(pack.assets, "asset") + ", " } else { String::new() };
            format!("{} ({assets}{})", pack.file.display(), bytes(pack.bytes))
        };
        packs.iter().map(describe).collect::<Vec<_>>().join(", ")
    }

    fn skipped_files(&self) -> String {
        let extensions = self.skipped.iter().filter_map(|path| path.extension());
        let extensions: BTreeSet<_> =
            extensions.map(|extension| format!(".{}", extension.display()).to_lowercase()).collect();
        let whose = if self.skipped.len() == 1 { "its" } else { "their" };
        let files = count(self.skipped.len(), "file");
        format!("{files} skipped for {whose} format ({})", Vec::from_iter(extensions).join(", "))
    }
}
