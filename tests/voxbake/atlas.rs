//! How sprites are laid out, and the atlas as other engines read it.

use image::RgbaImage;
use serde_json::{Value, json};
use voxcade_harness::Sandbox;
use voxcade_pack::Kind;

use crate::art::{BLUE, CLEAR, GREEN, RED, png, swatch_png};
use crate::project::{Project, names, pixels};

/// 8×6, with a red pixel at (2, 1) and a blue one at (6, 1), and `hidden` under the clear ones.
fn dots(hidden: u8) -> Vec<u8> {
    let color = |x, y| match (x, y) {
        (2, 1) => RED,
        (6, 1) => BLUE,
        _ => [hidden, hidden, hidden, 0],
    };
    png(&RgbaImage::from_fn(8, 6, |x, y| color(x, y).into()))
}

#[test]
fn clear_borders_are_trimmed_and_colours_bleed_into_clear_pixels() {
    let sandbox = Sandbox::default();
    ["usual.png", "whole.png", "dry.png"].iter().for_each(|file| sandbox.write(file, dots(77)));
    sandbox.write("blank.png", swatch_png(4, 4, CLEAR));
    sandbox.manifest(r#"{"rules": [{"match": "whole", "trim": false}, {"match": "dry", "bleed": false}]}"#);
    let pack = sandbox.bake();
    let [usual, whole, dry, blank] =
        ["usual", "whole", "dry", "blank"].map(|name| pack.sprite(name).unwrap().frames[0]);
    assert_eq!((&usual.rect[2..], usual.offset, usual.size), (&[5, 1][..], [2, 1], [8, 6]));
    assert_eq!((&whole.rect[2..], whole.offset), (&[8, 6][..], [0, 0]));
    assert_eq!(pixels(&pack, &usual), [RED, [255, 0, 0, 0], [127, 0, 127, 0], [0, 0, 255, 0], BLUE]);
    assert_eq!(pixels(&pack, &dry), [RED, CLEAR, CLEAR, CLEAR, BLUE]);
    assert_eq!((pixels(&pack, &blank), blank.size), (vec![CLEAR], [4, 4]));
}

#[test]
fn equal_pictures_share_a_place() {
    let sandbox = Sandbox::default();
    sandbox.write("a.png", dots(0));
    sandbox.write("b.png", dots(255));
    let pack = sandbox.bake();
    assert_eq!(pack.sprite("a").unwrap(), pack.sprite("b").unwrap());
    assert_eq!(pack.page(0).unwrap().size, [7, 3]);
}

#[test]
fn sprites_are_extruded_and_padded_over_several_pages() {
    let sandbox = Sandbox::default();
    let color = |index: u32| [index as u8, 9, 9, 255];
    for index in 0..40 {
        sandbox
            .write(&format!("{index}.png"), swatch_png(1 + index * 7 % 13, 1 + index * 5 % 11, color(index)));
    }
    sandbox.manifest(
        r#"{"packs": [{"atlas": {"pageSize": 64, "padding": 3, "extrude": 2, "powerOfTwo": true}}]}"#,
    );
    let pack = sandbox.bake();
    assert!(names(&pack, Kind::Page).len() > 1);
    for index in 0..40 {
        let frame = pack.sprite(&index.to_string()).unwrap().frames[0];
        let (page, [left, top, width, height]) = (pack.page(frame.page).unwrap(), frame.rect);
        assert!(page.size.iter().all(|side| side.is_power_of_two() && *side <= 64));
        assert!(left.min(top) >= 2 && left + width + 2 <= page.size[0] && top + height + 2 <= page.size[1]);
        for (at, &pixel) in (0..).zip(page.pixels) {
            let outside = |at: u32, start: u32, length: u32| {
                start.saturating_sub(at).max((at + 1).saturating_sub(start + length))
            };
            match outside(at % page.size[0], left, width).max(outside(at / page.size[0], top, height)) {
                0..=2 => assert_eq!(pixel, color(index)),
                3..=5 => assert_eq!(pixel, CLEAR),
                _ => {}
            }
        }
    }
    sandbox.write("wide.png", swatch_png(61, 1, RED));
    sandbox.run("voxbake build").fails(1, &["wide.png: error: a picture of 61×1", "`pageSize`"]);
}

#[test]
fn rules_set_pivots_and_nine_slices() {
    let sandbox = Sandbox::default();
    ["panel.png", "plain.png"].iter().for_each(|file| sandbox.write(file, dots(0)));
    sandbox.manifest(r#"{"rules": [{"match": "panel", "pivot": [0.25, 1], "nineSlice": [1, 2, 3, 1]}]}"#);
    let pack = sandbox.bake();
    let [panel, plain] = ["panel", "plain"].map(|name| pack.sprite(name).unwrap());
    assert_eq!((panel.pivot, panel.nine_slice), ([0.25, 1.0], Some([1, 2, 3, 1])));
    assert_eq!(panel.frames[0].rect[2..], [8, 6], "trimming would move its borders");
    assert_eq!((plain.pivot, plain.nine_slice), ([0.5; 2], None));
    sandbox.manifest(r#"{"rules": [{"match": "panel", "nineSlice": [5, 0, 5, 0]}]}"#);
    sandbox.run("voxbake build").fails(1, &["panel.png: error: the nine-slice borders are wider"]);
}

#[test]
fn the_atlas_is_exported_in_the_json_hash_layout() {
    let sandbox = Sandbox::default();
    sandbox.write("dots.png", dots(0));
    sandbox.write("run1.png", swatch_png(14, 14, GREEN));
    sandbox.write("run2.png", swatch_png(3, 3, BLUE));
    sandbox.manifest(
        r#"{"packs": [{"atlas": {"pageSize": 16}}], "rules": [{"match": "run*", "sequence": true}]}"#,
    );
    sandbox.bake();
    sandbox.run("voxbake export baked/main.vxpack -o web/atlas.json").ok();
    let [first, second] = ["web/atlas.json", "web/atlas-1.json"]
        .map(|file| serde_json::from_slice::<Value>(&sandbox.read(file)).unwrap());
    assert_eq!(
        (&first["meta"]["image"], &first["meta"]["size"]),
        (&json!("atlas.png"), &json!({"w": 16, "h": 16}))
    );
    assert_eq!(first["meta"]["related_multi_packs"], json!(["atlas-1.json"]));
    assert_eq!(first["animations"], json!({"run": ["run#0", "run#1"]}));
    let dots = &second["frames"]["dots"];
    assert_eq!((&dots["trimmed"], &dots["rotated"]), (&json!(true), &json!(false)));
    assert_eq!(dots["spriteSourceSize"], json!({"x": 2, "y": 1, "w": 5, "h": 1}));
    assert_eq!(dots["sourceSize"], json!({"w": 8, "h": 6}));
    let [x, y] = ["x", "y"].map(|key| dots["frame"][key].as_u64().unwrap() as u32);
    let page = sandbox.picture(&format!("web/{}", second["meta"]["image"].as_str().unwrap()));
    assert_eq!([page[(x, y)].0, page[(x + 4, y)].0], [RED, BLUE]);
}
