//! A picture that another thread refines, and starts again whenever it is asked for another.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};

use voxcade_trace::{Finish, Render, Scene, Shot, TooLarge};

use super::figure::Figure;
use super::setup::Setup;
use crate::job::spawn_thread;

/// A picture starts with a sketch of about this many pixels, which is quick enough to follow the camera.
const SKETCH_PIXELS: u32 = 40_000;
const SKETCH_SAMPLES: u32 = 3;
/// The samples between two glimpses double, from and up to these.
const FIRST_BATCH: u32 = 2;
const LARGEST_BATCH: u32 = 32;

/// The picture so far.
pub struct Glimpse {
    pub size: [u32; 2],
    /// sRGB with straight alpha.
    pub pixels: Vec<[u8; 4]>,
    /// A sketch counts as 0.
    pub samples: u32,
}

#[derive(Clone)]
struct Request {
    figure: Arc<Figure>,
    setup: Setup,
    /// It goes up whenever the samples so far are of no more use.
    version: u64,
}

/// Dropping it stops the work.
pub struct Live {
    asked: Option<Request>,
    version: Arc<AtomicU64>,
    requests: Sender<Request>,
    glimpses: Receiver<Result<Glimpse, TooLarge>>,
}

struct Worker {
    request: Request,
    version: Arc<AtomicU64>,
    requests: Receiver<Request>,
    glimpses: Sender<Result<Glimpse, TooLarge>>,
    wake: Box<dyn Fn() + Send>,
}

impl Live {
    /// `wake` is called from the other thread for each new glimpse.
    pub fn new(wake: impl Fn() + Send + 'static) -> Self {
        let version = Arc::new(AtomicU64::new(0));
        let (requests, their_requests) = mpsc::channel::<Request>();
        let (their_glimpses, glimpses) = mpsc::channel();
        let their_version = version.clone();
        spawn_thread(move || {
            let Ok(request) = their_requests.recv() else { return };
            let mut worker = Worker {
                request,
                version: their_version,
                requests: their_requests,
                glimpses: their_glimpses,
                wake: Box::new(wake),
            };
            // With threads of its own, the window's work never queues behind it.
            if let Ok(pool) = rayon::ThreadPoolBuilder::new().build() {
                pool.install(move || while worker.trace_figure().is_some() {});
            }
        });
        Self { asked: None, version, requests, glimpses }
    }

    /// Asking for the same again costs nothing.
    pub fn ask(&mut self, figure: Figure, setup: Setup) {
        let same_figure = self.asked.as_ref().filter(|asked| *asked.figure == figure);
        if same_figure.is_some_and(|asked| asked.setup == setup) {
            return;
        }
        if !same_figure.is_some_and(|asked| asked.setup.has_the_light_of(&setup)) {
            self.version.fetch_add(1, Ordering::Relaxed);
        }
        let figure = same_figure.map_or_else(|| Arc::new(figure), |asked| asked.figure.clone());
        let request = Request { figure, setup, version: self.version.load(Ordering::Relaxed) };
        self.requests.send(request.clone()).ok();
        self.asked = Some(request);
    }

    /// The newest since the last call.
    pub fn glimpse(&self) -> Option<Result<Glimpse, TooLarge>> {
        self.glimpses.try_iter().last()
    }
}

impl Drop for Live {
    fn drop(&mut self) {
        self.version.fetch_add(1, Ordering::Relaxed);
    }
}

/// What returns an `Option` here gives none once the window has gone.
impl Worker {
    /// Works until another figure is asked for.
    fn trace_figure(&mut self) -> Option<()> {
        let figure = self.request.figure.clone();
        let built = figure.with_model(|model, floor| Scene::new(model).map(|scene| (scene, floor)));
        let built = built.map_err(|problem| self.send(Err(problem)));
        while Arc::ptr_eq(&figure, &self.request.figure) {
            match &built {
                Ok((scene, floor)) => self.trace_shot(scene, &self.request.setup.shot(scene, *floor))?,
                Err(_) => self.wait()?,
            }
        }
        Some(())
    }

    /// Works until other light is asked for.
    fn trace_shot(&mut self, scene: &Scene, shot: &Shot) -> Option<()> {
        let version = self.request.version;
        self.sketch(scene, shot)?;
        self.catch_up();
        let mut render = Render::new(scene, shot);
        while self.request.version == version {
            let missing = self.request.setup.tracing.samples.saturating_sub(render.samples());
            let batch = render.samples().clamp(FIRST_BATCH, LARGEST_BATCH).min(missing);
            let newest = &self.version;
            let Some(refined) =
                render.add_samples_unless(batch, &|| newest.load(Ordering::Relaxed) != version)
            else {
                return self.wait();
            };
            render = refined;
            let pixels = render.develop(&self.request.setup.finish());
            self.send(Ok(Glimpse { size: shot.size, pixels, samples: render.samples() }))?;
            if batch == missing {
                self.wait()?;
            }
            self.catch_up();
        }
        Some(())
    }

    /// It is never cancelled, so that something shows however quickly the camera moves.
    fn sketch(&self, scene: &Scene, shot: &Shot) -> Option<()> {
        let shrink = (shot.size[0] * shot.size[1] / SKETCH_PIXELS).isqrt().max(1);
        let size = shot.size.map(|side| side.div_ceil(shrink));
        let mut render = Render::new(scene, &Shot { size, ..*shot });
        render.add_samples(SKETCH_SAMPLES);
        let pixels = render.develop(&Finish { denoise: true, ..self.request.setup.finish() });
        self.send(Ok(Glimpse { size, pixels, samples: 0 }))
    }

    fn send(&self, glimpse: Result<Glimpse, TooLarge>) -> Option<()> {
        self.glimpses.send(glimpse).ok()?;
        (self.wake)();
        Some(())
    }

    fn wait(&mut self) -> Option<()> {
        self.request = self.requests.recv().ok()?;
        self.catch_up();
        Some(())
    }

    fn catch_up(&mut self) {
        if let Some(newest) = self.requests.try_iter().last() {
            self.request = newest;
        }
    }
}
