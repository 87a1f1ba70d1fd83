//! Keeps the mixer playing on a desktop's default output, as devices and sound servers come and go.
//!
//! Kira's own back end gives up when there is no output for a moment, and panics if one fails to open.

use std::convert::Infallible;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use kira::backend::{Backend, Renderer};

use super::output::Output;
use crate::notices::note;

/// Until an output gives its own.
const FIRST_RATE: u32 = 48_000;
/// How often an output is asked whether it still plays.
const CHECK_TIME: Duration = Duration::from_millis(100);
/// How often it looks for an output while there is none.
const RETRY_TIME: Duration = Duration::from_secs(1);
/// What is not heard is mixed coarsely.
const UNHEARD_RATE: u32 = 1000;
/// Few effects last longer, and the machine may have slept for hours.
const LONGEST_SKIP: Duration = Duration::from_secs(10);

/// Its thread ends when it is dropped.
pub struct DefaultDevice {
    _keep_alive: Option<Sender<Infallible>>,
}

impl Backend for DefaultDevice {
    type Settings = ();
    type Error = std::io::Error;

    fn setup((): (), _: usize) -> std::io::Result<(Self, u32)> {
        Ok((Self { _keep_alive: None }, FIRST_RATE))
    }

    fn start(&mut self, renderer: Renderer) -> std::io::Result<()> {
        let (keep_alive, alive) = channel();
        let renderer = Arc::new(Mutex::new(renderer));
        std::thread::Builder::new().name("sound".into()).spawn(move || keep_playing(&renderer, &alive))?;
        self._keep_alive = Some(keep_alive);
        Ok(())
    }
}

fn keep_playing(renderer: &Arc<Mutex<Renderer>>, alive: &Receiver<Infallible>) {
    let is_alive_after = |time| alive.recv_timeout(time) == Err(RecvTimeoutError::Timeout);
    let mut has_said_silent = false;
    loop {
        let silent_since = Instant::now();
        if let Some(mut output) = Output::open(renderer) {
            loop {
                if !is_alive_after(CHECK_TIME) {
                    return;
                }
                if !output.is_playing() {
                    break;
                }
            }
            let silent_since = output.close();
            skip(renderer, silent_since.elapsed());
        } else {
            if !has_said_silent {
                note("no audio device was found, so the game is silent until there is one");
                has_said_silent = true;
            }
            if !is_alive_after(RETRY_TIME) {
                return;
            }
            skip(renderer, silent_since.elapsed());
        }
    }
}

/// Plays to nowhere. Otherwise every effect would wait for the next output, and they would all start at once.
fn skip(renderer: &Mutex<Renderer>, time: Duration) {
    let frames = time.min(LONGEST_SKIP).as_secs_f32() * UNHEARD_RATE as f32;
    let mut renderer = renderer.lock().unwrap_or_else(PoisonError::into_inner);
    renderer.on_change_sample_rate(UNHEARD_RATE);
    renderer.on_start_processing();
    renderer.process(&mut vec![0.0; frames as usize], 1);
}
