//! Aseprite files.

mod chunks;
mod layers;
mod pixel_formats;
mod slices_and_tags;

use image::RgbaImage;
use voxcade_harness::Sandbox;
use voxcade_pack::Kind;

use crate::art::{BLUE, GREEN, RED, YELLOW};
use crate::aseprite_file::{REFERENCE, VISIBLE, cel, file, layer, slice, tags};
use crate::project::{Project, frame_colors, names, pixels};

fn patch(side: u32, color: [u8; 4]) -> RgbaImage {
    RgbaImage::from_pixel(side, side, color.into())
}

fn hero() -> Vec<u8> {
    let tags = tags(&[
        ("walk", [0, 2], 0, 0),
        ("back", [1, 2], 1, 2),
        ("sway", [0, 2], 2, 0),
        ("sway back", [0, 2], 3, 0),
        ("nod", [0, 1], 2, 2),
    ]);
    let frames = [
        (100, vec![layer(VISIBLE), tags, cel(0, [1, 2], &patch(2, RED))]),
        (50, vec![cel(0, [0, 0], &patch(3, GREEN))]),
        (250, vec![cel(0, [5, 5], &patch(1, BLUE))]),
    ];
    file([6, 6], &frames)
}

#[test]
fn frames_keep_their_timing_and_tags_become_clips() {
    let sandbox = Sandbox::default();
    sandbox.write("hero.aseprite", hero());
    sandbox.write("hero.json", r#"{"frames": {}, "meta": {"app": "Aseprite", "frameTags": []}}"#);
    let pack = sandbox.bake();
    let sprite = pack.sprite("hero").unwrap();
    assert_eq!(frame_colors(&pack, "hero"), [RED, GREEN, BLUE]);
    let frames: Vec<_> = sprite.frames.iter().map(|frame| (frame.milliseconds, frame.offset)).collect();
    assert_eq!(frames, [(100, [1, 2]), (50, [0, 0]), (250, [5, 5])]);
    let clips: Vec<_> = sprite.clips.iter().map(|clip| (&*clip.name, &*clip.frames, clip.looping)).collect();
    let expected: [(_, &[u32], _); 5] = [
        ("walk", &[0, 1, 2], true),
        ("back", &[2, 1, 2, 1], false),
        ("sway", &[0, 1, 2, 1], true),
        ("sway back", &[2, 1, 0, 1], true),
        ("nod", &[0, 1, 0], false),
    ];
    assert_eq!(clips, expected);
}

#[test]
fn a_slice_is_a_sprite_with_its_pivot_and_borders() {
    let sandbox = Sandbox::default();
    let button = slice("button", [2, 2, 8, 4], [1, 2, 4, 1], [2, 4]);
    let chunks = vec![layer(VISIBLE), cel(0, [2, 2], &patch(8, GREEN)), button];
    sandbox.write("ui.ase", file([12, 12], &[(100, chunks)]));
    let pack = sandbox.bake();
    let button = pack.sprite("ui/button").unwrap();
    assert_eq!(names(&pack, Kind::Sprite), ["ui", "ui/button"]);
    assert_eq!((button.pivot, button.nine_slice), ([0.25, 1.0], Some([1, 2, 3, 1])));
    assert_eq!(pixels(&pack, &button.frames[0]), [GREEN; 32]);
}

#[test]
fn only_the_layers_that_aseprite_exports_are_drawn() {
    let sandbox = Sandbox::default();
    let layers = [(VISIBLE, 2, RED), (VISIBLE, 1, GREEN), (0, 2, BLUE), (VISIBLE | REFERENCE, 2, YELLOW)];
    let cels = (0..).zip(layers).map(|(index, (_, side, color))| cel(index, [0, 0], &patch(side, color)));
    let mut bytes =
        file([2, 2], &[(100, layers.map(|(flags, ..)| layer(flags)).into_iter().chain(cels).collect())]);
    // Its pixels are shown twice as wide as they are high.
    bytes[34..36].copy_from_slice(&[2, 1]);
    sandbox.write("a.aseprite", bytes);
    let pack = sandbox.bake();
    assert_eq!(pixels(&pack, &pack.sprite("a").unwrap().frames[0]), [GREEN, RED, RED, RED]);
}

#[test]
fn a_file_cut_short_anywhere_is_one_error() {
    let sandbox = Sandbox::default();
    let bytes = hero();
    (0..bytes.len()).for_each(|length| sandbox.write(&format!("cut-{length}.ase"), &bytes[..length]));
    let ran = sandbox.run("voxbake check --json").fails(1, &["cannot read this Aseprite file"]);
    assert_eq!(ran.json()["errors"], bytes.len());
    assert!(!ran.stderr.contains("panicked"));
}
