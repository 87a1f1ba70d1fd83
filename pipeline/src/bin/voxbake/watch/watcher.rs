//! Waits for the inputs of a build to change.
//!
//! The system's events tell of edits at once. They say nothing when a link further up is pointed elsewhere,
//! or a folder above is swapped for another, so the paths are also followed again a few times a second.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use notify::event::ModifyKind;
use notify::{Config, Event, EventKind, RecommendedWatcher, RecursiveMode, Watcher as _};
use pipeline::has_source_extension;

use super::targets::Targets;

/// A save is often several events. It counts as over once there has been none for this long.
const QUIET: Duration = Duration::from_millis(10);
/// Most saves are over sooner, so a build starts after this long, and is dropped if more of the save follows.
/// Not on Windows, where a reader can keep the saving program from opening its file again.
const LULL: Duration = if cfg!(windows) { QUIET } else { Duration::from_millis(1) };
/// The least time between two looks at where the paths lead.
const RECHECK: Duration = Duration::from_millis(200);
/// With thousands of links a look takes long, and the wait after it is this many times as long.
const IDLE_FACTOR: u32 = 50;

struct TimedEvent {
    arrived: Instant,
    event: notify::Result<Event>,
}

/// The system's watches on some [`Targets`]. They end when it is dropped.
struct Subscription {
    events: Receiver<TimedEvent>,
    /// It has been taken from `events`, and comes before those that are still there.
    put_back: Option<TimedEvent>,
    _watches: RecommendedWatcher,
}

impl Subscription {
    fn new(targets: &Targets) -> notify::Result<Self> {
        let (sender, events) = mpsc::channel();
        let send = move |event| drop(sender.send(TimedEvent { arrived: Instant::now(), event }));
        let mut watches = RecommendedWatcher::new(send, Config::default().with_follow_symlinks(false))?;
        let whole = targets.whole_folders().into_iter().map(|path| (path, RecursiveMode::Recursive));
        let flat = targets.flat_folders().into_iter().map(|path| (path, RecursiveMode::NonRecursive));
        for (path, mode) in whole.chain(flat) {
            match watches.watch(path, mode) {
                // It has gone since it was found, which the next look at the paths shows.
                Err(error) if matches!(error.kind, notify::ErrorKind::PathNotFound) || !path.exists() => {}
                result => result?,
            }
        }
        Ok(Self { events, put_back: None, _watches: watches })
    }

    /// None once the deadline has passed with no event waiting.
    fn next(&mut self, deadline: Instant) -> notify::Result<Option<TimedEvent>> {
        if let Some(event) = self.put_back.take() {
            return Ok(Some(event));
        }
        match self.events.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
            Ok(event) => Ok(Some(event)),
            Err(RecvTimeoutError::Timeout) => Ok(None),
            Err(RecvTimeoutError::Disconnected) => Err(notify::Error::generic("the watcher stopped")),
        }
    }
}

pub struct Watcher {
    /// By its name, since relative paths start there and it may itself be replaced.
    working_dir: PathBuf,
    dir: PathBuf,
    bases: Vec<PathBuf>,
    /// The files and folders that a build writes to.
    own_outputs: Vec<PathBuf>,
    links: Vec<PathBuf>,
    /// Where meshes look for the files that they name.
    side_files: Vec<PathBuf>,
    targets: Targets,
    subscription: Subscription,
    /// When the save that ended the last wait counts as over, unless more of it follows.
    over_at: Instant,
    /// Whether more of it has followed.
    is_long_save: bool,
}

impl Watcher {
    pub fn new(dir: &Path, bases: &[PathBuf], own_outputs: Vec<PathBuf>) -> notify::Result<Self> {
        let targets = Targets::find(dir, bases.iter())?;
        Ok(Self {
            working_dir: std::env::current_dir()?,
            dir: dir.to_owned(),
            bases: bases.to_vec(),
            own_outputs,
            links: Vec::new(),
            side_files: Vec::new(),
            subscription: Subscription::new(&targets)?,
            targets,
            over_at: Instant::now(),
            is_long_save: false,
        })
    }

    /// The source folder, with no link in its path.
    pub fn root(&self) -> &Path {
        &self.targets.root.path
    }

    /// Watches what `links` lead to as well, and says whether that changes what is watched.
    pub fn follow(&mut self, links: &[PathBuf]) -> notify::Result<bool> {
        // A link to a file that is no source may lead to this program's own log.
        self.links =
            links.iter().filter(|link| has_source_extension(link) || !link.is_file()).cloned().collect();
        self.renew_targets()
    }

