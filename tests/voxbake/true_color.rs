//! Models with more colours or longer sides than a `.vox` model holds.

use std::collections::{BTreeMap, BTreeSet};

use pipeline::formats::true_color::{MAX_COORDINATE, Part, TooLarge, Voxels};
use voxcade_pack::{MeshMode, Pack};
use voxcade_voxel::vox::{self, Loaded};
use voxcade_voxel::{Bounds, Cell, Scene, Swatch};

fn fitted(cells: &BTreeMap<Cell, Swatch>) -> Loaded {
    let mut voxels = Voxels::default();
    for (&cell, &swatch) in cells {
        voxels.push(cell, swatch);
    }
    Part::shape("part", voxels).into_scene().unwrap()
}

/// What a scene shows, cell by cell.
pub fn shown(scene: &Scene) -> BTreeMap<Cell, Swatch> {
    let palette = scene.palette();
    scene.flatten(0).iter().map(|(cell, color)| (cell, palette[color])).collect()
}

fn filled(max: Cell, swatch: impl Fn(Cell) -> Swatch) -> BTreeMap<Cell, Swatch> {
    Bounds { min: [0; 3], max }.cells().map(|cell| (cell, swatch(cell))).collect()
}

fn largest_error(cells: &BTreeMap<Cell, Swatch>, scene: &Scene) -> f32 {
    let shown = shown(scene);
    assert!(shown.keys().eq(cells.keys()));
    cells.iter().map(|(cell, swatch)| swatch.oklab_distance(shown[cell])).fold(0.0, f32::max)
}

#[test]
fn up_to_255_colours_stay_exact_and_one_more_costs_one_shade() {
    let grey = |[x, _, _]: Cell| Swatch::matt([x as u8; 3]);
    let exact = filled([254, 1, 0], grey);
    let loaded = fitted(&exact);
    assert_eq!(shown(&loaded.scene), exact);
    assert!(loaded.notes.is_empty());

    let one_more = filled([255, 1, 0], grey);
    let reduced = shown(&fitted(&one_more).scene);
    assert!(one_more.iter().all(|(cell, swatch)| swatch.color[0].abs_diff(reduced[cell].color[0]) <= 2));
}

#[test]
fn the_note_gives_the_largest_error() {
    let cells = filled([15, 15, 15], |cell| Swatch::matt(cell.map(|value| value as u8 * 17)));
    let Loaded { scene, notes, .. } = fitted(&cells);
    let error = largest_error(&cells, &scene);
    assert!(error < 0.09, "{error}");
    let start = format!("its 4096 colours were reduced to 255; the largest error is {error:.3} in Oklab");
    assert!(notes[0].starts_with(&start), "{notes:?}");
}

#[test]
fn a_rare_accent_and_rare_glass_survive_among_many_shades() {
    let mut cells = filled([39, 39, 9], |[x, y, _]| Swatch::matt([90 + x as u8, 60 + y as u8, 40]));
    let accent = Swatch::matt([0, 255, 255]);
    let glass = Swatch::with_finish([100, 70, 40], [128, 0, 0, 255]);
    cells.insert([0, 0, 0], accent);
    cells.insert([1, 0, 0], glass);
    let scene = fitted(&cells).scene;
    let shown = shown(&scene);
    assert_eq!([shown[&[0, 0, 0]], shown[&[1, 0, 0]]], [accent, glass]);
    assert_eq!(shown.values().filter(|swatch| swatch.is_glass()).count(), 1);
    assert!(largest_error(&cells, &scene) < 0.01);
}

#[test]
fn many_finishes_are_rounded() {
    let cells =
        filled([254, 3, 0], |[x, y, _]| Swatch::with_finish([y as u8 * 80; 3], [x as u8 + 1, 0, 0, 255]));
    let Loaded { scene, notes, .. } = fitted(&cells);
    assert!(notes[0].ends_with("its materials were rounded"));
    for (cell, swatch) in shown(&scene) {
        assert!(swatch.color[3] > 0 && swatch.color[3].abs_diff(cells[&cell].color[3]) <= 8);
    }
}

/// The faces of a baked model by their direction and shading, with how many there are of each.
fn faces(pack: &Pack) -> BTreeMap<(u8, u8), u32> {
    let mut faces = BTreeMap::new();
    for (_, name, _) in pack.model("").unwrap().shapes_at(0) {
        for quad in pack.shape(name).unwrap().mesh.quads {
            *faces.entry((quad.face, quad.occlusion)).or_default() += quad.cells().count() as u32;
        }
    }
    faces
}

#[test]
fn a_long_part_is_split_with_no_faces_or_change_of_shade_in_the_cuts() {
    let stone = Swatch::matt([120; 3]);
    for axis in 0..3 {
        // A bar with a ridge along it, which shades the faces beside it.
        let bar = |length: i32| {
            let mut cells = BTreeMap::new();
            for step in 0..length {
                for [across, up] in [[0, 0], [1, 0], [2, 0], [1, 1]] {
                    let mut cell = [step - 77, across, up];
                    cell.rotate_right(axis);
                    cells.insert(cell, stone);
                }
            }
            cells
        };
        let baked = |length| {
            faces(&pipeline::pack_of_scene(&fitted(&bar(length)).scene, MeshMode::Greedy, true).unwrap())
        };
        let long = fitted(&bar(600));
        assert_eq!(long.notes, ["a part longer than 256 cells was split into pieces"]);
        let saved = vox::read(&vox::write(&long.scene)).unwrap().scene;
        assert_eq!((saved.models.len(), shown(&saved)), (3, bar(600)));
        let sides: BTreeSet<u32> = saved.models.iter().map(|model| model.size[axis]).collect();
        assert_eq!(sides, BTreeSet::from([200]));

        // Each further cell of a whole bar adds the same faces.
        let mut expected = baked(100);
        for (kind, more) in baked(200) {
            let count = expected.get_mut(&kind).unwrap();
            *count += 5 * (more - *count);
        }
        assert_eq!(baked(600), expected);
    }
}

#[test]
fn a_part_too_far_out_is_refused() {
    let mut voxels = Voxels::default();
    voxels.push([MAX_COORDINATE + 1, 0, 0], Swatch::matt([0; 3]));
    assert_eq!(Part::shape("", voxels).into_scene().unwrap_err(), TooLarge::Distance);
}
