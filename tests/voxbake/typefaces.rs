//! Fonts from TTF and OTF files.

use serde_json::{Value, json};
use voxcade_harness::{Sandbox, repository};
use voxcade_pack::{Font, Kind, Pack};

use crate::art::{RED, swatch_png};
use crate::project::{PACK, Project, names, pixels};

/// Made with fontTools. At size 8, a line has 8 pixels above the baseline and 2 below, and the glyphs are:
///
/// | glyph | advance | outline, from the pen on the baseline |
/// | --- | --- | --- |
/// | space | 3 | |
/// | `A` | 6 | A box from (0, 0) to (5, 6) |
/// | `V` | 6 | A triangle in that box |
/// | `O` | 7 | A ring with the radii 3 and 1.5 |
/// | `j` | 3 | A box from (−1, −2) to (2, 5) |
/// | `É` | 6 | A box from (1, 0) to (5, 9) |
/// | `f`, `i`, `Ж` | 3, 2, 8 | Boxes. There is a ligature of `fi`. |
///
/// `AV` is kerned by −1, `VA` by −2 and `fi` by 1. This file has them in `GPOS`. It is a variable font,
/// whose `A` is 2 pixels wider at the weight 700.
const TRUETYPE: &[u8] = include_bytes!("boxes.ttf");
/// The same with PostScript outlines, one weight, and its kerning in a `kern` table.
const OPENTYPE: &[u8] = include_bytes!("boxes.otf");

fn with_font(file: &[u8], settings: Value) -> Sandbox {
    let sandbox = Sandbox::default();
    sandbox.write("fonts/boxes.ttf", file);
    sandbox.manifest(&json!({"rules": [{"match": "fonts/boxes", "font": settings}]}).to_string());
    sandbox
}

fn baked(settings: Value) -> Font {
    with_font(TRUETYPE, settings).bake().font("fonts/boxes").unwrap()
}

fn characters(font: &Font) -> String {
    font.glyphs.keys().collect()
}

fn opacities(pack: &Pack, font: &Font, character: char) -> Vec<u8> {
    pixels(pack, &font.glyphs[&character].frame).iter().map(|pixel| pixel[3]).collect()
}

#[test]
fn glyphs_have_the_size_place_and_kerning_that_the_file_gives() {
    for file in [TRUETYPE, OPENTYPE] {
        let pack = with_font(file, json!({"size": 8})).bake();
        let font = pack.font("fonts/boxes").unwrap();
        assert_eq!(characters(&font), " AOVfijÉ");
        assert_eq!((font.line_height, font.baseline), (10, Some(8)));
        assert_eq!(pixels(&pack, &font.glyphs[&'A'].frame), [[255; 4]; 30]);
        assert_eq!(font.glyphs[&'j'].frame.rect[2..], [3, 7]);
        assert!(opacities(&pack, &font, ' ').iter().all(|&opacity| opacity == 0));
        assert_eq!(json!(font.kerning), json!({"A": {"V": -1}, "V": {"A": -2}, "f": {"i": 1}}));
        let corners: Vec<_> = font.lay_out("jAV?AÉ".chars()).map(|placed| placed.corner).collect();
        assert_eq!(corners, [[-1, 3], [3, 2], [8, 2], [12, 2], [19, -1]]);
        assert_eq!(font.width("AVA A".chars()), 24);
    }
}

#[test]
fn curves_cover_their_true_area_with_smooth_or_hard_edges() {
    for (file, is_smooth) in [(TRUETYPE, true), (OPENTYPE, true), (TRUETYPE, false)] {
        let pack = with_font(file, json!({"size": 80, "smooth": is_smooth})).bake();
        let font = pack.font("fonts/boxes").unwrap();
        let ring = std::f32::consts::PI * (30.0 * 30.0 - 15.0 * 15.0);
        for (character, expected) in [('O', ring), ('V', 50.0 * 60.0 / 2.0)] {
            let opacities = opacities(&pack, &font, character);
            let area: f32 = opacities.iter().map(|&opacity| f32::from(opacity) / 255.0).sum();
            assert!((area / expected - 1.0).abs() < 0.02, "{character}: {area}");
            assert_eq!(opacities.iter().any(|opacity| (1..255).contains(opacity)), is_smooth);
        }
    }
}

