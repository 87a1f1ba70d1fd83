//! Opening, saving and recovering, none of which may lose work.

use std::fs::File;

use eframe::egui::ViewportEvent;
use voxpaint::files::settings::Settings;

use crate::documents::{SLAB, bytes, made, scene};
use crate::painter::Painter;

/// The slab, saved as `slab.vox`, and then one more voxel.
fn with_unsaved_work() -> Painter {
    let mut painter = Painter::with(SLAB);
    painter.keys("Ctrl+S");
    painter.enter_path("slab");
    painter.draw(&[[0, 0]]);
    assert_eq!((on_disk(&painter), painter.app().is_modified()), (72, true));
    painter
}

fn on_disk(painter: &Painter) -> usize {
    scene(&painter.sandbox.read("slab.vox")).facts().voxels
}

fn one_voxel() -> Vec<u8> {
    bytes(&made("vox.brush(0, 0, 0)").document)
}

#[test]
fn leaving_unsaved_work_asks_first() {
    for (answer, in_window, in_file) in [("Cancel", 73, 72), ("Discard", 0, 72), ("Save", 0, 73)] {
        let mut painter = with_unsaved_work();
        painter.keys("Ctrl+W");
        painter.press(answer);
        assert_eq!([painter.cells().count(), on_disk(&painter)], [in_window, in_file], "{answer}");
    }
}

#[test]
fn the_close_button_asks_too_unless_the_work_is_undone() {
    for (keys, asks) in [("V", true), ("Ctrl+Z", false)] {
        let mut painter = with_unsaved_work();
        painter.keys(keys);
        painter
            .ui
            .input_mut()
            .viewports
            .values_mut()
            .for_each(|window| window.events.push(ViewportEvent::Close));
        painter.ui.run_steps(3);
        assert_eq!(painter.says("Save your changes?"), asks);
    }
}

#[test]
fn a_failed_open_says_why_and_leaves_the_document() {
    let mut painter = with_unsaved_work();
    painter.sandbox.write("cut.vox", &one_voxel()[..40]);
    for name in ["cut.vox", "missing.vox"] {
        painter.keys("Ctrl+O");
        painter.enter_path(name);
        assert!(painter.says("That did not work") && painter.says(name));
        painter.press("OK");
        assert_eq!((painter.cells().count(), painter.app().is_modified()), (73, true));
    }
}

#[test]
fn a_failed_save_says_why_and_the_work_stays_unsaved() {
    let mut painter = with_unsaved_work();
    painter.keys("Ctrl+Shift+S");
    painter.enter_path("slab.vox/inside.vox");
    assert!(painter.says("Nothing was saved") && painter.app().is_modified());
    painter.keys("Enter Ctrl+S");
    assert_eq!(on_disk(&painter), 73);
}

#[test]
fn a_change_on_disk_can_be_reloaded() {
    let mut painter = with_unsaved_work();
    painter.sandbox.write("slab.vox", one_voxel());
    painter.ui.run_steps(3);
    assert!(painter.says("Reloading loses your unsaved changes"));
    painter.press("Reload");
    assert_eq!((painter.cells().count(), painter.app().is_modified()), (1, false));
}

#[test]
fn a_change_on_disk_is_overwritten_only_with_consent() {
    let mut painter = with_unsaved_work();
    painter.sandbox.write("slab.vox", one_voxel());
    painter.ui.run_steps(3);
    painter.press("Keep mine");
    painter.keys("Ctrl+S");
    assert_eq!(on_disk(&painter), 1);
    painter.press("Replace");
    assert_eq!(on_disk(&painter), 73);
}

#[test]
fn recovery_is_offered_until_the_work_is_saved() {
    let mut painter = with_unsaved_work().restart();
    painter.press("Later");
    let mut painter = painter.restart();
    painter.press("Recover");
    let mut painter = painter.restart();
    painter.press("Recover");
    painter.keys("Ctrl+S");
    assert_eq!(on_disk(&painter), 73);
    assert_eq!(scene(&painter.sandbox.read("slab.vox")).other_chunks, []);
    assert!(!painter.restart().says("Recover"));
}

