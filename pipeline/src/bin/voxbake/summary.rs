//! What `build` and `check` say when they end.

use std::path::PathBuf;
use std::time::Instant;

use pipeline::{Diagnostic, Outcome};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::reply::{Reply, bytes, count, hex};

#[derive(Serialize, Deserialize)]
pub struct Summary {
    pub diagnostics: Vec<Diagnostic>,
    pub written: bool,
    /// Each pack as the line names it, and as `--json` shows it.
    packs: Vec<(String, Value)>,
    assets: usize,
    imported: usize,
    cached: usize,
    left_out: Vec<Value>,
}

impl Summary {
    pub fn new(outcome: &Outcome, paths: &[PathBuf], written: bool) -> Self {
        let packs = outcome.packs.iter().zip(paths).map(|(pack, path)| {
            let json = json!({
                "name": pack.name, "file": path.to_string_lossy(), "written": written, "bytes": pack.file.size(),
                "assets": pack.contents.len(), "triangles": pack.triangles, "contentHash": hex(&pack.file.content_hash()),
            });
            (format!("{} ({})", path.display(), bytes(pack.file.size())), json)
        });
        let left_out = outcome.left_out.iter().map(|(kind, name)| json!({"kind": kind.name(), "name": name}));
        Self {
            diagnostics: outcome.diagnostics.clone(),
            written,
            packs: packs.collect(),
            assets: outcome.assets.len(),
            imported: outcome.baked,
            cached: outcome.cached,
            left_out: left_out.collect(),
        }
    }

    /// That of the next build, if nothing has changed.
    pub fn repeated(self) -> Self {
        Self { imported: 0, cached: self.imported + self.cached, ..self }
    }

    pub fn reply(self, passed: bool, started: Instant) -> Reply {
        let errors = self.diagnostics.iter().filter(|diagnostic| diagnostic.is_error()).count();
        let (warnings, seconds) = (self.diagnostics.len() - errors, started.elapsed().as_secs_f64());
        let (names, packs): (Vec<_>, Vec<_>) = self.packs.into_iter().unzip();
        let assets = count(self.assets, "asset");
        let mut summary = match (self.written, passed && errors == 0) {
            (true, _) => format!(
                "Baked {assets} into {} in {seconds:.2} s: {} imported, {} cached",
                names.join(", "),
                count(self.imported, "file"),
                self.cached
            ),
            (false, true) => format!("Checked {assets} in {seconds:.2} s"),
            (false, false) => "Failed, and wrote no pack".to_owned(),
        };
        let left_out = if self.written { self.left_out.len() } else { 0 };
        for (number, thing, more) in [
            (errors, "error", ""),
            (warnings, "warning", ""),
            (left_out, "definition", " left out for what they need"),
        ] {
            if number > 0 {
                summary += &format!("; {}{more}", count(number, thing));
            }
        }
        if !passed && errors == 0 {
            summary += ", which `--deny-warnings` does not allow";
        }
        let json = json!({
            "packs": packs, "assets": self.assets, "imported": self.imported, "cached": self.cached,
            "errors": errors, "warnings": warnings, "leftOut": self.left_out, "seconds": seconds,
        });
        Reply { json, summary, diagnostics: self.diagnostics, failed: !passed, ..Reply::default() }
    }
}
