//! PNG and JPEG files, as single sprites, sheets, sequences and fonts.

use image::RgbaImage;
use png::{BitDepth, ColorType};
use voxcade_harness::Sandbox;
use voxcade_pack::Kind;

use crate::art::{BLUE, CLEAR, GREEN, RED, png, swatch_png};
use crate::project::{Project, frame_colors, names, pixels};

/// A picture of two pixels, whose samples are all set in the first and `second` in the other.
fn two_pixels(color: ColorType, depth: BitDepth, second: &[bool], transparency: &[u8]) -> Vec<u8> {
    let samples = std::iter::repeat_n(true, color.samples()).chain(second.iter().copied());
    let bits: Vec<bool> = samples.flat_map(|set| std::iter::repeat_n(set, depth as usize)).collect();
    let byte = |bits: &[bool]| (0..).zip(bits).map(|(index, &set)| u8::from(set) << (7 - index)).sum();
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, 2, 1);
    encoder.set_color(color);
    encoder.set_depth(depth);
    if color == ColorType::Indexed {
        encoder.set_palette([vec![10, 20, 30], vec![255; 3 * ((1 << depth as usize) - 1)]].concat());
    }
    if !transparency.is_empty() {
        encoder.set_trns(transparency);
    }
    encoder.write_header().unwrap().write_image_data(&bits.chunks(8).map(byte).collect::<Vec<u8>>()).unwrap();
    bytes
}