#[test]
fn an_old_recovery_shows_both_dates_and_never_replaces_a_newer_save_unasked() {
    let mut painter = with_unsaved_work().restart();
    assert!(painter.says("Unsaved work: 20") && painter.says("File saved: 20") && !painter.says("ask first"));
    painter.press("Later");
    painter.drop_file(painter.sandbox.path("slab.vox"));
    painter.keys("7 Ctrl+Shift+N");
    painter.draw(&[[0, 0], [1, 0]]);
    painter.keys("Ctrl+S");
    assert_eq!(on_disk(&painter), 74);

    // The second round is a recovery of the recovery.
    for _ in 0..2 {
        painter = painter.restart();
        assert!(painter.says("ask first"));
        painter.keys("Enter Ctrl+S");
        assert!(painter.says("Save over the other work?"));
        painter.keys("Enter Enter Enter Escape");
        assert_eq!(on_disk(&painter), 74);
    }
    painter.keys("Ctrl+S");
    painter.press("Replace");
    assert_eq!(on_disk(&painter), 73);
}

#[test]
fn a_change_is_told_by_the_bytes_and_not_by_the_date() {
    let mut painter = with_unsaved_work();
    let path = painter.sandbox.path("slab.vox");
    let set_date = |date| File::options().write(true).open(&path).unwrap().set_modified(date).unwrap();
    set_date(std::time::UNIX_EPOCH);
    painter.keys("Ctrl+S");
    assert_eq!(on_disk(&painter), 73);

    let date = path.metadata().unwrap().modified().unwrap();
    let mut recolored = painter.sandbox.read("slab.vox");
    let palette = recolored.windows(4).position(|id| id == b"RGBA").unwrap();
    recolored[palette + 12] ^= 1;
    painter.sandbox.write("slab.vox", &recolored);
    set_date(date);
    painter.keys("Ctrl+S");
    assert!(painter.says("Save over the other work?") && painter.sandbox.read("slab.vox") == recolored);
}

#[test]
fn two_painters_keep_each_others_settings() {
    let folder = voxcade_harness::Sandbox::default();
    let load = || Settings::load(&folder.path("")).0;
    let mut first = load();
    let mut second = load();
    first.update(|settings| settings.keys.extend([("box".into(), "Q".into())])).unwrap();
    second.update(|settings| settings.remember("a.vox".as_ref())).unwrap();
    assert_eq!((load().keys.len(), load().recent.len()), (1, 1));
}

#[test]
fn discarded_work_is_not_offered_and_its_file_is_a_recent_one() {
    let mut painter = with_unsaved_work();
    painter.keys("Ctrl+Q");
    painter.press("Discard");
    let mut painter = painter.restart();
    assert!(!painter.says("Recover"));
    painter.menu("File", "Open recent");
    painter.pick(painter.sandbox.path("slab.vox").to_str().unwrap());
    assert_eq!(painter.cells().count(), 72);
}

#[test]
fn a_dropped_file_is_used_as_what_it_is() {
    let mut painter = Painter::with("");
    let files = [("a.vox", one_voxel()), ("a.hex", "010203".into()), ("a.luau", "vox.brush(5, 5, 5)".into())];
    for (name, content) in files {
        painter.sandbox.write(name, content);
        painter.drop_file(painter.sandbox.path(name));
    }
    assert_eq!(
        (painter.cells().count(), painter.app().workspace.editor.committed().scene.colors[1]),
        (2, [1, 2, 3, 255])
    );
}

#[test]
fn an_export_is_not_a_save() {
    let mut painter = with_unsaved_work();
    painter.keys("Ctrl+E Enter");
    painter.enter_path("slab");
    assert!(painter.sandbox.read("slab.glb").starts_with(b"glTF") && painter.app().is_modified());
}
