//! Recovery after a crash.
//!
//! While there is unsaved work, a thread keeps a copy in the data folder: an ordinary `.vox` file with
//! one more chunk, which names the file that the work belongs to and the hash that it had. A running painter holds a lock beside
//! its copy, so a copy whose lock is free was left by one that died.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::JoinHandle;
use std::time::{Duration, Instant, SystemTime, UNIX_EPOCH};

use serde_json::{Value, json};
use voxcade_voxel::{RawChunk, vox};

use super::{Origin, about, open, write};
use crate::Document;

const CHUNK: [u8; 4] = *b"VXRC";
const VERSION: u64 = 1;
/// The longest that work waits to be copied, so that a burst of edits is one write.
const PATIENCE: Duration = Duration::from_secs(1);

/// Unsaved work and the file that it belongs to, or none when all is saved.
type Work = Option<(Document, Option<Origin>)>;

/// Keeps the copy of one running painter.
pub struct Keeper {
    sender: Option<Sender<Work>>,
    thread: Option<JoinHandle<()>>,
    problems: Receiver<String>,
}

impl Keeper {
    /// Starts keeping copies in `folder`.
    pub fn start(folder: &Path) -> Self {
        let stamp = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_nanos();
        Self::keeping(folder.join(format!("{stamp}-{}.vox", std::process::id())), None)
    }

    /// Goes on with a dead painter's copy as its own, so that the work is never without one.
    pub fn take_over(&mut self, orphan: Orphan) {
        self.update(None);
        *self = Self::keeping(orphan.file, Some(orphan.lock));
    }

    fn keeping(file: PathBuf, held: Option<File>) -> Self {
        let ((sender, work), (complain, problems)) = (mpsc::channel(), mpsc::channel());
        let thread = std::thread::spawn(move || keep(&file, held, &work, &complain));
        Self { sender: Some(sender), thread: Some(thread), problems }
    }

    /// Hands over the latest unsaved work, or none to remove the copy.
    pub fn update(&self, work: Work) {
        self.sender.iter().for_each(|sender| drop(sender.send(work.clone())));
    }

    /// Why a copy could not be written, once.
    pub fn problem(&self) -> Option<String> {
        self.problems.try_recv().ok()
    }
}

impl Drop for Keeper {
    fn drop(&mut self) {
        self.sender = None;
        self.thread.take().map(JoinHandle::join);
    }
}

fn lock(file: &Path) -> Option<File> {
    let lock = File::options().create(true).append(true).open(file.with_extension("lock")).ok()?;
    lock.try_lock().ok().map(|()| lock)
}

fn remove(file: &Path) {
    // A copy that cannot be removed is only offered again.
    fs::remove_file(file).ok();
    fs::remove_file(file.with_extension("lock")).ok();
}

fn keep(file: &Path, mut held: Option<File>, work: &Receiver<Work>, complain: &Sender<String>) {
    let mut last_write: Option<Instant> = None;
    while let Ok(mut latest) = work.recv() {
        let wait = || last_write.map_or(Duration::ZERO, |last| PATIENCE.saturating_sub(last.elapsed()));
        while let Ok(newer) = work.recv_timeout(wait()) {
            latest = newer;
        }
        let Some((document, origin)) = latest else {
            held = None;
            remove(file);
            continue;
        };
        file.parent().map(fs::create_dir_all);
        held = held.or_else(|| lock(file));
        let mut scene = document.to_scene();
        let note = json!({
            "version": VERSION,
            "file": origin.as_ref().map(|origin| origin.path.to_string_lossy()),
            "hash": origin.as_ref().and_then(|origin| Some(origin.hash?.to_string())),
        });
        scene.other_chunks.push(RawChunk {
            id: CHUNK,
            content: note.to_string().into(),
            children: Vec::new(),
        });
        if let Err(problem) = write(file, &vox::write(&scene)) {
            complain.send(format!("Work is not being kept safe from a crash. {problem}")).ok();
        }
        last_write = Some(Instant::now());
    }
}

/// A copy that a dead painter left. No other painter offers it while this is held.
pub struct Orphan {
    /// The copy.
    pub file: PathBuf,
    /// The work.
    pub document: Document,
    /// The file that it belongs to, unless it was never saved.
    pub origin: Option<Origin>,
    lock: File,
}

impl Orphan {
    /// The newest copy in `folder` that can be read, and what is wrong with any newer ones, which stay.
    pub fn find(folder: &Path) -> (Option<Self>, Vec<String>) {
        let mut files: Vec<_> =
            fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()).collect();
        files.retain(|file| super::extension(file) == "vox");
        files.sort();
        let mut problems = Vec::new();
        let found = files
            .into_iter()
            .rev()
            .find_map(|file| Self::read(lock(&file)?, file).map_err(|problem| problems.push(problem)).ok());
        (found, problems)
    }

    fn read(lock: File, file: PathBuf) -> Result<Self, String> {
        let (mut document, _) = open(&file)?;
        let chunks = &mut document.scene_mut().other_chunks;
        let note =
            chunks.iter().rposition(|chunk| chunk.id == CHUNK).map(|index| chunks.remove(index).content);
        let note: Value = note.and_then(|note| serde_json::from_slice(&note).ok()).unwrap_or_default();
        if note["version"].as_u64() > Some(VERSION) {
            return Err(about(&file, "a newer release left this recovery file, so it was left alone"));
        }
        let hash = note["hash"].as_str().and_then(|hash| hash.parse().ok());
        let origin = note["file"].as_str().map(|path| Origin { path: path.into(), hash });
        Ok(Self { file, document, origin, lock })
    }

    /// Removes the copy.
    pub fn discard(self) {
        let file = self.file.clone();
        drop(self);
        remove(&file);
    }
}
