//! The open model in the game: on a test flight, or as a ship for the hangar.

mod baker;
mod error;
mod game;
mod points;
mod ships;

use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::JoinHandle;

use baker::ModBaker;
pub use baker::Role;
pub use error::FlightError;
use game::RunningGame;
pub use ships::{bake_ship, hangar_path, keep_in_hangar};

use crate::document::Document;

struct Request {
    document: Document,
    /// The clip to play, if not the first.
    clip: Option<String>,
    /// Starts the game in this role. With none, the document is shown only if the game is still open.
    start: Option<Role>,
}

/// A game that follows the document. Baking is done on a thread, so that no stroke waits for it.
pub struct Flight {
    requests: Option<Sender<Request>>,
    problems: Receiver<FlightError>,
    thread: Option<JoinHandle<()>>,
}

/// What that thread holds. The game is first, so that it ends before its packs are deleted.
#[derive(Default)]
struct Worker {
    game: Option<(RunningGame, Role)>,
    baker: Option<ModBaker>,
}

impl Flight {
    /// `wake` is called when there is a problem to fetch.
    pub fn new(wake: impl Fn() + Send + 'static) -> Self {
        let (requests, inbox) = mpsc::channel::<Request>();
        let (outbox, problems) = mpsc::channel();
        let thread = std::thread::spawn(move || {
            let mut worker = Worker::default();
            while let Ok(mut request) = inbox.recv() {
                // Only the latest document is worth baking.
                for later in inbox.try_iter() {
                    request = Request { start: later.start.or(request.start), ..later };
                }
                if let Err(problem) = worker.serve(request) {
                    outbox.send(problem).ok();
                    wake();
                }
            }
        });
        Self { requests: Some(requests), problems, thread: Some(thread) }
    }

    /// Starts the game with the model in a role, unless it is open with it in that role already.
    pub fn start(&self, document: Document, clip: Option<String>, role: Role) {
        self.send(Request { document, clip, start: Some(role) });
    }

    /// Hands the game a changed document.
    pub fn update(&self, document: Document, clip: Option<String>) {
        self.send(Request { document, clip, start: None });
    }

    fn send(&self, request: Request) {
        if let Some(requests) = &self.requests {
            requests.send(request).ok();
        }
    }

    /// What has gone wrong since this was last called.
    pub fn problem(&self) -> Option<FlightError> {
        self.problems.try_iter().last()
    }
}

impl Drop for Flight {
    fn drop(&mut self) {
        self.requests = None;
        if let Some(thread) = self.thread.take() {
            thread.join().ok();
        }
    }
}

impl Worker {
    fn serve(&mut self, request: Request) -> Result<(), FlightError> {
        self.game.take_if(|(game, _)| game.has_ended());
        let flown = self.game.as_ref().map(|&(_, role)| role);
        let Some(role) = request.start.or(flown) else { return Ok(()) };
        if flown != Some(role) {
            self.game = None;
        }
        let baker = match &self.baker {
            Some(baker) => baker,
            None => self.baker.insert(ModBaker::new()?),
        };
        let mods = baker.bake_flight(request.document, request.clip, role)?;
        if self.game.is_none() {
            self.game = Some((RunningGame::start(&format!("fly-{}", role.word()), &mods)?, role));
        }
        Ok(())
    }
}
