//! A virtual X display, with a keyboard and a mouse.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use image::RgbImage;
use tempfile::TempDir;

use crate::sandbox::{Ran, Running};
use crate::wait::eventually;

/// An Xvfb server of this test's own.
pub struct Display {
    name: String,
    folder: TempDir,
    _server: Running,
}

impl Display {
    /// Starts one with a screen of `width` × `height`.
    pub fn start(width: u32, height: u32) -> Self {
        let folder = TempDir::new().unwrap();
        let mut command = Command::new("Xvfb");
        command
            .args(["-displayfd", "1", "-noreset", "-screen", "0", &format!("{width}x{height}x24"), "-fbdir"])
            .arg(folder.path());
        command.stdout(Stdio::piped()).stderr(Stdio::null());
        let mut server = Running(command.spawn().expect("Xvfb is needed; scripts/test installs it"));
        let mut number = String::new();
        BufReader::new(server.0.stdout.take().unwrap()).read_line(&mut number).unwrap();
        Self { name: format!(":{}", number.trim()), folder, _server: server }
    }

    /// What `DISPLAY` must hold for a program to use it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Starts a program, waits for a window with `title` in its title, and gives that the keyboard.
    pub fn open(&self, command: &mut Command, title: &str) -> Running {
        self.open_and_search(command, &format!("--name {title}"))
    }

    /// The same for a window that xdotool's `search` finds by these words.
    pub fn open_and_search(&self, command: &mut Command, words: &str) -> Running {
        let mut program = Running(command.env("DISPLAY", &self.name).spawn().unwrap());
        eventually("the window", || {
            assert_eq!(program.0.try_wait().unwrap(), None, "the program ended");
            let search = self.try_xdotool(&format!("search --onlyvisible {words} windowfocus"));
            (search.code == Some(0)).then_some(())
        });
        program
    }

    /// Runs xdotool with these words, and returns what it prints.
    #[track_caller]
    pub fn xdotool(&self, words: &str) -> String {
        self.try_xdotool(words).ok().stdout
    }

    /// The title of the window that has the keyboard.
    pub fn title(&self) -> String {
        self.xdotool("getwindowfocus getwindowname")
    }

    /// The id of a visible window whose title matches a pattern.
    pub fn window(&self, title: &str) -> Option<String> {
        let search = self.try_xdotool(&format!("search --onlyvisible --name {title}"));
        search.stdout.lines().next().map(str::to_owned)
    }

    /// What is on the screen, read from the X Window Dump that the server keeps.
    pub fn screenshot(&self) -> RgbImage {
        let dump = std::fs::read(self.folder.path().join("Xvfb_screen0")).unwrap();
        let field = |index: usize| u32::from_be_bytes(dump[4 * index..][..4].try_into().unwrap());
        let header_size = field(0);
        let width = field(4);
        let height = field(5);
        let bytes_per_row = field(12);
        let color_map_size = 12 * field(19);
        RgbImage::from_fn(width, height, |x, y| {
            let pixel = (header_size + color_map_size + y * bytes_per_row + 4 * x) as usize;
            // The dump has blue first.
            [dump[pixel + 2], dump[pixel + 1], dump[pixel]].into()
        })
    }

    fn try_xdotool(&self, words: &str) -> Ran {
        Ran::from(Command::new("xdotool").args(words.split_whitespace()).env("DISPLAY", &self.name))
    }
}
