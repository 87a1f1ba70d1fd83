//! What a command has to say, and how it reaches people and programs.

use std::io::{IsTerminal, Write, stderr, stdout};
use std::path::Path;
use std::process::ExitCode;

use pipeline::Diagnostic;
use serde_json::{Value, json};
use voxcade_files::{StdoutError, printable, write_stdout};

#[derive(Default)]
pub struct Reply {
    /// For standard output, without `--json`.
    pub text: String,
    /// For standard output, with `--json`: an object, which also gets `ok` and `diagnostics`.
    pub json: Value,
    /// Whether `json` is a document of another kind, which gets neither.
    pub is_bare: bool,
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
            let is_bare = json.is_some();
            let json = json.unwrap_or_else(|| json!({"text": text}));
            return Ok(Self { json, is_bare, text, ..Self::default() });
        };
        // Rewriting a file that is up to date would make other build tools start again.
        let is_up_to_date = file.is_file() && std::fs::read(file).is_ok_and(|old| old == text.as_bytes());
        if !is_up_to_date {
            voxcade_files::write(file, text.as_bytes())?;
        }
        Ok(Self {
            json: json!({"files": [file.to_string_lossy()]}),
            summary: format!("Wrote {}", file.display()),
            ..Self::default()
        })
    }

    fn is_ok(&self) -> bool {
        !self.failed && !self.diagnostics.iter().any(Diagnostic::is_error)
    }

    fn into_json(mut self) -> Value {
        if !self.is_bare {
            self.json["ok"] = self.is_ok().into();
            self.json["diagnostics"] = self.diagnostics.iter().map(Diagnostic::to_json).collect();
        }
        self.json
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

    /// Prints a reply, and gives the program's exit code.
    pub fn finish(&self, reply: Reply) -> ExitCode {
        let code = if reply.is_ok() { ExitCode::SUCCESS } else { ExitCode::FAILURE };
        self.print(reply).map_or_else(report_lost_output, |()| code)
    }

    /// A reader that has gone away, as `head` does, is no failure.
    pub fn print(&self, reply: Reply) -> Result<(), StdoutError> {
        stderr().write_all(self.messages(&reply).as_bytes()).ok();
        write_stdout(if self.json { format!("{}\n", reply.into_json()) } else { reply.text })
    }

    fn messages(&self, reply: &Reply) -> String {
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
        messages
    }
}

pub fn report_lost_output(error: StdoutError) -> ExitCode {
    writeln!(stderr(), "error: {error}").ok();
    ExitCode::FAILURE
}

/// Prints help, the version or what is wrong with the call.
pub fn wrong_call(error: &clap::Error) -> ExitCode {
    let code = ExitCode::from(error.exit_code() as u8);
    if !error.use_stderr() && !stdout().is_terminal() {
        return write_stdout(error.to_string()).map_or_else(report_lost_output, |()| code);
    }
    error.print().ok();
    // The arguments could not be parsed, so they are searched.
    if error.use_stderr() && std::env::args_os().any(|argument| argument == "--json") {
        let diagnostic = json!({"severity": "error", "file": null, "line": null, "column": null, "message": error.to_string(), "help": null});
        let document = json!({"ok": false, "diagnostics": [diagnostic]});
        // The wrong call stays the reason for the exit code.
        write_stdout(format!("{document}\n")).map_err(report_lost_output).ok();
    }
    code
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
/// At most `length` characters of a text, with an ellipsis for the rest.
pub fn shortened(text: &str, length: usize) -> String {
    match text.char_indices().nth(length) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

pub fn hex(hash: &[u8]) -> String {
    hash.iter().map(|byte| format!("{byte:02x}")).collect()
}
