//! `luau-check DEFINITIONS FILE...`: strict type checks and lints. Any finding fails.

use std::error::Error;
use std::fs::read_to_string;
use std::process::ExitCode;

fn main() -> Result<ExitCode, Box<dyn Error>> {
    let (mut paths, mut checker, mut findings) = (std::env::args().skip(1), luau_analyze::Checker::new()?, 0);
    checker
        .add_definitions(&read_to_string(paths.next().ok_or("usage: luau-check DEFINITIONS FILE...")?)?)?;
    for path in paths {
        let found = checker.check(&read_to_string(&path)?)?.diagnostics;
        // Files are checked one at a time, so no `require` can be followed.
        for finding in found.iter().filter(|finding| !finding.message.starts_with("Unknown require")) {
            eprintln!("{path}:{}:{}: {}", finding.line + 1, finding.col + 1, finding.message);
            findings += 1;
        }
    }
    Ok(if findings == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
