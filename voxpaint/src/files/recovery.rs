//! Recovery after a crash.
//!
//! While there is unsaved work, a thread keeps a copy in the data folder: an ordinary `.vox` file with one
//! more chunk, which names the file that the work belongs to and the hash that it had. A running painter
//! holds a lock beside its copy, so a copy whose lock is free was left by one that died.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::JoinHandle;
use std::time::{Duration, Instant, SystemTime, UNIX_EPOCH};

use serde_json::{Value, json};
use voxcade_voxel::{RawChunk, vox};

use super::disk::{extension, write};
use super::error::FileError;
use super::models::open;
use super::origin::Origin;
use crate::document::Document;

const CHUNK: [u8; 4] = *b"VXRC";
const VERSION: u64 = 1;
/// The least time between two writes, so that a burst of edits is one write.
const WRITE_INTERVAL: Duration = Duration::from_secs(1);

struct UnsavedWork {
    document: Document,
    origin: Option<Origin>,
}

impl UnsavedWork {
    fn to_bytes(&self) -> Vec<u8> {
        let origin = self.origin.as_ref();
        let note = json!({
            "version": VERSION,
            "file": origin.map(|origin| origin.path.to_string_lossy()),
            "hash": origin.and_then(|origin| origin.hash).map(|hash| hash.to_string()),
        });
        let mut scene = self.document.to_scene();
        scene.other_chunks.push(RawChunk {
            id: CHUNK,
            content: note.to_string().into(),
            children: Vec::new(),
        });
        vox::write(&scene)
    }
}

/// Keeps the copy of one open document.
pub struct Autosave {
    /// Takes the latest work, or none when all is saved.
    sender: Option<Sender<Option<UnsavedWork>>>,
    thread: Option<JoinHandle<()>>,
    problems: Receiver<FileError>,
}

impl Autosave {
    pub fn start(folder: &Path) -> Self {
        let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_nanos();
        Self::spawn(folder.join(format!("{now}-{}.vox", std::process::id())), None)
    }

    /// Goes on with a dead painter's copy as its own, so that the work is never without one.
    pub fn take_over(&mut self, recovered: RecoveryFile) {
        self.remove_copy();
        *self = Self::spawn(recovered.file, Some(recovered.lock));
    }

    fn spawn(file: PathBuf, lock: Option<File>) -> Self {
        let (sender, work) = mpsc::channel();
        let (report, problems) = mpsc::channel();
        let thread = std::thread::spawn(move || write_copies(&file, lock, &work, &report));
        Self { sender: Some(sender), thread: Some(thread), problems }
    }

    pub fn save_copy(&self, document: Document, origin: Option<Origin>) {
        self.send(Some(UnsavedWork { document, origin }));
    }

    pub fn remove_copy(&self) {
        self.send(None);
    }

    fn send(&self, work: Option<UnsavedWork>) {
        if let Some(sender) = &self.sender {
            sender.send(work).ok();
        }
    }

    /// Why a copy could not be written, once.
    pub fn problem(&self) -> Option<FileError> {
        self.problems.try_recv().ok()
    }
}

impl Drop for Autosave {
    /// Waits for the last write.
    fn drop(&mut self) {
        self.sender = None;
        if let Some(thread) = self.thread.take() {
            thread.join().ok();
        }
    }
}

fn try_lock(file: &Path) -> Option<File> {
    let lock = File::options().create(true).append(true).open(file.with_extension("lock")).ok()?;
    lock.try_lock().ok()?;
    Some(lock)
}

fn remove(file: &Path) {
    // A copy that cannot be removed is only offered again.
    fs::remove_file(file).ok();
    fs::remove_file(file.with_extension("lock")).ok();
}

fn write_copies(
    file: &Path,
    mut lock: Option<File>,
    work: &Receiver<Option<UnsavedWork>>,
    report: &Sender<FileError>,
) {
    let mut next_write = Instant::now();
    while let Ok(mut latest) = work.recv() {
        while let Ok(newer) = work.recv_timeout(next_write.saturating_duration_since(Instant::now())) {
            latest = newer;
        }
        let Some(unsaved) = latest else {
            lock = None;
            remove(file);
            continue;
        };
        if let Some(folder) = file.parent() {
            // If this fails, so does the write, which is reported.
            fs::create_dir_all(folder).ok();
        }
        if lock.is_none() {
            lock = try_lock(file);
        }
        if let Err(cause) = write(file, &unsaved.to_bytes()) {
            report.send(FileError::Autosave { cause: Box::new(cause) }).ok();
        }
        next_write = Instant::now() + WRITE_INTERVAL;
    }
}

/// A copy that a dead painter left. No other painter offers it while this is held.
pub struct RecoveryFile {
    pub file: PathBuf,
    pub document: Document,
    /// The file that the work belongs to, unless it was never saved.
    pub origin: Option<Origin>,
    lock: File,
}

impl RecoveryFile {
    /// The copies in `folder` that can be read, oldest first, and what is wrong with the others, which stay.
    pub fn find(folder: &Path) -> (Vec<Self>, Vec<FileError>) {
        let entries = fs::read_dir(folder).into_iter().flatten().flatten();
        let mut files: Vec<_> = entries.map(|entry| entry.path()).collect();
        files.retain(|file| extension(file) == "vox");
        files.sort();
        let mut found = Vec::new();
        let mut problems = Vec::new();
        for file in files {
            let Some(lock) = try_lock(&file) else { continue };
            match Self::read(file, lock) {
                Ok(recovery) => found.push(recovery),
                Err(problem) => problems.push(problem),
            }
        }
        (found, problems)
    }

    fn read(file: PathBuf, lock: File) -> Result<Self, FileError> {
        let mut document = open(&file)?.document;
        let chunks = &mut document.scene_mut().other_chunks;
        let note: Value = match chunks.iter().rposition(|chunk| chunk.id == CHUNK) {
            Some(index) => serde_json::from_slice(&chunks.remove(index).content).unwrap_or_default(),
            None => Value::Null,
        };
        if note["version"].as_u64() > Some(VERSION) {
            return Err(FileError::NewerRecovery { path: file });
        }
        let hash = note["hash"].as_str().and_then(|hash| hash.parse().ok());
        let origin = note["file"].as_str().map(|path| Origin { path: path.into(), hash });
        Ok(Self { file, document, origin, lock })
    }

    /// Removes the copy.
    pub fn discard(self) {
        drop(self.lock);
        remove(&self.file);
    }
}
