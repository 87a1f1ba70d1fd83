//! Animated PNG and GIF files.

use gif::DisposalMethod;
use png::{BlendOp, ColorType, DisposeOp};
use voxcade_harness::Sandbox;
use voxcade_pack::Pack;

use crate::art::{BLUE, CLEAR, GREEN, RED};
use crate::project::{PACK, Project, frame_colors, pixels};

const WHOLE: &str = r#"{"rules": [{"match": "a", "trim": false, "bleed": false, "fps": 4}]}"#;

/// One frame of an animated PNG that is three pixels wide and one high.
struct Patch<'a> {
    left: u32,
    pixels: &'a [[u8; 4]],
    /// As a fraction of a second.
    delay: [u16; 2],
    blend: BlendOp,
    dispose: DisposeOp,
}

const PLAIN: Patch =
    Patch { left: 0, pixels: &[RED; 3], delay: [1, 10], blend: BlendOp::Source, dispose: DisposeOp::None };

fn apng(still: Option<[u8; 4]>, patches: &[Patch]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, 3, 1);
    encoder.set_color(ColorType::Rgba);
    encoder.set_animated(patches.len() as u32, 0).unwrap();
    encoder.set_sep_def_img(still.is_some()).unwrap();
    let mut writer = encoder.write_header().unwrap();
    if let Some(color) = still {
        writer.write_image_data([color; 3].as_flattened()).unwrap();
    }
    for patch in patches {
        writer.reset_frame_position().unwrap();
        writer.set_frame_dimension(patch.pixels.len() as u32, 1).unwrap();
        writer.set_frame_position(patch.left, 0).unwrap();
        writer.set_frame_delay(patch.delay[0], patch.delay[1]).unwrap();
        writer.set_blend_op(patch.blend).unwrap();
        writer.set_dispose_op(patch.dispose).unwrap();
        writer.write_image_data(patch.pixels.as_flattened()).unwrap();
    }
    writer.finish().unwrap();
    bytes
}

/// Each frame of the sprite `a`, as its milliseconds and pixels.
fn played(pack: &Pack) -> Vec<(u32, [[u8; 4]; 3])> {
    let frames = pack.sprite("a").unwrap().frames;
    frames.iter().map(|frame| (frame.milliseconds, pixels(pack, frame).try_into().unwrap())).collect()
}

#[test]
fn an_animated_png_gives_its_frames_blended_disposed_and_timed() {
    let sandbox = Sandbox::default();
    sandbox.manifest(WHOLE);
    let faint = [0, 0, 255, 51];
    let over = BlendOp::Over;
    let patches = [
        PLAIN,
        Patch { left: 1, pixels: &[faint, CLEAR], delay: [1, 30], blend: over, dispose: DisposeOp::Previous },
        Patch { left: 2, pixels: &[faint], delay: [7, 0], dispose: DisposeOp::Background, ..PLAIN },
        Patch { pixels: &[GREEN], delay: [0, 1], ..PLAIN },
    ];
    sandbox.write("a.png", apng(None, &patches));
    let expected = [
        (100, [RED; 3]),
        (33, [RED, [204, 0, 51, 255], RED]),
        (70, [RED, RED, faint]),
        (250, [GREEN, RED, CLEAR]),
    ];
    assert_eq!(played(&sandbox.bake()), expected);
}

#[test]
fn a_grid_a_font_and_a_sequence_take_the_still_of_an_animated_png() {
    let sandbox = Sandbox::default();
    let bytes = apng(Some(BLUE), &[PLAIN, Patch { pixels: &[GREEN; 3], ..PLAIN }]);
    for name in ["a", "sheet", "font", "run_1", "run_2"] {
        sandbox.write(&format!("{name}.png"), &bytes);
    }
    sandbox.manifest(
        r#"{"rules": [{"match": "sheet", "grid": {"cell": [1, 1]}}, {"match": "run_*", "sequence": true},
            {"match": "font", "grid": {"cell": [1, 1]}, "font": {}}]}"#,
    );
    let pack = sandbox.bake();
    assert_eq!(frame_colors(&pack, "a"), [RED, GREEN]);
    assert_eq!(frame_colors(&pack, "sheet"), [BLUE; 3]);
    assert_eq!(frame_colors(&pack, "run"), [BLUE; 2]);
    assert_eq!(pack.font("font").unwrap().glyphs.len(), 3);
}

#[test]
fn a_png_whose_animation_is_damaged_is_a_still_with_a_warning() {
    let sandbox = Sandbox::default();
    let bytes = apng(None, &[PLAIN, PLAIN]);
    sandbox.write("a.png", &bytes[..bytes.len() - 25]);
    sandbox.run("voxbake build").fails(0, &["a.png: warning: its animation was left out"]);
    assert_eq!(frame_colors(&sandbox.pack(PACK), "a"), [RED]);
}

#[test]
fn a_gif_gives_its_frames_disposed_and_timed() {
    let mut bytes = Vec::new();
    let mut encoder =
        gif::Encoder::new(&mut bytes, 3, 1, &[0, 0, 0, 255, 0, 0, 0, 255, 0, 0, 0, 255]).unwrap();
    let patches: [(u16, &[u8], u16, _); 4] = [
        (0, &[1, 1, 0], 5, DisposalMethod::Keep),
        (0, &[0, 3], 12, DisposalMethod::Previous),
        (0, &[2], 2, DisposalMethod::Background),
        // It reaches past the canvas.
        (2, &[3, 3], 0, DisposalMethod::Any),
    ];
    for (left, indices, delay, dispose) in patches {
        let frame = gif::Frame::from_indexed_pixels(indices.len() as u16, 1, indices, Some(0));
        encoder.write_frame(&gif::Frame { left, delay, dispose, ..frame }).unwrap();
    }
    encoder.into_inner().unwrap();
    let expected = [
        (50, [RED, RED, CLEAR]),
        (120, [RED, BLUE, CLEAR]),
        (20, [GREEN, RED, CLEAR]),
        (250, [CLEAR, RED, BLUE]),
    ];
    let without_trailer = &bytes[..bytes.len() - 1];
    for (name, bytes) in [("a.GIF", &bytes[..]), ("a.gif", without_trailer), ("a.png", &bytes)] {
        let sandbox = Sandbox::default();
        sandbox.manifest(WHOLE);
        sandbox.write(name, bytes);
        assert_eq!(played(&sandbox.bake()), expected, "{name}");
    }
}
