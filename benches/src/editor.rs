//! The level editor on the game's longest stage: seeks, and how soon the playhead's world follows an edit.
//!
//! All times are by the wall clock, with the editor's other threads at work.

use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use glam::Vec3;
use voxcade_editor::{Editor, Options, Rehearsal, Sort};

use crate::measure::show;
use crate::random::Random;

const SEEKS: u32 = 2000;
/// Ticks from the event that is edited to the playhead.
const LEAD: u32 = 120;

pub fn run() {
    let folder = tempfile::tempdir().unwrap();
    let sources = Path::new(env!("CARGO_MANIFEST_DIR")).join("../assets-src");
    assert!(Command::new("cp").arg("-R").arg(sources).arg(folder.path()).status().unwrap().success());
    let options = Options { dir: folder.path().join("assets-src"), ..Options::default() };
    let editor = &mut Editor::open(options).unwrap();
    settle(editor);
    let mut stages = editor.levels();
    stages.retain(|name| editor.order_of(name).is_some());
    let longest = stages.iter().max_by_key(|name| open(editor, name)).unwrap();
    let ticks = open(editor, longest);
    println!("  {longest}: {ticks} ticks, {} events", editor.plan().events.len());
    seeks(editor.rehearsal_mut().unwrap());
    edits(editor);
}

/// Returns how many ticks the level takes.
fn open(editor: &mut Editor, level: &str) -> u32 {
    editor.open_level(level);
    settle(editor);
    rehearsal(editor).take().last_tick()
}

fn rehearsal(editor: &Editor) -> &Rehearsal {
    editor.rehearsal().unwrap()
}

fn wait_until(editor: &mut Editor, holds: impl Fn(&Editor) -> bool) {
    while !holds(editor) {
        std::thread::sleep(Duration::from_millis(1));
        editor.update();
    }
}

/// The runs with other seeds then still go on, as they do for a user.
fn settle(editor: &mut Editor) {
    let is_played = |rehearsal: &Rehearsal| rehearsal.is_exact() && rehearsal.take().ending.is_some();
    wait_until(editor, |editor| !editor.is_baking() && editor.rehearsal().is_some_and(is_played));
}

fn seeks(rehearsal: &mut Rehearsal) {
    let axis = rehearsal.take().axis.clone();
    let mut random = Random(1);
    let mut times = Vec::new();
    for _ in 0..SEEKS {
        let tick = 1 + (random.signed().abs() * (axis.last_tick() - 1) as f32) as u32;
        let start = Instant::now();
        rehearsal.seek(axis.moment_at(tick));
        times.push(start.elapsed().as_secs_f64());
        assert_eq!(rehearsal.shown().unwrap().scene.tick(), tick);
    }
    show_spread("a seek", times);
}

/// Moves each event that creates enemies, with the playhead a little after it.
fn edits(editor: &mut Editor) {
    let mut first_times = Vec::new();
    let mut exact_times = Vec::new();
    let mut right_at_once = 0;
    let hash = |editor: &Editor| rehearsal(editor).shown().unwrap().scene.world.state_hash();
    for index in 0..editor.plan().events.len() {
        if editor.plan().events[index].sort != Some(Sort::Enemy) {
            continue;
        }
        editor.go_to_event(index);
        editor.rehearsal_mut().unwrap().skip(LEAD as i32);
        editor.selection = [index].into();
        let revision = rehearsal(editor).revision();
        let start = Instant::now();
        editor.move_selection(Vec3::X, None);
        wait_until(editor, |editor| !editor.is_baking() && rehearsal(editor).revision() != revision);
        first_times.push(start.elapsed().as_secs_f64());
        let first = hash(editor);
        wait_until(editor, |editor| rehearsal(editor).is_exact());
        exact_times.push(start.elapsed().as_secs_f64());
        right_at_once += usize::from(hash(editor) == first);
        editor.undo();
        settle(editor);
    }
    println!("  of {} edits, {right_at_once} were first shown with the final state hash", first_times.len());
    show_spread("from an edit to the view", first_times);
    show_spread("until the run from the start confirms it", exact_times);
}

fn show_spread(what: &str, mut times: Vec<f64>) {
    times.sort_by(f64::total_cmp);
    show(what, times[times.len() / 2], format!("the median; at most {:.1} ms", times[times.len() - 1] * 1e3));
}