    /// Likewise for the files that meshes name.
    pub fn follow_side_files<'a>(&mut self, paths: impl Iterator<Item = &'a Path>) -> notify::Result<bool> {
        let paths: Vec<_> = paths.filter(|path| !path.is_dir()).map(Path::to_owned).collect();
        if paths == self.side_files {
            return Ok(false);
        }
        self.side_files = paths;
        self.renew_targets()
    }

    fn renew_targets(&mut self) -> notify::Result<bool> {
        match self.find_targets() {
            Some(targets) if targets != self.targets => self.subscribe(targets).map(|()| true),
            _ => Ok(false),
        }
    }

    /// Returns once inputs have changed and seem to have settled, and the source folder is there.
    pub fn wait(&mut self) -> notify::Result<()> {
        let needs_new_watches = self.wait_for_change()?;
        let targets = loop {
            match self.find_targets() {
                Some(targets) => break targets,
                None => std::thread::sleep(RECHECK),
            }
        };
        if needs_new_watches || targets != self.targets {
            self.subscribe(targets)?;
        }
        Ok(())
    }

    /// Waits to see whether they had. If not, the build has read half a save, and the next wait is for the rest.
    pub fn had_settled(&mut self) -> notify::Result<bool> {
        let own_outputs = self.real_own_outputs();
        self.is_long_save = false;
        while let Some(timed) = self.subscription.next(self.over_at)? {
            let is_later = timed.arrived > self.over_at;
            if is_later || self.changed_inputs(&timed.event, &own_outputs).is_some() {
                self.is_long_save = !is_later;
                self.subscription.put_back = Some(timed);
                break;
            }
        }
        Ok(!self.is_long_save)
    }

    fn find_targets(&self) -> Option<Targets> {
        // While it is missing, the old one stays the working folder.
        std::env::set_current_dir(&self.working_dir).ok();
        Targets::find(&self.dir, self.bases.iter().chain(&self.links).chain(&self.side_files)).ok()
    }

    fn subscribe(&mut self, targets: Targets) -> notify::Result<()> {
        self.subscription = Subscription::new(&targets)?;
        self.targets = targets;
        Ok(())
    }

    fn real_own_outputs(&self) -> Vec<PathBuf> {
        let own_outputs = self.own_outputs.iter().filter_map(|path| path.canonicalize().ok());
        own_outputs.filter(|path| !self.root().starts_with(path)).collect()
    }

    /// Says whether the system's watches may have ended.
    fn wait_for_change(&mut self) -> notify::Result<bool> {
        let own_outputs = self.real_own_outputs();
        let mut deadline = Instant::now() + RECHECK;
        let mut has_changed = false;
        let mut needs_new_watches = false;
        loop {
            match self.subscription.next(deadline)? {
                Some(TimedEvent { arrived, event }) => {
                    let Some(paths) = self.changed_inputs(&event, &own_outputs) else { continue };
                    needs_new_watches |= paths.iter().any(|path| self.targets.is_watched_folder(path));
                    has_changed = true;
                    self.over_at = arrived + QUIET;
                    // New watches would not hear what the old ones have heard meanwhile.
                    let waits_for_quiet = self.is_long_save || needs_new_watches;
                    deadline = if waits_for_quiet { self.over_at } else { arrived + LULL };
                }
                None if has_changed => return Ok(needs_new_watches),
                None => {
                    let started = Instant::now();
                    if self.find_targets().as_ref() != Some(&self.targets) {
                        return Ok(true);
                    }
                    deadline = Instant::now() + RECHECK.max(started.elapsed() * IDLE_FACTOR);
                }
            }
        }
    }

    /// The paths of an event, if it calls for a build. One that says that events were lost does.
    fn changed_inputs<'a>(
        &self,
        event: &'a notify::Result<Event>,
        own_outputs: &[PathBuf],
    ) -> Option<&'a [PathBuf]> {
        let event = match event {
            Ok(event) if !event.need_rescan() => event,
            _ => return Some(&[]),
        };
        let is_input = |path: &PathBuf| {
            self.targets.is_named_file(path)
                || self.targets.may_hold_sources(path) && !own_outputs.iter().any(|own| path.starts_with(own))
        };
        // Windows says so of a folder whenever anything in it changes, which has its own event.
        let is_about_contents = event.kind == EventKind::Modify(ModifyKind::Any)
            && cfg!(windows)
            && event.paths.iter().all(|path| path.is_dir());
        (!event.kind.is_access() && !is_about_contents && event.paths.iter().any(is_input))
            .then_some(&event.paths)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Has one save start a build, and says whether that build stands after an event so long after the save.
    fn stands_after(file: &str, delay: Duration) -> bool {
        let folder = tempfile::tempdir().unwrap();
        let mut watcher = Watcher::new(folder.path(), &[], Vec::new()).unwrap();
        let (sender, events) = mpsc::channel();
        watcher.subscription.events = events;
        let root = watcher.root().to_owned();
        let saved = Instant::now();
        let send = |file: &str, arrived: Instant| {
            let event = Ok(Event::new(EventKind::Any).add_path(root.join(file)));
            sender.send(TimedEvent { arrived, event }).unwrap();
        };
        send("a.vox", saved);
        watcher.wait().unwrap();
        send(file, saved + delay);
        let stands = watcher.had_settled().unwrap();
        if file.ends_with(".vox") {
            // It is not lost.
            watcher.wait().unwrap();
            assert_eq!(watcher.over_at, saved + delay + QUIET);
        }
        stands
    }

    #[test]
    fn a_build_is_dropped_only_if_more_of_its_own_save_follows() {
        assert!(!stands_after("a.vox", QUIET / 2));
        assert!(stands_after("a.vox", QUIET * 2));
        assert!(stands_after(".a.vox.swp", QUIET / 2));
    }
}
