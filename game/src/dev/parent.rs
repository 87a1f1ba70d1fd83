//! Ending with the program that started the game, as the painter does for a test flight.

use std::io;
use std::thread::JoinHandle;

/// If this is set, the game quits when its standard input closes.
const VARIABLE: &str = "VOXCADE_QUIT_WITH_STDIN";

pub struct Parent {
    reader: Option<JoinHandle<io::Result<u64>>>,
}

impl Parent {
    pub fn watch() -> Self {
        let read_to_end = || io::copy(&mut io::stdin(), &mut io::sink());
        Self { reader: std::env::var_os(VARIABLE).map(|_| std::thread::spawn(read_to_end)) }
    }

    pub fn has_gone(&self) -> bool {
        self.reader.as_ref().is_some_and(JoinHandle::is_finished)
    }
}
