//! The open model in the game: on a test flight, or as a ship for the hangar.

mod packs;

use std::path::Path;
use std::process::{Child, Stdio};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

pub use packs::{Role, hangar_path, keep_in_hangar, write_ship};
use packs::{Workshop, game};

use crate::Document;

/// How long a game has to end by itself.
const GRACE: Duration = Duration::from_secs(2);

/// What the painter asks of a flight.
enum Order {
    Start(Document, Role),
    /// Shows this document, if the game is still open.
    Update(Document),
}

/// A game that follows the document. Baking is done on a thread, so that no stroke waits for it.
pub struct Flight {
    orders: Option<Sender<Order>>,
    problems: Receiver<String>,
    thread: Option<JoinHandle<()>>,
}

/// The game's process, which ends with the flight.
struct Flying(Child, Role);

impl Drop for Flying {
    fn drop(&mut self) {
        drop(self.0.stdin.take());
        let asked = Instant::now();
        while matches!(self.0.try_wait(), Ok(None)) && asked.elapsed() < GRACE {
            std::thread::sleep(Duration::from_millis(10));
        }
        self.0.kill().and_then(|()| self.0.wait()).ok();
    }
}

impl Flight {
    /// `wake` is called when there is a problem to fetch.
    pub fn new(wake: impl Fn() + Send + 'static) -> Self {
        let ((orders, inbox), (outbox, problems)) = (mpsc::channel(), mpsc::channel());
        let thread = std::thread::spawn(move || {
            // In this order, so that the game ends before its pack is deleted.
            let (mut workshop, mut flying) = (None, None);
            while let Ok(first) = inbox.recv() {
                let order = inbox.try_iter().fold(first, |earlier, later| match (earlier, later) {
                    (Order::Start(_, role), Order::Update(document)) => Order::Start(document, role),
                    (_, later) => later,
                });
                if let Err(problem) = carry_out(order, &mut workshop, &mut flying) {
                    outbox.send(problem).ok();
                    wake();
                }
            }
        });
        Self { orders: Some(orders), problems, thread: Some(thread) }
    }

    /// Starts the game with the model in a role, unless it is open with it in that role already.
    pub fn start(&self, document: Document, role: Role) {
        self.orders.iter().for_each(|orders| drop(orders.send(Order::Start(document.clone(), role))));
    }

    /// Hands the game a changed document.
    pub fn update(&self, document: Document) {
        self.orders.iter().for_each(|orders| drop(orders.send(Order::Update(document.clone()))));
    }

    /// What has gone wrong since this was last called.
    pub fn problem(&self) -> Option<String> {
        self.problems.try_iter().last()
    }
}

impl Drop for Flight {
    fn drop(&mut self) {
        self.orders = None;
        self.thread.take().map(JoinHandle::join);
    }
}

fn carry_out(
    order: Order,
    workshop: &mut Option<Workshop>,
    flying: &mut Option<Flying>,
) -> Result<(), String> {
    flying.take_if(|flying| !matches!(flying.0.try_wait(), Ok(None)));
    let (document, role) = match (order, &*flying) {
        (Order::Start(document, role), _) | (Order::Update(document), &Some(Flying(_, role))) => {
            (document, role)
        }
        (Order::Update(_), None) => return Ok(()),
    };
    flying.take_if(|flying| flying.1 != role);
    let workshop = match workshop {
        Some(workshop) => workshop,
        None => workshop.insert(Workshop::new()?),
    };
    let pack = workshop.bake_flight(document, role)?;
    if flying.is_none() {
        *flying = Some(Flying(launch(&pack, role)?, role));
    }
    Ok(())
}

/// The game quits when its standard input closes, which the system does however the painter ends.
fn launch(pack: &Path, role: Role) -> Result<Child, String> {
    let level = format!("fly-{}", role.word());
    game(|command| {
        command
            .args(["--dev", "--level", &level, "--mod"])
            .arg(pack)
            .env("VOXCADE_QUIT_WITH_STDIN", "1")
            .stdin(Stdio::piped())
            .spawn()
    })
}
