//! How sprites are laid out, and the atlas as other engines read it.

use image::RgbaImage;
use serde_json::{Value, json};
use voxcade_harness::Sandbox;
use voxcade_pack::Kind;

use crate::art::{BLUE, CLEAR, GREEN, RED, png, swatch_png};
use crate::aseprite_file::{VISIBLE, cel, file, layer, tags};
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
        let page = pack.page(frame.page).unwrap();
        let [left, top, width, height] = frame.rect;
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

/// Exports the atlas, and gives the JSON of each page and what was said.
fn exported(sandbox: &Sandbox) -> (Vec<Value>, String) {
    let said = sandbox.run("voxbake export baked/main.vxpack -o baked/web/atlas.json").ok().stderr;
    let mut files = sandbox.files("baked/web");
    files.retain(|file| file.extension().unwrap() == "json");
    let read = |file| serde_json::from_slice(&std::fs::read(file).unwrap()).unwrap();
    (files.into_iter().map(read).collect(), said)
}

/// The animations that have all their frames in their own file.
fn whole_animations(sheets: &[Value]) -> Vec<String> {
    let mut whole = Vec::new();
    for sheet in sheets {
        for (name, frames) in sheet["animations"].as_object().unwrap() {
            if frames
                .as_array()
                .unwrap()
                .iter()
                .all(|frame| sheet["frames"][frame.as_str().unwrap()].is_object())
            {
                whole.push(name.clone());
            }
        }
    }
    whole.sort();
    whole
}

#[test]
fn each_animation_that_fits_a_page_is_on_one() {
    let sandbox = Sandbox::default();
    // All start with the same picture, and their other frames differ in height, which sorts them apart.
    let color = |sprite: u8, frame: u8| if frame == 0 { RED } else { [sprite, frame, 0, 255] };
    let sprites = ["a", "b", "c", "d", "e", "f"];
    for (sprite, name) in (0..).zip(sprites) {
        for frame in 0..5 {
            let picture = swatch_png(12, 8 + u32::from(frame), color(sprite, frame));
            sandbox.write(&format!("{name}_{frame}.png"), picture);
        }
    }
    sandbox.write("still.png", swatch_png(9, 9, BLUE));
    sandbox.manifest(
        r#"{"packs": [{"atlas": {"pageSize": 48}}], "rules": [{"match": "*_*", "sequence": true}]}"#,
    );
    let pack = sandbox.bake();
    for (sprite, name) in (0..).zip(sprites) {
        for (frame, placed) in (0..).zip(pack.sprite(name).unwrap().frames) {
            assert_eq!(pixels(&pack, &placed), vec![color(sprite, frame); 12 * (8 + usize::from(frame))]);
        }
    }
    let (sheets, said) = exported(&sandbox);
    assert!(sheets.len() > 1 && !said.contains("warning"), "{said}");
    assert_eq!(whole_animations(&sheets), sprites);
}

#[test]
fn the_clips_of_a_sprite_that_fits_no_page_stay_whole_and_the_rest_is_a_warning() {
    let sandbox = Sandbox::default();
    let picture = |frame: u8| RgbaImage::from_pixel(12, 9 + u32::from(frame % 3), [frame, 0, 0, 255].into());
    let mut frames: Vec<_> = (0..9).map(|frame| (100, vec![cel(0, [0, 0], &picture(frame))])).collect();
    let clips = [("x", [0, 2], 0, 0), ("y", [3, 5], 0, 0), ("z", [6, 8], 0, 0), ("z2", [7, 8], 0, 0)];
    frames[0].1.splice(..0, [layer(VISIBLE), tags(&clips)]);
    sandbox.write("a.ase", file([12, 12], &frames));
    sandbox.manifest(r#"{"packs": [{"atlas": {"pageSize": 32}}]}"#);
    sandbox.bake();
    let (sheets, said) = exported(&sandbox);
    assert_eq!(whole_animations(&sheets), ["a#x", "a#y", "a#z", "a#z2"]);
    assert_eq!(said.matches("warning").count(), 1, "{said}");
    assert!(said.contains("the animation `a` are not on one page"), "{said}");
}

#[test]
fn names_that_clash_in_the_exported_atlas_are_all_kept() {
    let sandbox = Sandbox::default();
    let twins = tags(&[("go", [0, 0], 0, 0), ("go", [1, 1], 0, 0)]);
    sandbox.write("walk.ase", file([1, 1], &[(100, vec![layer(VISIBLE), twins]), (100, Vec::new())]));
    sandbox.write("walk#0.png", swatch_png(5, 5, RED));
    sandbox.bake();
    let (sheets, said) = exported(&sandbox);
    let keys: Vec<_> = sheets[0]["frames"].as_object().unwrap().keys().collect();
    assert_eq!(keys, ["walk#0", "walk#0-2", "walk#1"]);
    assert_eq!(sheets[0]["frames"]["walk#0"]["sourceSize"]["w"], 5);
    let animations =
        json!({"walk": ["walk#0-2", "walk#1"], "walk#go": ["walk#0-2"], "walk#go-2": ["walk#1"]});
    assert_eq!(sheets[0]["animations"], animations);
    assert!(said.contains("as `walk#0-2`") && said.contains("as `walk#go-2`"), "{said}");
}

#[test]
fn one_sprite_is_exported_as_a_sheet_of_its_own() {
    let sandbox = Sandbox::default();
    sandbox.write("dots.png", dots(0));
    sandbox.write("other.png", swatch_png(40, 40, GREEN));
    let sheets = pipeline::export::export_sheet(&sandbox.bake(), "dots", "a.json".as_ref()).unwrap();
    let [(_, picture), (_, text)] = &sheets.files[..] else { panic!("one page has two files") };
    let sheet: Value = serde_json::from_slice(text).unwrap();
    assert_eq!(sheet["frames"].as_object().unwrap().len(), 1);
    assert_eq!(sheet["frames"]["dots"]["spriteSourceSize"], json!({"x": 2, "y": 1, "w": 5, "h": 1}));
    let picture = image::load_from_memory(picture).unwrap().into_rgba8();
    assert_eq!((picture.dimensions(), picture[(1, 1)].0, picture[(5, 1)].0), ((7, 3), RED, BLUE));
}

#[test]
fn a_small_png_of_a_vast_picture_bakes_as_any_other_does() {
    let mut picture = RgbaImage::from_pixel(1024, 1024, [5, 5, 5, 0].into());
    picture.put_pixel(700, 300, RED.into());
    picture.put_pixel(704, 302, BLUE.into());
    let small = png(&picture);
    assert!(small.len() < 1 << 16, "it must be small enough to wait as its file");
    let [waiting, decoded] = [small.clone(), [small, vec![0; 1 << 17]].concat()].map(|bytes| {
        let sandbox = Sandbox::default();
        sandbox.write("a.png", bytes);
        sandbox.bake()
    });
    assert_eq!(waiting.content_hash(), decoded.content_hash());
    assert_eq!(waiting.sprite("a").unwrap().frames[0].offset, [700, 300]);
}
