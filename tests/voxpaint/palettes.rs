//! Palette files, and editing colours.

use eframe::egui::{Modifiers, Pos2, Role, vec2};
use egui_kittest::kittest::Queryable;
use voxcade_harness::Sandbox;
use voxcade_voxel::{Cell, Material, Swatch};
use voxpaint::files::palettes;
use voxpaint::{Document, Editor, MaterialSetting};

use crate::documents::{made, run, shown};
use crate::painter::Painter;

const COLORS: [[u8; 3]; 2] = [[255, 128, 0], [1, 2, 3]];
const GPL: &str = "GIMP Palette\nName: Café 2\nColumns: 2\n#\n255 128   0\tDeep orange\n  1   2   3\n";

fn load(name: &str, bytes: impl AsRef<[u8]>) -> Result<Vec<[u8; 3]>, String> {
    let sandbox = Sandbox::default();
    sandbox.write(name, bytes);
    palettes::load(&sandbox.path(name)).map_err(|error| error.to_string())
}

fn look(editor: &Editor) -> Vec<(Cell, Swatch)> {
    let palette = editor.document.scene.palette();
    shown(&editor.document, 0).iter().map(|(cell, color)| (cell, palette[color])).collect()
}

fn swatch(painter: &Painter, color: u8) -> Pos2 {
    let place = vec2(f32::from(color % 16) + 0.5, f32::from(color / 16) + 0.5);
    painter.widget("Colours").rect().lerp_inside(place / 16.0)
}

#[test]
fn each_format_reads_back_what_it_wrote() {
    let (sandbox, colors) = (Sandbox::default(), Document::default().scene.colors);
    for name in ["a.gpl", "a.HEX", "a.png", "a.pal", "a.txt", "a.ase"] {
        palettes::save(&colors, &sandbox.path(name)).unwrap();
        let expected: Vec<_> = colors[1..].iter().map(|&[r, g, b, _]| [r, g, b]).collect();
        assert_eq!(palettes::load(&sandbox.path(name)).unwrap(), expected, "{name}");
    }
}

#[test]
fn text_palettes_are_read_however_they_were_saved() {
    for (name, text) in [
        ("a.gpl", GPL),
        ("a.hex", "ff8000\n010203\n"),
        ("a.hex", "; warm\n #FF8000 \n\n0x010203"),
        ("a.pal", "JASC-PAL\n0100\n2\n255 128 0\n1 2 3 255\n"),
        ("a.txt", ";paint.net Palette File\n;Colors: 2\nFFff8000\n80010203 ; blue\n"),
    ] {
        let marked = format!("\u{feff}{text}");
        for bytes in [
            text.into(),
            text.replace('\n', "\r\n").into(),
            text.replace('\n', "\r").into(),
            marked.clone().into(),
            marked.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>(),
            marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            text.chars().map(|latin| latin as u8).collect(),
        ] {
            assert_eq!(load(name, &bytes).unwrap(), COLORS, "{bytes:?}");
        }
    }
}

#[test]
fn several_colours_on_a_line_are_all_read() {
    assert_eq!(load("a.hex", "#ff8000, #010203").unwrap(), COLORS);
    assert_eq!(load("a.hex", "ff8000 bad orange\n010203 ; not ffffff").unwrap(), COLORS);
}

#[test]
fn a_bad_palette_is_named_with_its_line() {
    for (name, text, expected) in [
        ("a.gpl", GPL.replace("128", "300"), "a.gpl:5:1: "),
        ("a.hex", "ff8000\norange".into(), "a.hex:2:1: "),
        ("a.hex", "255 128 100".into(), "a.hex:1:1: "),
        ("a.hex", "ffff8000".into(), "a.hex:1:1: "),
        ("a.hex", String::new(), "0 colours"),
        ("a.hex", "ff8000\n".repeat(257), "257 colours"),
        ("a.png", "text".into(), "a.png: "),
    ] {
        let problem = load(name, text).unwrap_err();
        assert!(problem.contains(expected), "{problem}");
    }
}

#[test]
fn sorting_keeps_the_look_with_its_materials() {
    let mut editor = made("for i = 1, 255 do vox.set(i % 16, i // 16, 0, i) end vox.material(40, 'glow', 1)");
    for key in ["hue", "brightness"] {
        let (before, colors) = (look(&editor), editor.document.scene.colors);
        run(&mut editor, &format!("vox.sortPalette('{key}')"));
        assert!(look(&editor) == before && editor.document.scene.colors != colors, "{key}");
    }
}

#[test]
fn reducing_and_remapping_take_the_nearest_colour() {
    let mut editor =
        made("for x, c in {'#fe8000', '#fe8000', '#f07808', '#000008'} do vox.set(x, 0, 0, c) end");
    let colors = |editor: &Editor| look(editor).iter().map(|voxel| voxel.1.color[0]).collect::<Vec<_>>();
    editor.reduce_palette(2);
    assert_eq!(colors(&editor), [254, 254, 254, 0]);
    editor.load_colors(&COLORS, true);
    assert_eq!(colors(&editor), [255, 255, 255, 1]);
}

