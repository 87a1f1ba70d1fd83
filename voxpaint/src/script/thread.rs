//! A console on a thread of its own. A Luau VM cannot move between threads, and its globals must last.

use std::sync::mpsc::{self, Sender};

use voxcade_script::ScriptError;

use super::console::Console;
use crate::editor::{Editor, Progress};
use crate::job::{Job, spawn_thread};

pub struct Ran {
    /// The fork that the script worked on.
    pub editor: Editor,
    pub output: Vec<String>,
    pub result: Result<(), ScriptError>,
}

struct Request {
    editor: Editor,
    name: String,
    source: String,
    answer: Sender<Ran>,
}

pub struct ConsoleThread(Sender<Request>);

impl Default for ConsoleThread {
    fn default() -> Self {
        let (sender, requests) = mpsc::channel();
        let serve = move || {
            let mut console = Console::default();
            for Request { mut editor, name, source, answer } in requests {
                let result = console.run(&mut editor, &name, &source);
                answer.send(Ran { editor, output: std::mem::take(&mut console.output), result }).ok();
            }
        };
        spawn_thread(serve);
        Self(sender)
    }
}

impl ConsoleThread {
    pub fn run(&self, editor: &Editor, name: &str, source: &str) -> Job<Ran> {
        let progress = Progress::default();
        let editor = editor.fork(progress.clone());
        let (job, answer) = Job::awaiting(progress);
        self.0.send(Request { editor, name: name.to_owned(), source: source.to_owned(), answer }).ok();
        job
    }
}
