//! Every mesh mode against the plain reference.

use std::array::from_fn;
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use voxcade_voxel::{
    Bounds, CellMap, Grid, MeshMode, Mesher, Model, Palette, Quad, Swatch, Voxel, reference_mesh,
};

/// Colours 1 and 2 are matt, 3 and 4 are glass, and 5 glows.
fn palette() -> Palette {
    let mut palette = Palette(from_fn(|index| Swatch::matt([index as u8, 7, 9])));
    palette.0[3].color[3] = 90;
    palette.0[4].color[3] = 120;
    palette.0[5].emission = 200;
    palette
}

fn config(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// Boxes of every size down to single cells, added and cut away.
fn filled(size: [usize; 3]) -> impl Strategy<Value = Grid> {
    let corner = move || size.map(|side| -1..=side as i32);
    let color = || prop::sample::select(&[0, 0, 1, 1, 1, 2, 3, 4, 5, 255][..]);
    let boxes = prop::collection::vec((corner(), corner(), color()), 1..10);
    (boxes, prop::collection::vec((corner(), color()), 0..60)).prop_map(move |(boxes, specks)| {
        let mut grid = Grid::new(size);
        for (a, b, color) in boxes {
            Bounds::between(a, b).cells().for_each(|cell| grid.set(cell, color));
        }
        specks.into_iter().for_each(|(cell, color)| grid.set(cell, color));
        grid
    })
}

/// Two sides on either side of a mask's width and one short one, in any order.
fn wide_grid() -> impl Strategy<Value = Grid> {
    let side =
        || prop::sample::select(&[1, 2, 31, 33, 62, 63, 64, 65, 126, 127, 128, 129, 191, 193, 255, 256][..]);
    (side(), side(), 1..5usize).prop_map(|(a, b, c)| [a, b, c]).prop_shuffle().prop_flat_map(filled)
}

fn small_grid() -> impl Strategy<Value = Grid> {
    [1..9usize, 1..9, 1..9].prop_flat_map(filled)
}

fn unit_faces(quads: &[Quad]) -> Vec<Quad> {
    let split = |quad: &Quad| {
        let quad = *quad;
        quad.cells().map(move |cell| Quad { cell: cell.map(|c| c as u8), extra: [0, 0], ..quad })
    };
    let mut faces: Vec<Quad> = quads.iter().flat_map(split).collect();
    faces.sort_unstable();
    faces
}

/// Greedy merging a face at a time, as its definition has it. With occlusion, the mesher may merge less.
fn plain_greedy(grid: &Grid) -> Vec<Quad> {
    let mut faces = reference_mesh(grid, &palette(), false);
    faces.sort_by_key(|face| (face.face, face.cell[2], face.cell[1], face.cell[0]));
    let mut left: HashSet<Quad> = faces.iter().copied().collect();
    let mut quads = Vec::new();
    for first in faces {
        if !left.contains(&first) {
            continue;
        }
        let [axis_u, axis_v] = first.direction().plane_axes();
        let is_left = |u: u8, v: u8| {
            let mut cell = first.cell.map(Some);
            cell[axis_u] = first.cell[axis_u].checked_add(u);
            cell[axis_v] = first.cell[axis_v].checked_add(v);
            matches!(cell, [Some(x), Some(y), Some(z)] if left.contains(&Quad { cell: [x, y, z], ..first }))
        };
        let extra_u = (1..=255).take_while(|&u| is_left(u, 0)).count() as u8;
        let extra_v = (1..=255).take_while(|&v| (0..=extra_u).all(|u| is_left(u, v))).count() as u8;
        let quad = Quad { extra: [extra_u, extra_v], ..first };
        for face in unit_faces(&[quad]) {
            left.remove(&face);
        }
        quads.push(quad);
    }
    quads
}

fn loaded(grid: &Grid) -> Mesher {
    let mut mesher = Mesher::default();
    mesher.load_grid(grid, &palette());
    mesher
}

fn minus(a: [u16; 3], b: [u16; 3]) -> [i32; 3] {
    from_fn(|axis| i32::from(a[axis]) - i32::from(b[axis]))
}

fn cross(a: [i32; 3], b: [i32; 3]) -> [i32; 3] {
    from_fn(|i| a[(i + 1) % 3] * b[(i + 2) % 3] - a[(i + 2) % 3] * b[(i + 1) % 3])
}

/// The fewest rectangles that cover the set bits of a 5×5 board, by trying every way.
fn fewest_rectangles(board: u32, known: &mut HashMap<u32, usize>) -> usize {
    if board == 0 {
        return 0;
    }
    if let Some(&count) = known.get(&board) {
        return count;
    }
    let first = board.trailing_zeros();
    let mut best = usize::MAX;
    for width in 1..=5 - first % 5 {
        for height in 1..=5 - first / 5 {
            let rectangle: u32 = (0..height).map(|row| ((1 << width) - 1) << (first + 5 * row)).sum();
            if board & rectangle == rectangle {
                best = best.min(1 + fewest_rectangles(board & !rectangle, known));
            }
        }
    }
    known.insert(board, best);
    best
}

proptest! {
    #![proptest_config(config(120))]

    #[test]
    fn greedy_covers_exactly_the_reference(grid in wide_grid(), earlier in wide_grid(), occlusion: bool) {
        let expected = unit_faces(&reference_mesh(&grid, &palette(), occlusion));
        let mut mesher = loaded(&grid);
        let quads = mesher.greedy(occlusion);
        prop_assert!(unit_faces(&quads) == expected);
        prop_assert!(mesher.runs() == grid.runs() && mesher.voxel_count() == grid.count());
        let voxels = Vec::from_iter(grid.voxels());
        for (kernel, mut mesher) in Mesher::for_each_kernel() {
            mesher.load_grid(&earlier, &palette());
            mesher.greedy(occlusion);
            mesher.load_voxels(grid.size(), &voxels, &palette());
            prop_assert!(mesher.greedy(occlusion) == quads, "{kernel}");
        }
        prop_assert!(Grid::from_runs(grid.size(), &grid.runs()) == grid);
    }
}

proptest! {
    #![proptest_config(config(40))]

    #[test]
    fn greedy_makes_the_quads_of_its_definition_in_their_order(
        grid in prop_oneof![wide_grid(), [1..24usize, 1..24, 1..24].prop_flat_map(filled)],
    ) {
        prop_assert!(loaded(&grid).greedy(false) == plain_greedy(&grid));
    }

    #[test]
    fn a_list_is_loaded_in_order_and_only_within_its_box(
        records in prop::collection::vec(([0..12u8, 0..12, 0..12], 0..4u8), 0..3000),
        low in [0..2u8, 0..2, 0..2],
        high in [10..12u8, 10..12, 10..12],
    ) {
        let voxels: Vec<_> = records.into_iter().map(|(position, color)| Voxel { position, color }).collect();
        let mut plain = Grid::new(high.map(|c| usize::from(c) + 1));
        let mut turned = Grid::new([0, 2, 1].map(|axis| usize::from(high[axis] - low[axis]) + 1));
        for voxel in &voxels {
            let [x, y, z] = voxel.cell();
            plain.set([x, y, z], voxel.color);
            turned.set([x - i32::from(low[0]), z - i32::from(low[2]), i32::from(high[1]) - y], voxel.color);
        }
        for (kernel, mut mesher) in Mesher::for_each_kernel() {
            mesher.load_voxels(plain.size(), &voxels, &palette());
            prop_assert!(mesher.runs() == plain.runs(), "{kernel}");
            mesher.load_turned([low, high], &voxels, &palette());
            prop_assert!(mesher.runs() == turned.runs(), "{kernel}");
        }
    }
}

#[test]
fn a_grid_with_no_cells_has_no_quads() {
    let voxels = [Voxel { position: [0; 3], color: 1 }; 100];
    let mut mesher = Mesher::default();
    assert_eq!(mesher.greedy(true), []);
    for size in [[0, 4, 4], [4, 0, 4], [4, 4, 0]] {
        mesher.load_voxels(size, &voxels, &palette());
        assert_eq!(mesher.greedy(true), []);
    }
}

#[test]
fn a_list_that_is_shared_among_threads_is_loaded_whole() {
    let mut grid = Grid::new([130, 101, 99]);
    for (index, cell) in grid.cells_mut().iter_mut().enumerate() {
        *cell = (index / 7 % 11) as u8;
    }
    let in_order = Vec::from_iter(grid.voxels());
    let mut shuffled = in_order.clone();
    for index in 0..shuffled.len() {
        shuffled.swap(index, index * 7919 % in_order.len());
    }
    assert!(in_order.len() > 1 << 20);
    let mut mesher = Mesher::default();
    for voxels in [in_order, shuffled] {
        mesher.load_voxels(grid.size(), &voxels, &palette());
        assert!(mesher.runs() == grid.runs());
        assert_eq!(Model { size: [256; 3], voxels }.extent(), Some([[0; 3], [129, 100, 98]]));
    }
}

#[cfg(target_arch = "aarch64")]
#[test]
fn an_arm_processor_meshes_with_neon() {
    let names: Vec<_> = Mesher::for_each_kernel().into_iter().map(|(name, _)| name).collect();
    assert_eq!(names, ["NEON", "portable"]);
}

#[test]
fn a_model_that_is_shared_among_threads_is_covered_exactly() {
    let mut grid = Grid::new([70, 190, 190]);
    for [_, y, z] in Bounds::between([0; 3], [0, 189, 189]).cells() {
        grid.set([(y / 9 + z / 7) % 3, y, z], 1 + (y / 5 % 5) as u8);
        grid.set([69, y, z], 1);
    }
    let (runs, mesh) = loaded(&grid).runs_and_mesh(MeshMode::Greedy, true);
    assert!(runs == grid.runs() && mesh.quads.is_sorted_by_key(|quad| quad.face));
    assert!(unit_faces(&mesh.quads) == unit_faces(&reference_mesh(&grid, &palette(), true)));
}

proptest! {
    #![proptest_config(config(600))]

    #[test]
    fn optimal_covers_the_reference_and_never_loses_to_greedy(
        grid in [1..20usize, 1..20, 1..4].prop_flat_map(filled),
        occlusion: bool,
    ) {
        let quads = loaded(&grid).mesh(MeshMode::Optimal, occlusion).quads;
        prop_assert_eq!(unit_faces(&quads), unit_faces(&reference_mesh(&grid, &palette(), occlusion)));
        prop_assert!(quads.len() <= loaded(&grid).greedy(occlusion).len());
    }

    #[test]
    fn optimal_equals_brute_force(
        cells in prop::collection::vec(prop::sample::select(&[0, 1, 1, 1, 1, 1, 1, 2][..]), 25),
    ) {
        let mut grid = Grid::new([5, 5, 1]);
        grid.cells_mut().copy_from_slice(&cells);
        let board = |color: u8| (0..25).map(|index| u32::from(cells[index] == color) << index).sum();
        let mut known = HashMap::new();
        let fewest = fewest_rectangles(board(1), &mut known) + fewest_rectangles(board(2), &mut known);
        let quads = loaded(&grid).mesh(MeshMode::Optimal, false).quads;
        prop_assert_eq!(quads.iter().filter(|quad| quad.face == 4).count(), fewest);
    }

    #[test]
    fn triangles_face_outward_and_have_the_reference_area(
        grid in small_grid(),
        occlusion: bool,
        mode in prop::sample::select(&MeshMode::ALL[..3]),
    ) {
        let triangles = loaded(&grid).mesh(mode, occlusion).view().triangles();
        let mut areas = BTreeMap::new();
        for corners in triangles.indices.as_chunks::<3>().0 {
            let [a, b, c] = corners.map(|index| triangles.vertices[index as usize]);
            let face = a.direction();
            let normal = cross(minus(b.position, a.position), minus(c.position, a.position));
            let twice_area = normal[face.axis()] * face.normal()[face.axis()];
            prop_assert!(twice_area > 0);
            *areas.entry((face, a.position[face.axis()], a.color)).or_insert(0) += twice_area;
        }
        let mut expected = BTreeMap::new();
        let mut corners = HashSet::new();
        for quad in reference_mesh(&grid, &palette(), occlusion) {
            let face = quad.direction();
            *expected.entry((face, quad.corners()[0].position[face.axis()], quad.color)).or_insert(0) += 2;
            corners.extend(quad.corners());
        }
        prop_assert_eq!(areas, expected);
        prop_assert!(triangles.vertices.iter().all(|vertex| corners.contains(vertex)));
    }

    #[test]
    fn watertight_has_no_t_junction(grid in small_grid(), occlusion: bool) {
        let mesh = loaded(&grid).mesh(MeshMode::Watertight, occlusion);
        let points: BTreeSet<_> = mesh.vertices.iter().map(|vertex| vertex.position).collect();
        for corners in mesh.indices.as_chunks::<3>().0 {
            for side in 0..3 {
                let a = mesh.vertices[corners[side] as usize].position;
                let b = mesh.vertices[corners[(side + 1) % 3] as usize].position;
                let is_in_line = |point| cross(minus(point, a), minus(b, a)) == [0; 3];
                let splits = |&&point: &&[u16; 3]| is_in_line(point) && point != a && point != b;
                prop_assert_eq!(points.range(a.min(b)..a.max(b)).find(splits), None);
            }
        }
    }

    #[test]
    fn textured_shows_the_reference_colours(grid in small_grid()) {
        let mesh = loaded(&grid).mesh(MeshMode::Textured, false);
        let mut shown = Vec::new();
        for (quad, patch) in mesh.quads.iter().zip(&mesh.patches) {
            for (index, cell) in quad.cells().enumerate() {
                let step = [index % quad.size()[0], index / quad.size()[0]];
                let [x, y] = from_fn(|axis| {
                    let within = step[axis] * usize::from(patch.size[axis]) / quad.size()[axis];
                    usize::from(patch.start[axis]) + within
                });
                let texel = mesh.texels[y * mesh.texture_size[0] as usize + x];
                shown.push((cell, quad.face, texel, palette()[quad.color].finish()));
            }
        }
        let face = |quad: Quad| {
            let swatch = palette()[quad.color];
            (quad.cell.map(i32::from), quad.face, swatch.color, swatch.finish())
        };
        let mut expected: Vec<_> = reference_mesh(&grid, &palette(), false).into_iter().map(face).collect();
        shown.sort_unstable();
        expected.sort_unstable();
        prop_assert_eq!(shown, expected);
    }

    #[test]
    fn a_block_with_its_neighbours_has_the_faces_that_it_has_in_the_whole(
        grid in filled([8, 8, 8]),
        taken in [2..6, 2..6, 2..6],
    ) {
        let block = Bounds::between([2; 3], [5; 3]);
        let shift = |cell: [i32; 3]| cell.map(|c| c - 2);
        let mut part = Grid::new([4; 3]);
        for cell in block.cells() {
            part.set(shift(cell), grid.get(cell));
        }
        let mut mesher = loaded(&part);
        let own = |cell: [i32; 3]| block.contains(cell) && cell != taken;
        for cell in block.grown(2).cells().filter(|&cell| !own(cell)) {
            mesher.add_neighbour(shift(cell), grid.get(cell));
        }
        let whole = reference_mesh(&grid, &palette(), true);
        let inside = whole.into_iter().filter(|quad| own(quad.cell.map(i32::from)));
        let expected: Vec<_> = inside.map(|quad| Quad { cell: quad.cell.map(|c| c - 2), ..quad }).collect();
        prop_assert_eq!(unit_faces(&mesher.greedy(true)), unit_faces(&expected));
    }

    #[test]
    fn a_box_of_a_cell_map_has_the_faces_that_it_has_in_the_clipped_whole(
        grid in filled([70, 6, 6]),
        width in 60..68,
        top in 0..6,
    ) {
        let shift = |cell: [i32; 3]| cell.map(|c| c - 3);
        let cells: CellMap = grid.voxels().map(|voxel| (shift(voxel.cell()), voxel.color)).collect();
        let own = Bounds::between([1; 3], [width, 4, 4]);
        let clip = Bounds::between([0; 3], [99, 99, top]);
        let in_map = |Bounds { min, max }| Bounds::between(shift(min), shift(max));
        let mut mesher = Mesher::default();
        mesher.load_cells(&cells, in_map(own), Some(in_map(clip)), &palette());
        let mut clipped = grid.clone();
        for voxel in grid.voxels().filter(|voxel| !clip.contains(voxel.cell())) {
            clipped.set(voxel.cell(), 0);
        }
        let whole = reference_mesh(&clipped, &palette(), true);
        let inside = whole.into_iter().filter(|quad| own.contains(quad.cell.map(i32::from)));
        let expected: Vec<_> = inside.map(|quad| Quad { cell: quad.cell.map(|c| c - 1), ..quad }).collect();
        prop_assert!(unit_faces(&mesher.greedy(true)) == unit_faces(&expected));
    }
}

#[test]
fn every_kernel_knows_the_class_of_every_colour() {
    let mut grid = Grid::new([256, 2, 2]);
    for (index, cell) in grid.cells_mut().iter_mut().enumerate() {
        *cell = (index * (index / 256)) as u8;
    }
    for bit in 0..8 {
        let mut palette = Palette::default();
        for (color, swatch) in palette.0.iter_mut().enumerate() {
            swatch.color[3] -= (color >> bit & 1) as u8;
            swatch.emission = (color >> ((bit + 3) % 8) & 1) as u8;
        }
        for (_, mut mesher) in Mesher::for_each_kernel() {
            mesher.load_grid(&grid, &palette);
            assert!(unit_faces(&mesher.greedy(true)) == unit_faces(&reference_mesh(&grid, &palette, true)));
        }
    }
}

#[test]
fn a_full_model_is_six_quads_and_a_carved_one_matches_the_reference() {
    let mut grid = Grid::new([256; 3]);
    grid.cells_mut().fill(1);
    assert_eq!(loaded(&grid).greedy(true).iter().map(|quad| quad.size()).collect::<Vec<_>>(), [[256; 2]; 6]);
    Bounds::between([0, 1, 3], [254, 255, 250]).cells().for_each(|cell| grid.set(cell, 0));
    (0..256).for_each(|step| grid.set([step, 255 - step, step], (step % 6) as u8));
    assert!(unit_faces(&loaded(&grid).greedy(true)) == unit_faces(&reference_mesh(&grid, &palette(), true)));
}