#[test]
fn png_of_every_depth_and_colour_type_is_read() {
    use {BitDepth::*, ColorType::*};
    let sandbox = Sandbox::default();
    let mut expected = Vec::new();
    let mut add = |color, depths: &[BitDepth], second: &[bool], transparency: &[u8], pixel: [u8; 4]| {
        for &depth in depths {
            let name = format!("{color:?}-{depth:?}-{}", transparency.len());
            sandbox.write(&format!("{name}.png"), two_pixels(color, depth, second, transparency));
            expected.push((name, pixel));
        }
    };
    add(Grayscale, &[One, Two, Four, Eight, Sixteen], &[false], &[], [0, 0, 0, 255]);
    add(Grayscale, &[One, Two, Four, Eight, Sixteen], &[false], &[0, 0], CLEAR);
    add(GrayscaleAlpha, &[Eight, Sixteen], &[true, false], &[], CLEAR);
    add(Indexed, &[One, Two, Four, Eight], &[false], &[], [10, 20, 30, 255]);
    add(Indexed, &[One, Two, Four, Eight], &[false], &[128], [10, 20, 30, 128]);
    add(Rgb, &[Eight, Sixteen], &[true, false, false], &[], RED);
    add(Rgb, &[Eight, Sixteen], &[false; 3], &[0; 6], CLEAR);
    add(Rgba, &[Eight, Sixteen], &[false, false, true, true], &[], BLUE);
    sandbox.manifest(r#"{"rules": [{"match": "*.png", "trim": false, "bleed": false}]}"#);
    let pack = sandbox.bake();
    for (name, pixel) in expected {
        assert_eq!(pixels(&pack, &pack.sprite(&name).unwrap().frames[0]), [[255; 4], pixel], "{name}");
    }
}

#[test]
fn jpeg_is_read_whatever_its_extension() {
    let sandbox = Sandbox::default();
    let mut bytes = std::io::Cursor::new(Vec::new());
    let photo = image::RgbImage::from_pixel(16, 8, [200, 100, 50].into());
    photo.write_to(&mut bytes, image::ImageFormat::Jpeg).unwrap();
    ["a.jpg", "b.JPEG", "c.png"].iter().for_each(|file| sandbox.write(file, bytes.get_ref()));
    let pack = sandbox.bake();
    for name in ["a", "b", "c"] {
        let frame = pack.sprite(name).unwrap().frames[0];
        let is_near =
            |pixel: &[u8; 4]| pixel.iter().zip([200, 100, 50, 255]).all(|(a, b)| a.abs_diff(b) <= 3);
        assert_eq!(frame.size, [16, 8]);
        assert!(pixels(&pack, &frame).iter().all(is_near), "{name}");
    }
}

#[test]
fn a_grid_cuts_a_sheet_into_frames() {
    let sandbox = Sandbox::default();
    // Cells of 2×3 within a margin of 1 and with 2 between, of which the last is empty.
    let color = |x: u32, y: u32| match (x, y) {
        (1..=2, 1..=3) => RED,
        (5..=6, 1..=3) => GREEN,
        (1..=2, 6..=8) => BLUE,
        _ => CLEAR,
    };
    sandbox.write("walk.png", png(&RgbaImage::from_fn(8, 10, |x, y| color(x, y).into())));
    sandbox.manifest(
        r#"{"rules": [{"match": "walk", "fps": 8, "grid": {"cell": [2, 3], "margin": 1, "spacing": 2}}]}"#,
    );
    let pack = sandbox.bake();
    assert_eq!(frame_colors(&pack, "walk"), [RED, GREEN, BLUE]);
    let frame = pack.sprite("walk").unwrap().frames[2];
    assert_eq!((frame.size, &frame.rect[2..], frame.milliseconds), ([2, 3], &[2, 3][..], 125));
    sandbox.manifest(r#"{"rules": [{"match": "walk", "grid": {"cell": [3, 3]}}]}"#);
    sandbox.run("voxbake build").fails(1, &["walk.png: error: the sheet is 8×10", "3×3"]);
}

#[test]
fn numbered_files_are_frames_in_the_order_of_their_numbers() {
    let sandbox = Sandbox::default();
    for (number, color) in [(10, BLUE), (2, GREEN), (1, RED)] {
        sandbox.write(&format!("fx/boom_{number}.png"), swatch_png(2, 2, color));
        sandbox.write(&format!("fx/smoke/{number:03}.png"), swatch_png(2, 2, color));
    }
    sandbox.write("tile1.png", swatch_png(1, 1, RED));
    sandbox.manifest(r#"{"rules": [{"match": "fx", "sequence": true}]}"#);
    let pack = sandbox.bake();
    assert_eq!(names(&pack, Kind::Sprite), ["fx/boom", "fx/smoke", "tile1"]);
    assert_eq!(["fx/boom", "fx/smoke"].map(|name| frame_colors(&pack, name)), [[RED, GREEN, BLUE]; 2]);
    sandbox.write("fx/boom_2.png", "");
    sandbox.run("voxbake build").fails(1, &["boom_2.png: error: the file is empty"]);
}

#[test]
fn a_sheet_becomes_a_font() {
    let sandbox = Sandbox::default();
    // Cells of 4×5: a space, a glyph one pixel wide, and one of three that starts a row down.
    let color = |x, y| match (x, y) {
        (5, _) => RED,
        (8..=10, 1..) => GREEN,
        _ => CLEAR,
    };
    let sheet = png(&RgbaImage::from_fn(12, 5, |x, y| color(x, y).into()));
    ["narrow.png", "mono.png"].iter().for_each(|file| sandbox.write(file, &sheet));
    sandbox.manifest(
        r#"{"rules": [{"match": "*", "grid": {"cell": [4, 5]}, "font": {"characters": " ié"}},
                      {"match": "mono", "font": {"monospace": true}}]}"#,
    );
    let pack = sandbox.bake();
    let glyphs = |name| -> Vec<_> {
        let font = pack.font(name).unwrap();
        assert_eq!(font.line_height, 5);
        font.glyphs.iter().map(|(&character, glyph)| (character, glyph.advance, glyph.frame.offset)).collect()
    };
    assert_eq!(glyphs("narrow"), [(' ', 2, [0, 0]), ('i', 2, [0, 0]), ('é', 4, [0, 1])]);
    assert_eq!(glyphs("mono"), [(' ', 4, [0, 0]), ('!', 4, [1, 0]), ('"', 4, [0, 1])]);
    assert_eq!(pixels(&pack, &pack.font("narrow").unwrap().glyphs[&'é'].frame), [GREEN; 12]);
}

#[test]
fn damaged_pictures_are_errors_that_name_the_cause() {
    let sandbox = Sandbox::default();
    sandbox.write("cut.png", &swatch_png(8, 8, RED)[..50]);
    sandbox.write("text.png", "hello");
    sandbox.write("pointer.png", "version https://git-lfs.github.com/spec/v1\n");
    let causes =
        ["cut.png: error: cannot read this picture", "not a PNG or a JPEG", "git lfs pull", "3 errors"];
    sandbox.run("voxbake build").fails(1, &causes);
}
