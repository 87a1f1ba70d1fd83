//! What a command has to say, and how it reaches people and programs.

use std::io::{IsTerminal, Write, stderr, stdout};
use std::path::Path;
use std::process::ExitCode;

use pipeline::Diagnostic;
use serde_json::{Value, json};
use voxcade_files::printable;

#[derive(Default)]
pub struct Reply {
    /// For standard output, without `--json`.
    pub text: String,
    /// For standard output, with `--json`: an object, which also gets `ok` and `diagnostics`.
    pub json: Value,
    /// One line for standard error.
    pub summary: String,
    pub diagnostics: Vec<Diagnostic>,
    /// Whether it failed even if no diagnostic is an error.
    pub failed: bool,
}

impl From<Diagnostic> for Reply {
    fn from(error: Diagnostic) -> Self {
        Self { diagnostics: vec![error], ..Self::default() }
    }
}

impl Reply {
    /// Text that goes to a file if one is named, else to standard output. `json` is the same text
    /// parsed, if it is JSON.
    pub fn document(text: String, file: Option<&Path>, json: Option<Value>) -> Result<Self, Diagnostic> {
        let Some(file) = file else {
            return Ok(Self { json: json.unwrap_or_else(|| json!({"text": text})), text, ..Self::default() });
        };
        // Rewriting a file that is up to date would make other build tools start again.
        if !std::fs::read(file).is_ok_and(|old| old == text.as_bytes()) {
            voxcade_files::write(file, text.as_bytes())?;
        }
        Ok(Self {
            json: json!({"files": [file.to_string_lossy()]}),
            summary: format!("Wrote {}", file.display()),
            ..Self::default()
        })
    }
}

pub struct Console {
    json: bool,
    github: bool,
    quiet: bool,
}

impl Console {
    pub fn new(json: bool, github: bool, quiet: bool) -> Self {
        Self {
            json,
            github: github || std::env::var("GITHUB_ACTIONS").is_ok_and(|value| value == "true"),
            quiet,
        }
    }

    pub fn shows_progress(&self) -> bool {
        !self.quiet && stderr().is_terminal()
    }

    /// Prints a reply. A reader that has gone away, as `head` does, is no failure.
    pub fn show(&self, mut reply: Reply) -> ExitCode {
        let colored =
            stderr().is_terminal() && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
        let mut messages = String::new();
        for diagnostic in &reply.diagnostics {
            messages += &if colored { format!("{diagnostic:#}\n") } else { format!("{diagnostic}\n") };
            if self.github {
                messages += &(diagnostic.to_annotation() + "\n");
            }
        }
        if !self.quiet && !reply.summary.is_empty() {
            messages += &(printable(&reply.summary) + "\n");
        }
        stderr().write_all(messages.as_bytes()).ok();
        let ok = !reply.failed && !reply.diagnostics.iter().any(Diagnostic::is_error);
        if self.json {
            if reply.json.get("$schema").is_none() {
                reply.json["ok"] = ok.into();
                reply.json["diagnostics"] = reply.diagnostics.iter().map(Diagnostic::to_json).collect();
            }
            reply.text = format!("{}\n", reply.json);
        }
        match stdout().write_all(reply.text.as_bytes()).and_then(|()| stdout().flush()) {
            Err(error) if error.kind() != std::io::ErrorKind::BrokenPipe => {
                writeln!(stderr(), "error: cannot write to standard output: {error}").ok();
                ExitCode::FAILURE
            }
            _ => ExitCode::from(u8::from(!ok)),
        }
    }
}

/// Prints help, the version or what is wrong with the call.
pub fn wrong_call(error: &clap::Error) -> ExitCode {
    error.print().ok();
    if error.use_stderr() && std::env::args_os().any(|argument| argument == "--json") {
        let diagnostic = json!({"severity": "error", "file": null, "line": null, "column": null, "message": error.to_string(), "help": null});
        writeln!(stdout(), "{}", json!({"ok": false, "diagnostics": [diagnostic]})).ok();
    }
    ExitCode::from(error.exit_code() as u8)
}

/// "1 file", "2 files".
pub fn count(number: usize, thing: &str) -> String {
    format!("{number} {thing}{}", if number == 1 { "" } else { "s" })
}

/// "912 B", "3.4 MiB".
pub fn bytes(size: u64) -> String {
    match size.checked_ilog2().unwrap_or(0) / 10 {
        0 => format!("{size} B"),
        power => format!(
            "{:.1} {}iB",
            size as f64 / 1024f64.powi(power as i32),
            &"KMGTPE"[power as usize - 1..][..1]
        ),
    }
}

/// A hash in hexadecimal.
pub fn hex(hash: &[u8]) -> String {
    hash.iter().map(|byte| format!("{byte:02x}")).collect()
}