#[test]
fn colours_are_typed_blended_and_picked() {
    let mut painter = Painter::with("");
    let color =
        |painter: &Painter, index: usize| painter.app().workspace.editor.committed().scene.colors[index];
    for (index, text) in [(32, "#000000"), (34, "C86400")] {
        painter.stroke(&[swatch(&painter, index)]);
        painter.press("Hex colour");
        painter.enter(text);
    }
    painter.hold(Modifiers::SHIFT);
    painter.stroke(&[swatch(&painter, 32)]);
    painter.hold(Modifiers::NONE);
    painter.press("Ramp");
    assert_eq!(color(&painter, 33), [100, 50, 0, 255]);
    painter.press("Change this colour");
    let (shade, hue) = (painter.widget("Shade").rect(), painter.widget("Hue").rect());
    painter.stroke(&[shade.center(), shade.right_top() + vec2(5.0, -5.0)]);
    painter.stroke(&[hue.center()]);
    assert_eq!(color(&painter, 34), [0, 255, 255, 255]);
    assert_eq!(painter.steps().len(), 5);
}

#[test]
fn leaving_the_hex_field_for_another_swatch_changes_neither() {
    let mut painter = Painter::with("");
    painter.press("Hex colour");
    painter.stroke(&[swatch(&painter, 40)]);
    assert_eq!((painter.app().workspace.editor.color, painter.steps().len()), (40, 0));
}

#[test]
fn one_drag_of_a_material_slider_is_one_step() {
    let mut painter = Painter::with("vox.color(40)");
    let left = painter.ui.get_by_role_and_label(Role::Slider, "Glow").rect().left_center();
    painter.stroke(&[10.0, 50.0, 300.0].map(|x| left + vec2(x, 0.0)));
    assert_eq!(painter.app().workspace.editor.committed().scene.palette()[40].emission, 255);
    assert_eq!(painter.steps(), ["Change material"]);
}

#[test]
fn a_quick_click_picks_where_it_was_and_not_where_the_pointer_went() {
    let mut painter = Painter::with("");
    for (color, then) in [(40, swatch(&painter, 200)), (50, Pos2::new(640.0, 390.0))] {
        painter.click_and_leave(swatch(&painter, color), then);
        assert_eq!(painter.app().workspace.editor.color, color);
    }
    painter.click_and_leave(Pos2::new(640.0, 5.0), swatch(&painter, 60));
    assert_eq!(painter.app().workspace.editor.color, 50);
}

#[test]
fn a_slider_changes_its_own_key_of_a_material_and_nothing_else() {
    let cases = [
        ("_media", MaterialSetting::Roughness, &["_rough"][..]),
        ("_media", MaterialSetting::Glass, &["_alpha", "_trans"]),
        ("_glass", MaterialSetting::Roughness, &["_rough"]),
        ("_metal", MaterialSetting::Metal, &["_metal"]),
        ("_emit", MaterialSetting::Glow, &["_emit"]),
        ("_blend", MaterialSetting::Glow, &["_emit"]),
    ];
    for (kind, setting, own_keys) in cases {
        let keys =
            [("_type", kind), ("_d", "0.05"), ("_emit", "0.3"), ("_metal", "0.123"), ("_rough", "0.1")];
        let before =
            Material(keys.into_iter().map(|(key, value)| (key.to_owned(), value.to_owned())).collect());
        let mut editor = made("");
        std::sync::Arc::make_mut(&mut editor.document.scene).materials.insert(9, before.clone());
        editor.set_material(9, setting, 204);
        let after = &editor.document.scene.materials[&9].0;
        let changed: Vec<_> = after.keys().filter(|&key| before.0.get(key) != after.get(key)).collect();
        assert_eq!(changed, own_keys, "{kind}");
        assert_eq!(after[own_keys[0]], "0.8000");
    }
}

#[test]
fn a_picture_of_patches_gives_each_colour_once_and_one_of_entries_keeps_its_repeats() {
    let sandbox = Sandbox::default();
    let loaded = |width: u32, height: u32, shade: fn(u32, u32) -> u32| {
        let picture = image::RgbImage::from_fn(width, height, |x, y| [shade(x, y) as u8; 3].into());
        picture.save(sandbox.path("a.png")).unwrap();
        Vec::from_iter(palettes::load(&sandbox.path("a.png")).unwrap().iter().map(|rgb| rgb[0]))
    };
    assert_eq!(loaded(32, 8, |x, _| x / 8), [0, 1, 2, 3]);
    assert_eq!(loaded(8, 8, |x, y| x / 4 + y / 4 * 2), [0, 1, 2, 3]);
    assert_eq!(loaded(15, 2, |x, _| x / 5), [0, 1, 2]);
    assert_eq!(loaded(4, 1, |x, _| x.min(2)), [0, 1, 2, 2]);
    assert_eq!(loaded(32, 8, |x, _| (x / 8).min(2)), [0, 1, 2, 2]);
}