#[test]
fn each_of_several_sizes_is_a_font_that_a_definition_can_name() {
    let sandbox = with_font(TRUETYPE, json!({"size": 8, "sizes": [16, 40, 16]}));
    sandbox.write("game.json", r#"{"game": {"font": "boxes-16", "title": "AV"}}"#);
    let pack = sandbox.bake();
    assert_eq!(names(&pack, Kind::Font), ["fonts/boxes", "fonts/boxes-16", "fonts/boxes-40"]);
    let font = pack.font("fonts/boxes-40").unwrap();
    assert_eq!((font.line_height, font.kerning_between('V', 'A')), (50, -10));
    assert_eq!(opacities(&pack, &font, 'A'), [255; 25 * 30]);
    sandbox.write("game.json", r#"{"game": {"font": "boxes-16", "title": "AЖ"}}"#);
    sandbox.run("voxbake build").fails(0, &["the font `fonts/boxes-16` has no `Ж`"]);
}

#[test]
fn the_rule_chooses_the_characters() {
    assert_eq!(characters(&baked(json!({"size": 8, "characters": "VE\u{301}V\n"}))), " VÉ");
    assert_eq!(characters(&baked(json!({"size": 8, "ranges": ["U+0400-04FF"]}))), " AOVfijÉЖ");
    assert_eq!(characters(&baked(json!({"size": 8, "characters": "A", "ranges": ["u+416"]}))), " AЖ");
    for (settings, code, message) in [
        (json!({"size": 8, "characters": "ABC"}), 0, "boxes.ttf: warning: it has no `B`, `C`"),
        (json!({"size": 8, "characters": "BC"}), 1, "boxes.ttf: error: it has none of the characters"),
        (json!({"size": 8, "ranges": ["a-z"]}), 1, "error: `a-z` is not a range"),
        (json!({"size": 8, "ranges": ["U+50-40"]}), 1, "voxbake.json:1:"),
        (json!({"sizes": [0]}), 1, "voxbake.json:1:"),
    ] {
        with_font(TRUETYPE, settings).run("voxbake build").fails(code, &[message]);
    }
}

#[test]
fn weight_spacing_and_monospace_change_the_advances() {
    let bold = baked(json!({"size": 8, "weight": 700, "spacing": 1}));
    assert_eq!((bold.glyphs[&'A'].frame.rect[2], bold.width("AV".chars())), (7, 9 - 1 + 7));
    let even = baked(json!({"size": 8, "characters": "AVi", "monospace": true}));
    assert_eq!((even.width("AVi".chars()), even.glyphs[&'i'].frame.offset[0]), (18, 2));
    let sandbox = with_font(OPENTYPE, json!({"size": 8, "weight": 700}));
    sandbox.run("voxbake build").fails(0, &["warning: `weight` does nothing"]);
}

#[test]
fn a_font_file_is_read_only_where_a_rule_gives_it_a_size() {
    let sandbox = Sandbox::default();
    sandbox.write("fonts/arcade.png", swatch_png(4, 1, RED));
    sandbox.write("fonts/arcade.ttf", "not a font");
    sandbox.write("fonts/title.otf", OPENTYPE);
    sandbox.manifest(r#"{"rules": [{"match": "fonts/*", "grid": {"cell": [1, 1]}, "font": {}}]}"#);
    sandbox.run("voxbake build --deny-warnings").fails(0, &["2 files skipped"]);
    assert_eq!(names(&sandbox.pack(PACK), Kind::Font), ["fonts/arcade"]);

    sandbox.write("game.json", r#"{"game": {"font": "title"}}"#);
    sandbox.manifest(r#"{"rules": [{"match": "title.otf", "font": {}}]}"#);
    sandbox.run("voxbake build").fails(1, &["fonts/title.otf was skipped, because no rule gives it a size"]);
}

#[test]
fn a_downloaded_folder_with_both_formats_and_a_specimen_bakes() {
    let sandbox = with_font(TRUETYPE, json!({"sizes": [8]}));
    sandbox.write("fonts/boxes.OTF", OPENTYPE);
    sandbox.write("fonts/boxes.png", swatch_png(4, 1, RED));
    let pack = sandbox.bake();
    assert_eq!(names(&pack, Kind::Font), ["fonts/boxes-8"]);
    assert_eq!(names(&pack, Kind::Sprite), ["fonts/boxes"]);
}

#[test]
fn an_exported_atlas_has_the_kerning_and_the_overhang() {
    let sandbox = with_font(TRUETYPE, json!({"size": 8}));
    sandbox.bake();
    sandbox.run(&format!("voxbake export {PACK} --asset boxes -o out/boxes.json")).ok();
    let sheet: Value = serde_json::from_str(&sandbox.text("out/boxes.json")).unwrap();
    assert_eq!(sheet["frames"]["fonts/boxes#V"]["kerning"], json!({"A": -2}));
    assert_eq!(sheet["frames"]["fonts/boxes#j"]["overhang"], json!({"x": 1, "y": 0}));
}

#[test]
fn a_file_that_is_no_whole_font_is_an_error_that_says_why() {
    for (file, message) in [
        (&b""[..], "the file is empty"),
        (b"<html>", "not a TrueType or an OpenType font"),
        (b"wOF2\0\0\0\0", "it is a web font"),
        (b"version https://git-lfs", "Git LFS pointer"),
        (&TRUETYPE[..200], "cannot read this font: it is cut short or damaged"),
    ] {
        with_font(file, json!({"size": 8})).run("voxbake build").fails(1, &["boxes.ttf: error", message]);
    }
}

#[test]
fn a_font_cut_short_or_changed_anywhere_is_read_or_is_an_error() {
    let sandbox = Sandbox::default();
    sandbox.manifest(r#"{"rules": [{"match": "*", "font": {"size": 8, "weight": 500}}]}"#);
    for (extension, file) in [("ttf", TRUETYPE), ("otf", OPENTYPE)] {
        for at in (0..file.len()).step_by(7) {
            let mut changed = file.to_vec();
            changed[at] ^= 0xa5;
            sandbox.write(&format!("{extension}/changed{at}.{extension}"), changed);
            sandbox.write(&format!("{extension}/cut{at}.{extension}"), &file[..at]);
        }
    }
    let ran = sandbox.run("voxbake check").fails(1, &["cannot read this font"]);
    assert!(!ran.stderr.contains("panicked"));
}

#[test]
fn a_stored_font_with_kerning_keeps_opening() {
    let pack = Pack::open(repository("tests/fixtures/media/media.vxpack")).unwrap();
    let font = pack.font("boxes").unwrap();
    assert_eq!(
        Vec::from_iter(font.lay_out("jAV".chars()).map(|placed| placed.corner)),
        [[-1, 3], [3, 2], [8, 2]]
    );
    assert_eq!(font.baseline, Some(8));
}
