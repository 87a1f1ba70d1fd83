//! The Render view, and the picture that refines behind it.

use std::io::Cursor;

use image::AnimationDecoder;
use image::codecs::webp::WebPDecoder;
use pipeline::Tracing;
use pipeline::formats::{Frames, GIF};
use voxcade_harness::{Sandbox, eventually};
use voxcade_trace::Camera;
use voxpaint::rendering::{self, Figure, Glimpse, Live, RenderError, Setup};
use voxpaint::{Editor, Progress};

use crate::documents::made;
use crate::painter::Painter;

/// A red bar along X, which the clip `slide` takes ten cells to the right.
const BAR: &str = r##"
    vox.color("#ff0000") vox.box(-8, -2, 0, -1, 1, 3)
    vox.key("slide", 0, {position = vector.create(0, 0, 0)})
    vox.key("slide", 1, {position = vector.create(10, 0, 0)})"##;

fn setup(samples: u32) -> Setup {
    let camera = Camera { target: [0.0, 2.0, 0.0].into(), height: 16.0, ..Camera::default() };
    Setup {
        size: [24, 16],
        camera,
        tracing: Tracing { samples, ground: false, ..Tracing::default() },
        background: None,
    }
}

fn glimpse(live: &Live, is_wanted: impl Fn(&Glimpse) -> bool) -> Glimpse {
    eventually("the picture", || live.glimpse().map(Result::unwrap).filter(&is_wanted))
}

/// Those of the middle row.
fn covered_columns(editor: &Editor) -> Vec<usize> {
    let mut live = Live::new(|| {});
    live.ask(Figure::of(editor), setup(4));
    let pixels = glimpse(&live, |glimpse| glimpse.samples == 4).pixels;
    (0..24).filter(|column| pixels[8 * 24 + column][3] > 128).collect()
}

#[test]
fn the_live_picture_ends_as_the_one_that_is_saved() {
    let figure = Figure::of(&made(BAR));
    let mut live = Live::new(|| {});
    // None of these is waited for.
    for yaw in 1..20 {
        let endless = setup(Tracing::MAX_SAMPLES);
        live.ask(figure.clone(), Setup { camera: Camera { yaw: yaw as f32, ..endless.camera }, ..endless });
    }
    live.ask(figure.clone(), setup(21));
    let shown = glimpse(&live, |glimpse| glimpse.samples == 21);

    let sandbox = Sandbox::default();
    let staged = rendering::picture(&figure, &setup(21), &sandbox.path("a.png"), &Progress::default());
    staged.unwrap().commit().unwrap();
    assert!(image::open(sandbox.path("a.png")).unwrap().as_bytes() == shown.pixels.as_flattened());
}

#[test]
fn another_background_keeps_the_samples_and_an_edit_starts_again() {
    let mut live = Live::new(|| {});
    let figure = Figure::of(&made(BAR));
    live.ask(figure.clone(), setup(16));
    glimpse(&live, |glimpse| glimpse.samples == 16);
    let on_blue = Setup { background: Some([0, 0, 255]), ..setup(2) };
    live.ask(figure, on_blue);
    assert_eq!(glimpse(&live, |glimpse| glimpse.pixels[0] == [0, 0, 255, 255]).samples, 16);

    live.ask(Figure::of(&made(&BAR.replace("#ff0000", "#00ff00"))), on_blue);
    let [red, green, ..] = glimpse(&live, |glimpse| glimpse.samples == 2).pixels[8 * 24 + 6];
    assert!(green > 100 && red < 10);
}

#[test]
fn it_shows_the_pose_at_the_playhead_and_what_the_slice_leaves() {
    let mut editor = made(BAR);
    editor.playhead = None;
    assert_eq!(covered_columns(&editor), Vec::from_iter(4..12));
    editor.set_playhead("slide", 0.5);
    assert_eq!(covered_columns(&editor), Vec::from_iter(9..17));
    editor.slice = Some(0);
    assert!(covered_columns(&editor).is_empty());
}

#[test]
fn a_cancelled_render_writes_nothing() {
    let sandbox = Sandbox::default();
    let progress = Progress::default();
    progress.cancel();
    let result =
        rendering::turntable(&Figure::of(&made(BAR)), &setup(4), 3, &sandbox.path("a.gif"), &progress);
    assert!(matches!(result, Err(RenderError::Cancelled)));
    assert!(!sandbox.path("a.gif").exists());
}

fn type_into(painter: &mut Painter, field: &str, text: &str) {
    painter.press(field);
    painter.enter(text);
}

#[test]
fn the_render_view_refines_and_saves_and_never_paints() {
    let mut painter = Painter::with(BAR);
    let cells = painter.cells();
    painter.keys("F12");
    type_into(&mut painter, "Samples", "4");
    painter.press("Night");
    eventually("the last sample", || {
        painter.ui.step();
        painter.says("Done, with").then_some(())
    });
    painter.draw(&[[3, 3]]);
    assert!(painter.cells() == cells);

    type_into(&mut painter, "Picture size", "40");
    painter.press("Picture…");
    painter.enter_path("a");
    let picture = image::open(painter.sandbox.path("a.png")).unwrap().into_rgba8();
    assert_eq!(picture.width(), 40);
    assert!(picture.get_pixel(0, 0)[2] < 80);
    assert!(picture.pixels().any(|pixel| pixel[0] > 2 * pixel[2].min(100)));

    type_into(&mut painter, "Turntable size", "24");
    type_into(&mut painter, "Turntable frames", "3");
    for name in ["b.gif", "b.webp"] {
        painter.press("Turntable…");
        painter.enter_path(name);
    }
    assert_eq!(GIF.read_picture(&painter.sandbox.read("b.gif"), Frames::All).unwrap().frames.len(), 3);
    assert_eq!(
        WebPDecoder::new(Cursor::new(painter.sandbox.read("b.webp"))).unwrap().into_frames().count(),
        3
    );

    // Taking up a tool goes back to painting.
    painter.keys("V");
    assert!(!painter.says("Back to painting"));
    painter.draw(&[[3, 3]]);
    assert!(painter.cells() != cells);
}
