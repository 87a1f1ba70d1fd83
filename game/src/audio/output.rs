//! One stream to the system's default output, for as long as that lasts.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{BufferSize, Device, ErrorKind, Stream, StreamConfig};
use kira::backend::Renderer;
use kira::backend::cpal::cpal;

/// An output that asks for no samples for so long has gone. On Linux, that is the only sure sign of a lost server.
const LONGEST_STALL: Duration = Duration::from_secs(if cfg!(target_os = "linux") { 1 } else { 5 });
/// ALSA's thread would otherwise try again at once, and take a whole core while an error lasts.
const PAUSE_AFTER_ERROR: Duration = Duration::from_millis(1);
/// ALSA keeps two buffers of this length.
const ALSA_BUFFER_SECONDS: f32 = 0.04;

pub struct Output {
    _stream: Stream,
    signs: Arc<Signs>,
    last_heard: Instant,
}

/// What the stream's thread tells.
#[derive(Default)]
struct Signs {
    has_played: AtomicBool,
    has_failed: AtomicBool,
}

impl Output {
    pub fn open(renderer: &Arc<Mutex<Renderer>>) -> Option<Self> {
        silence_alsa();
        // `default_host` panics on a mistake in ALSA's settings.
        let host = cpal::host_from_id(*cpal::available_hosts().first()?).ok()?;
        let device = host.default_output_device()?;
        let usual = device.default_output_config().ok()?.config();
        // ALSA's own choice can be 10 ms, which a busy machine cannot keep filled.
        if cfg!(target_os = "linux") {
            let buffer_size = BufferSize::Fixed((usual.sample_rate as f32 * ALSA_BUFFER_SECONDS) as u32);
            if let Some(output) = Self::start(&device, StreamConfig { buffer_size, ..usual }, renderer) {
                return Some(output);
            }
        }
        Self::start(&device, usual, renderer)
    }

    fn start(device: &Device, config: StreamConfig, renderer: &Arc<Mutex<Renderer>>) -> Option<Self> {
        renderer.lock().ok()?.on_change_sample_rate(config.sample_rate);
        let signs = Arc::new(Signs::default());
        let mut fill = filler(renderer.clone(), config.channels, signs.clone());
        let stream = device.build_output_stream(
            config,
            move |samples, _| fill(samples),
            error_handler(signs.clone()),
            None,
        );
        let stream = stream.ok()?;
        stream.play().ok()?;
        Some(Self { _stream: stream, signs, last_heard: Instant::now() })
    }

    pub fn is_playing(&mut self) -> bool {
        if self.signs.has_played.swap(false, Ordering::Relaxed) {
            self.last_heard = Instant::now();
        }
        !self.signs.has_failed.load(Ordering::Relaxed) && self.last_heard.elapsed() < LONGEST_STALL
    }

    /// Returns when it last played.
    pub fn close(self) -> Instant {
        self.last_heard
    }
}

fn filler(renderer: Arc<Mutex<Renderer>>, channels: u16, signs: Arc<Signs>) -> impl FnMut(&mut [f32]) {
    let mut is_first_call = true;
    move |samples| {
        if is_first_call {
            silence_alsa();
            is_first_call = false;
        }
        signs.has_played.store(true, Ordering::Relaxed);
        // Nothing else takes the lock while a stream plays.
        match renderer.try_lock() {
            Ok(mut renderer) => {
                renderer.on_start_processing();
                renderer.process(samples, channels);
            }
            Err(_) => samples.fill(0.0),
        }
    }
}

fn error_handler(signs: Arc<Signs>) -> impl FnMut(cpal::Error) {
    move |error| match error.kind() {
        ErrorKind::DeviceNotAvailable | ErrorKind::StreamInvalidated => {
            signs.has_failed.store(true, Ordering::Relaxed);
        }
        ErrorKind::Xrun | ErrorKind::DeviceChanged => {}
        // It may pass: ALSA's plugin for PulseAudio reports I/O errors for a moment at each start and underrun.
        _ => std::thread::sleep(PAUSE_AFTER_ERROR),
    }
}

/// ALSA prints many lines for each device that it misses. This thread's go to a buffer, which the next call drops.
fn silence_alsa() {
    #[cfg(target_os = "linux")]
    alsa::Output::local_error_handler().ok();
}