#[test]
fn a_nearly_black_voxel_becomes_black_and_not_navy() {
    let mut editor = made("vox.set(0, 0, 0, '#101010') vox.set(1, 0, 0, '#202848')");
    editor.load_colors(&[[0x1d, 0x2b, 0x53], [0, 0, 0], [0x5f, 0x57, 0x4f]], true);
    assert_eq!(Vec::from_iter(shown(&editor.document, 0).iter().map(|(_, color)| color)), [2, 1]);
}

fn adobe_color(model: &[u8; 4], channels: &[f32]) -> Vec<u8> {
    let mut block = [&[0, 2, 0, b'a', 0, 0][..], model].concat();
    block.extend(channels.iter().flat_map(|channel| channel.to_be_bytes()));
    block.extend([0, 0]);
    [&[0, 1][..], &(block.len() as u32).to_be_bytes(), &block].concat()
}

#[test]
fn binary_palettes_are_read_whole_or_not_at_all() {
    let adobe = [
        b"ASEF\0\x01\0\0\0\0\0\x06\xc0\x01\0\0\0\x04\0\x01\0\0".to_vec(),
        adobe_color(b"RGB ", &[1.0, 0.502, 0.0]),
        adobe_color(b"CMYK", &[0.0, 1.0, 1.0, 0.2]),
        adobe_color(b"Gray", &[0.2]),
        adobe_color(b"LAB ", &[0.5429, 80.81, 69.89]),
        b"\xc0\x02\0\0\0\0".to_vec(),
    ];
    let riff = b"RIFF\x18\0\0\0PAL data\x0c\0\0\0\0\x03\x02\0\xff\x80\0\0\x01\x02\x03\0";
    for (name, file, colors) in [
        ("a.ase", adobe.concat(), &[[255, 128, 0], [204, 0, 0], [51; 3], [255, 0, 0]][..]),
        ("a.pal", riff.to_vec(), &COLORS),
        ("a.ase", aseprite_palette(), &COLORS),
    ] {
        assert_eq!(load(name, &file).unwrap(), colors);
        assert!((0..file.len()).all(|length| load(name, &file[..length]).is_err()), "{name}");
    }
}

/// One frame of one pixel, with a palette chunk of [`COLORS`].
fn aseprite_palette() -> Vec<u8> {
    let words = |words: &[u16]| Vec::from_iter(words.iter().flat_map(|word| word.to_le_bytes()));
    let mut chunk = words(&[38, 0, 0x2019, 2, 0, 0, 0, 1, 0, 0, 0, 0, 0]);
    chunk.extend(COLORS.iter().flat_map(|&[r, g, b]| [0, 0, r, g, b, 255]));
    let frame = words(&[16 + 38, 0, 0xf1fa, 1, 100, 0, 1, 0]);
    let mut header = words(&[128 + 16 + 38, 0, 0xa5e0, 1, 1, 1, 32]);
    header.resize(128, 0);
    [header, frame, chunk].concat()
}

#[test]
fn a_dragged_swatch_moves_and_the_model_looks_as_it_did() {
    let mut painter =
        Painter::with("for i = 1, 9 do vox.set(i, 0, 0, 32 + i) end vox.material(34, 'glow', 1)");
    let before = look(&painter.app().workspace.editor);
    painter.stroke(&[swatch(&painter, 34), swatch(&painter, 38)]);
    let editor = &painter.app().workspace.editor;
    assert_eq!((editor.color, editor.committed().scene.swatch(38).emission), (38, 255));
    assert!(look(editor) == before && painter.steps() == ["Move a colour"]);
}

#[test]
fn the_use_of_a_colour_follows_strokes_and_undo() {
    let mut painter = Painter::with("vox.box(0, 0, 0, 2, 2, 0)");
    painter.menu("Palette", "Show unused colours");
    painter.draw(&[[0, 0]]);
    assert!(painter.says("10 voxels"));
    painter.keys("Ctrl+Z");
    assert!(painter.says("9 voxels"));
}

#[test]
fn a_ramp_that_is_not_chosen_runs_down_its_own_hue() {
    let mut editor = made("");
    let palette = editor.document.scene.palette();
    let hue = |color: u8| {
        let [_, a, b] = palette[color].oklab();
        vec2(a, b).normalized()
    };
    for color in [24, 44, 60, 87, 137, 170] {
        editor.color = color;
        let ramp = editor.ramp_to(None);
        assert!(ramp.len() > 2 && ramp.iter().all(|&entry| hue(entry).dot(hue(color)) > 0.96), "{ramp:?}");
    }
}
