//! Text and generators.

use voxcade_harness::{Sandbox, code_block};
use voxcade_voxel::{Bounds, CellMap};

use crate::documents::{SLAB, cells, made, outline, scene};
use crate::painter::Painter;

#[test]
fn capitals_are_as_high_as_asked_and_start_where_asked() {
    for height in [5, 6, 7, 8, 9, 12, 16, 31, 64] {
        let bounds = cells(&format!("vox.text('HE', 3, 4, 5, {height})")).bounds().unwrap();
        assert_eq!((bounds.min, bounds.size()[1], bounds.size()[2]), ([3, 4, 5], 1, height));
    }
}

#[test]
fn the_stems_of_small_letters_are_alike() {
    for height in 5..=10 {
        let top = Bounds::between([0, 0, height - 1], [255, 0, height - 1]);
        assert_eq!(cells(&format!("vox.text('HULH', 0, 0, 0, {height})")).within(top).count(), 7, "{height}");
    }
}

#[test]
fn every_small_capital_and_digit_has_a_shape_of_its_own() {
    let shape = |letter: char| Vec::from_iter(cells(&format!("vox.text('{letter}', 0, 0, 0, 5)")).iter());
    let shapes = std::collections::BTreeSet::from_iter(('a'..='z').chain('0'..='9').map(shape));
    assert_eq!((shapes.len(), shape('t').len()), (36, 7));
}

#[test]
fn text_reads_rightly_from_its_side() {
    // The stem of an L is at its start, and reaches its top.
    for (side, stem_top, size) in
        [("-y", [0, 0, 9], 1), ("+y", [0, 0, 9], 1), ("+x", [0, 0, 9], 0), ("+z", [0, 9, 0], 2)]
    {
        let letter = cells(&format!("vox.text('L', 0, 0, 0, 10, 3, '{side}')"));
        assert!(letter.get(stem_top) != 0 && letter.bounds().unwrap().size()[size] == 3, "{side}");
    }
    assert_eq!(cells("vox.text('L', 0, 0, 0, 10, 1, '+y')").bounds().unwrap().max[0], 0);
}

#[test]
fn a_font_comes_from_a_file_and_what_it_cannot_write_is_named() {
    let sandbox = Sandbox::default();
    sandbox.write("light.ttf", epaint_default_fonts::UBUNTU_LIGHT);
    sandbox.write("cut.ttf", &epaint_default_fonts::UBUNTU_LIGHT[..900]);
    let run = |script: &str| {
        sandbox.write("a.luau", script);
        sandbox.run("voxpaint --script a.luau -o a.vox")
    };
    run("vox.font('light.ttf') vox.text('iiiä', 0, 0, 0, 20)").ok();
    let proportional = scene(&sandbox.read("a.vox")).facts().size[0];
    assert!(proportional < cells("vox.text('iiiä', 0, 0, 0, 20)").bounds().unwrap().size()[0]);
    run("vox.font('cut.ttf')").fails(1, &["cut.ttf", "damaged"]);
    run("vox.font('../light.ttf')").fails(1, &["outside the script's folder"]);
    run("vox.text('船', 0, 0, 0, 8)").fails(1, &["the font has no '船'"]);
    run("vox.text(string.rep('W', 99), 0, 0, 0, 8)").fails(1, &["256 cells"]);
}

#[test]
fn the_text_tool_writes_on_what_is_clicked() {
    let mut painter = Painter::with("vox.color(10) vox.box(-11, -11, 0, 10, 10, 1) vox.color(20)");
    painter.keys("Shift+T G");
    painter.press("Words");
    painter.enter("I");
    painter.draw(&[[0, 0]]);
    let painted: CellMap = painter.cells().iter().filter(|&(_, color)| color == 20).collect();
    assert_eq!((&painted.bounds().unwrap().size()[1..], painter.steps()), (&[8, 1][..], vec!["Text: Paint"]));
}

#[test]
fn each_generator_follows_its_parameters() {
    let size = |call: &str| cells(&format!("vox.generate({call})")).bounds().unwrap().size();
    assert_eq!(size("'terrain', {Size = 20}")[..2], [20, 20]);
    assert_eq!(size("'stairs', {Steps = 5, Rise = 2, Tread = 3, Width = 4}"), [4, 15, 10]);
    assert_eq!(size("'stairs', {Steps = 30, Spiral = true, Width = 6}"), [12, 12, 30]);
    assert_eq!(size("'rock', {Width = 20, Facets = 0}")[..2], [20, 20]);
    for conifer in [false, true] {
        assert!((36..48).contains(&size(&format!("'tree', {{Height = 40, Conifer = {conifer}}}"))[2]));
    }
    assert!(cells("vox.generate('tree')") == cells("vox.generate('tree', {Seed = 1})"));
    assert!(cells("vox.generate('tree')") != cells("vox.generate('tree', {Seed = 2})"));
    made("local _, problem = pcall(vox.generate, 'rock', {width = 3}) assert(string.find(problem, 'Width'))");
}

#[test]
fn an_artists_generator_gets_sliders_a_preview_and_a_place() {
    let mut painter = Painter::with(SLAB);
    let file = painter.sandbox.data_dir().join("generators/pillar.luau");
    voxcade_files::write(&file, code_block("docs/painter-scripts.md", "lua\n").as_bytes()).unwrap();
    painter.keys("Ctrl+P");
    painter.enter("pillar");
    painter.press("Height");
    painter.enter("20");
    painter.draw(&[[1, 1]]);
    assert_eq!(
        (painter.app().workspace.editor.chosen_bounds().unwrap().max[2], painter.cells().count()),
        (21, 72)
    );
    painter.press("Apply");
    assert_eq!(outline(painter.app().workspace.editor.committed()), ["part", "pillar"]);
    assert_eq!(painter.steps(), ["Generate pillar"]);

    voxcade_files::write(&file, b"vox.brush(0, 0, 0)\nerror('not yet')").unwrap();
    painter.keys("Ctrl+P");
    painter.enter("pillar");
    painter.press("Apply");
    assert!(painter.says("pillar.luau:2: not yet") && painter.steps().len() == 1);
}
