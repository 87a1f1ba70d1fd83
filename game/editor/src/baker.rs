//! The thread that bakes the folder: when it is asked to, and when a file has changed.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use pipeline::{AssetId, BuildState, Diagnostic, Options, Outcome, Scan};
use tempfile::TempDir;
use voxcade_pack::{Kind, Pack};
use voxcade_sim::Content;

/// The least time between two looks at the folder.
const POLL: Duration = Duration::from_millis(200);
/// In a large folder a look takes long, and the wait after it is this many times as long.
const IDLE_FACTOR: u32 = 10;

pub struct Bake {
    /// Without whatever has errors. `None` if not even that could be made.
    pub content: Option<Arc<Content>>,
    pub base: Arc<Content>,
    pub art_revision: u64,
    pub diagnostics: Vec<Diagnostic>,
    /// The file of each asset and definition.
    pub sources: BTreeMap<AssetId, PathBuf>,
    /// How many requests it answers, in all.
    requests: u64,
}

pub struct Baker {
    requests: Option<Sender<()>>,
    bakes: Receiver<Bake>,
    thread: Option<JoinHandle<()>>,
    asked: u64,
    answered: u64,
}

impl Baker {
    pub fn start(options: Options) -> std::io::Result<Self> {
        let (requests, inbox) = mpsc::channel();
        let (outbox, bakes) = mpsc::channel();
        let oven = Oven {
            options,
            state: BuildState::default(),
            scratch: tempfile::tempdir()?,
            base: Arc::default(),
            last: Arc::default(),
        };
        let thread = std::thread::spawn(move || oven.run(&inbox, &outbox));
        let mut baker = Self { requests: Some(requests), bakes, thread: Some(thread), asked: 0, answered: 0 };
        baker.request();
        Ok(baker)
    }

    pub fn request(&mut self) {
        if self.requests.as_ref().is_some_and(|requests| requests.send(()).is_ok()) {
            self.asked += 1;
        }
    }

    pub fn is_busy(&self) -> bool {
        self.answered < self.asked
    }

    /// The latest bake that has not been taken.
    pub fn take(&mut self) -> Option<Bake> {
        let bake = self.bakes.try_iter().last()?;
        self.answered = bake.requests;
        Some(bake)
    }
}

/// The thread is waited for, so that it removes its packs.
impl Drop for Baker {
    fn drop(&mut self) {
        self.requests = None;
        if let Some(thread) = self.thread.take() {
            thread.join().ok();
        }
    }
}

struct Oven {
    options: Options,
    state: BuildState,
    /// For the packs, from which the next bake copies what has not changed.
    scratch: TempDir,
    base: Arc<Content>,
    last: Arc<Content>,
}

impl Oven {
    fn run(mut self, requests: &Receiver<()>, bakes: &Sender<Bake>) {
        let mut seen = None;
        let mut count = 0;
        let mut wait = POLL;
        loop {
            let asked = match requests.recv_timeout(wait) {
                Ok(()) => 1 + requests.try_iter().count() as u64,
                Err(RecvTimeoutError::Timeout) => 0,
                Err(RecvTimeoutError::Disconnected) => return,
            };
            count += asked;
            let started = Instant::now();
            let scan = Scan::new(&self.options.dir, &self.options.base);
            wait = POLL.max(started.elapsed() * IDLE_FACTOR);
            let fingerprint = scan.fingerprint();
            if asked > 0 || fingerprint.is_none() || fingerprint != seen {
                seen = fingerprint;
                bakes.send(self.bake(scan, count)).ok();
            }
        }
    }

    fn bake(&mut self, scan: Scan, requests: u64) -> Bake {
        let mut outcome = pipeline::rebake(&self.options, scan, &mut self.state, &|_, _| {});
        let sources = outcome.sources().map(|(id, path)| (id.clone(), path.to_owned())).collect();
        let content = self.load(&mut outcome).unwrap_or_else(|error| {
            outcome.diagnostics.push(error);
            None
        });
        let art_revision = content.as_deref().map_or(0, art_revision);
        Bake {
            content,
            base: self.base.clone(),
            art_revision,
            diagnostics: outcome.diagnostics,
            sources,
            requests,
        }
    }

    fn load(&mut self, outcome: &mut Outcome) -> Result<Option<Arc<Content>>, Diagnostic> {
        let baked = std::mem::take(&mut outcome.packs);
        let paths: Vec<_> =
            (0..baked.len()).map(|index| self.scratch.path().join(index.to_string())).collect();
        let Some(first) = paths.first() else { return Ok(None) };
        pipeline::write_packs(baked, &paths, false, &mut self.state).map_err(|failed| failed.error)?;
        let mut packs = self.options.base.iter().map(|path| open(path)).collect::<Result<Vec<_>, _>>()?;
        self.base = self.link(&packs, &self.base)?;
        packs.push(open(first)?);
        self.last = self.link(&packs, &self.last)?;
        Ok(Some(self.last.clone()))
    }

    /// It is `earlier` itself if that has the same packs.
    fn link(&self, packs: &[Arc<Pack>], earlier: &Arc<Content>) -> Result<Arc<Content>, Diagnostic> {
        let hash = |pack: &Arc<Pack>| pack.content_hash();
        if packs.iter().map(hash).eq(earlier.packs().iter().map(hash)) {
            return Ok(earlier.clone());
        }
        Content::load_after(packs.to_vec(), earlier).map(Arc::new).map_err(|error| {
            Diagnostic::error(self.options.base.get(error.pack).unwrap_or(&self.options.dir), error)
        })
    }
}

/// It is read whole, since its file may be replaced.
fn open(path: &Path) -> Result<Arc<Pack>, Diagnostic> {
    Pack::from_vec(voxcade_files::read(path)?).map(Arc::new).map_err(|error| Diagnostic::error(path, error))
}

fn art_revision(content: &Content) -> u64 {
    let mut hasher = DefaultHasher::new();
    for entry in content.packs().iter().flat_map(|pack| pack.entries().unwrap_or_default()) {
        if !matches!(entry.kind, Kind::Level | Kind::Path | Kind::Pattern) {
            entry.checksum.hash(&mut hasher);
        }
    }
    hasher.finish()
}
