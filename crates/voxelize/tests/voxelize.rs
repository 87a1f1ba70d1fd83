//! The voxeliser, against shapes whose voxels are known.
#![allow(clippy::unwrap_used)]

use std::collections::{BTreeMap, BTreeSet};
use std::f32::consts::{PI, TAU};
use std::sync::Arc;

use glam::{Affine2, Mat3, Vec2, Vec3};
use voxcade_voxel::{Bounds, Cell, Swatch};
use voxcade_voxelize::{
    Alpha, Error, Material, Mesh, Settings, Surface, Texture, Triangulator, Up, Wrap, linear_color,
    size_in_voxels, voxelize,
};

type Faces = Vec<[Vec3; 3]>;
type Cells = BTreeSet<Cell>;

const RED: [u8; 4] = [200, 30, 10, 255];
const BLUE: [u8; 4] = [1, 77, 254, 255];

fn quad([a, b, c, d]: [Vec3; 4]) -> Faces {
    vec![[a, b, c], [a, c, d]]
}

/// Its faces are in the order −X, +X, −Y, +Y, −Z, +Z.
fn cuboid(min: [f32; 3], max: [f32; 3]) -> Faces {
    let mut faces = Faces::new();
    for axis in 0..3 {
        for (level, order) in [(min[axis], [0, 3, 2, 1]), (max[axis], [0, 1, 2, 3])] {
            faces.extend(quad(order.map(|corner| {
                let mut point = Vec3::splat(level);
                point[(axis + 1) % 3] = [min, max, max, min][corner][(axis + 1) % 3];
                point[(axis + 2) % 3] = [min, min, max, max][corner][(axis + 2) % 3];
                point
            })));
        }
    }
    faces
}

/// A sheet of `steps` by `steps` quads, over the unit square.
fn sheet(steps: u32, point: impl Fn(f32, f32) -> Vec3) -> Faces {
    let at = |u: u32, v: u32| point(u as f32 / steps as f32, v as f32 / steps as f32);
    let places = (0..steps).flat_map(|u| (0..steps).map(move |v| (u, v)));
    places.flat_map(|(u, v)| quad([at(u, v), at(u + 1, v), at(u + 1, v + 1), at(u, v + 1)])).collect()
}

fn sphere(steps: u32) -> Faces {
    sheet(steps, |u, v| (Vec2::from_angle(u.fract() * TAU) * (v * PI).sin()).extend(-(v * PI).cos()))
}

fn ring() -> Faces {
    sheet(24, |u, v| {
        let section = Vec2::from_angle(v.fract() * TAU) * 0.3;
        (Vec2::from_angle(u.fract() * TAU) * (1.0 + section.x)).extend(section.y)
    })
}

fn reversed(faces: &[[Vec3; 3]]) -> Faces {
    faces.iter().map(|&[a, b, c]| [c, b, a]).collect()
}

fn surface(faces: &[[Vec3; 3]], color: [u8; 4]) -> Surface {
    let material = Material { color: linear_color(color), ..Material::default() };
    let mut surface = Surface { positions: faces.concat(), material, ..Surface::default() };
    surface.join_in_threes();
    surface
}

fn mesh(surfaces: Vec<Surface>) -> Mesh {
    let mut mesh = Mesh::new(Up::Z);
    mesh.add("", None, surfaces).unwrap();
    mesh
}

fn swatches(mesh: &Mesh, size: u32, solid: bool) -> BTreeMap<Cell, Swatch> {
    let parts = voxelize(mesh, Settings { size, solid, ..Settings::default() }).unwrap();
    let mut swatches = BTreeMap::new();
    for run in &parts[0].runs {
        for cell in run.cells() {
            assert_eq!(swatches.insert(cell, run.swatch), None);
        }
    }
    swatches
}

fn shell(faces: &[[Vec3; 3]], size: u32) -> Cells {
    swatches(&mesh(vec![surface(faces, RED)]), size, false).into_keys().collect()
}

fn solid(faces: &[[Vec3; 3]], size: u32) -> Cells {
    swatches(&mesh(vec![surface(faces, RED)]), size, true).into_keys().collect()
}

/// The shell with all that cannot be reached from outside it.
fn enclosed(shell: &Cells) -> Cells {
    let room = Bounds::around(shell.iter().copied()).unwrap().grown(1);
    let mut unreached: Cells = room.cells().collect();
    let mut pending = vec![room.min];
    while let Some(cell) = pending.pop() {
        if shell.contains(&cell) || !unreached.remove(&cell) {
            continue;
        }
        for (axis, step) in [(0, -1), (0, 1), (1, -1), (1, 1), (2, -1), (2, 1)] {
            let mut next = cell;
            next[axis] += step;
            pending.push(next);
        }
    }
    unreached
}

struct Random(u64);

impl Random {
    fn share(&mut self) -> f32 {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 40) as f32 / (1 << 24) as f32
    }

    fn point(&mut self) -> Vec3 {
        Vec3::new(self.share(), self.share(), self.share())
    }
}

#[test]
fn a_box_has_exactly_its_size_at_any_scale_and_place() {
    for (scale, shift) in [(1.0, 0.0), (0.001, 0.37), (1e20, 0.0), (1e-20, 0.0), (3.3, -100.0)] {
        let faces = cuboid([shift; 3], [4.0, 2.0, 1.0].map(|side| shift + side * scale));
        assert_eq!(solid(&faces, 16), Bounds::between([0; 3], [15, 7, 3]).cells().collect(), "{scale}");
        assert_eq!(shell(&faces, 16).len(), 16 * 8 * 4 - 14 * 6 * 2);
        assert_eq!(solid(&reversed(&faces), 16).len(), 16 * 8 * 4);
        assert_eq!(solid(&faces, 1).len(), 1);
    }
}

#[test]
fn a_mesh_that_is_y_up_is_stood_upright() {
    let mesh = mesh(vec![surface(&cuboid([0.0; 3], [1.0, 4.0, 2.0]), RED)]);
    assert_eq!(size_in_voxels(&mesh, 8, Up::Z), [2, 8, 4]);
    assert_eq!(size_in_voxels(&mesh, 8, Up::Y), [2, 4, 8]);
}

#[test]
fn a_sheet_a_line_and_a_point_are_one_voxel_thick() {
    assert_eq!(solid(&sheet(1, |u, v| Vec3::new(u, v, 0.0)), 9).len(), 81);
    assert_eq!(solid(&[[Vec3::ZERO, Vec3::X, Vec3::X]], 9).len(), 9);
    assert_eq!(solid(&[[Vec3::ONE; 3]], 9).len(), 1);
}

/// The plain reference: a cell is touched if anything is left of the triangle once it is clipped to it.
fn touches(triangle: [Vec3; 3], cell: Cell, margin: f32) -> bool {
    let mut polygon = triangle.to_vec();
    for axis in 0..3 {
        for (wall, sign) in [(cell[axis] as f32 - margin, 1.0), (cell[axis] as f32 + 1.0 + margin, -1.0)] {
            let mut clipped = Vec::new();
            for (index, &from) in polygon.iter().enumerate() {
                let to = polygon[(index + 1) % polygon.len()];
                let [before, after] = [from, to].map(|point| (point[axis] - wall) * sign);
                if before >= 0.0 {
                    clipped.push(from);
                }
                if (before >= 0.0) != (after >= 0.0) {
                    clipped.push(from.lerp(to, before / (before - after)));
                }
            }
            polygon = clipped;
        }
    }
    !polygon.is_empty()
}

#[test]
fn a_triangle_fills_the_cells_that_it_touches_and_no_others() {
    let mut random = Random(1);
    for round in 0..300 {
        let reach = [1.0, 3.0, 8.0][round % 3];
        let start = random.point() * (8.0 - reach) + 1.0;
        let triangle = [(); 3].map(|()| start + random.point() * reach);
        // Two points in the corners make a unit one cell.
        let found = shell(&[triangle, [Vec3::ZERO; 3], [Vec3::splat(10.0); 3]], 10);
        for cell in Bounds::between([1; 3], [8; 3]).cells() {
            let margin = if found.contains(&cell) { 0.01 } else { -0.01 };
            assert_eq!(touches(triangle, cell, margin), found.contains(&cell), "{triangle:?} {cell:?}");
        }
    }
}

#[test]
fn a_closed_shell_has_no_hole_and_its_solid_is_what_it_encloses() {
    let mut random = Random(2);
    for faces in [sphere(4), sphere(12), sphere(70), ring(), cuboid([0.0; 3], [1.0, 2.0, 3.0])] {
        for size in [19, 20, 27] {
            let turn = match size {
                20 => Mat3::IDENTITY,
                _ => Mat3::from_axis_angle(random.point().normalize(), random.share() * TAU),
            };
            let faces: Faces = faces.iter().map(|face| face.map(|corner| turn * corner)).collect();
            let shell = shell(&faces, size);
            let solid = solid(&faces, size);
            assert!(solid.len() > shell.len());
            assert_eq!(solid, enclosed(&shell));
            assert_eq!(Bounds::around(shell).unwrap().size().into_iter().max(), Some(size as i32));
        }
    }
}

#[test]
fn a_mesh_that_is_not_quite_closed_is_filled_all_the_same() {
    let cube = cuboid([0.0; 3], [1.0; 3]);
    assert_eq!(solid(&cube[..10], 12).len(), 1728, "without a lid");
    assert_eq!(solid(&cube[2..10], 12).len(), 1728, "without a lid and a side");
    assert_eq!(solid(&cube[..8], 12).len(), 1728, "a tube");
    assert_eq!(solid(&cube[1..], 12).len(), 1728, "without one triangle");

    let whole = solid(&sphere(40), 30);
    let skin = shell(&sphere(40), 30);
    let mut random = Random(3);
    let mut torn = sphere(40);
    torn.retain(|_| random.share() > 0.15);
    let filled = solid(&torn, 30);
    assert!(filled.is_subset(&whole));
    assert!(whole.difference(&filled).all(|cell| skin.contains(cell)));
}

#[test]
fn faces_may_be_turned_any_way_or_be_there_twice() {
    let right = solid(&ring(), 30);
    let mut random = Random(4);
    let mut mixed = ring();
    for face in mixed.iter_mut().filter(|_| random.share() < 0.5) {
        face.reverse();
    }
    assert_eq!(solid(&mixed, 30), right);
    assert_eq!(solid(&[ring(), reversed(&ring())].concat(), 30), right);
    assert_eq!(solid(&[ring(), ring()].concat(), 30), right);
}

#[test]
fn bodies_that_overlap_are_joined_and_a_hollow_stays_empty() {
    let pair = [cuboid([0.0; 3], [8.0; 3]), cuboid([2.0; 3], [10.0; 3])].concat();
    assert_eq!(solid(&pair, 10).len(), 2 * 512 - 216);
    let touching = [cuboid([0.0; 3], [5.0; 3]), cuboid([5.0, 0.0, 0.0], [10.0, 5.0, 5.0])].concat();
    assert_eq!(solid(&touching, 10).len(), 250);
    let hollow = [cuboid([0.0; 3], [10.0; 3]), reversed(&cuboid([3.0; 3], [7.0; 3]))].concat();
    assert_eq!(solid(&hollow, 10).len(), 1000 - 64);
}

#[test]
fn colours_are_exact_and_the_inside_takes_the_nearer_wall() {
    let cube = cuboid([0.0; 3], [1.0; 3]);
    let found = swatches(&mesh(vec![surface(&cube[..2], BLUE), surface(&cube[2..], RED)]), 10, true);
    assert_eq!([0, 4, 5, 9].map(|x| found[&[x, 5, 5]].color), [BLUE, BLUE, RED, RED]);
}

#[test]
fn small_triangles_fill_the_same_cells_in_one_colour_in_two_and_by_the_way_of_large_ones() {
    let faces = sphere(60);
    let (half, rest) = faces.split_at(faces.len() / 2);
    // A surface that may be cut out takes no short cut.
    let mut masked = surface(&faces, RED);
    masked.material.alpha = Alpha::Mask(0.5);
    let others = [mesh(vec![masked]), mesh(vec![surface(half, RED), surface(rest, BLUE)])];
    for size in [1, 5, 17, 30] {
        for other in &others {
            assert!(swatches(other, size, false).into_keys().eq(shell(&faces, size)), "{size}");
        }
    }
}

#[test]
fn a_decal_covers_the_wall_behind_it() {
    let decal = sheet(1, |u, v| Vec3::new(2.0 + 4.0 * u, 2.0 + 4.0 * v, 4.8));
    let found = swatches(
        &mesh(vec![surface(&cuboid([0.0; 3], [10.0, 10.0, 4.7]), RED), surface(&decal, BLUE)]),
        10,
        false,
    );
    assert_eq!(found.values().filter(|swatch| swatch.color == BLUE).count(), 16);
}

#[test]
fn a_texture_gives_its_texels_and_cuts_out_the_clear_ones() {
    let mut picture = surface(&sheet(1, |u, v| Vec3::new(u, v, 0.0)), [255; 4]);
    picture.uvs = picture.positions.iter().map(|position| position.truncate() * 2.0).collect();
    picture.material.alpha = Alpha::Mask(0.5);
    picture.material.texture = Some(Texture {
        size: [2, 2],
        texels: Arc::new([RED, BLUE, [9, 9, 9, 0], RED].concat()),
        transform: Affine2::IDENTITY,
        wrap: [Wrap::Mirror, Wrap::Clamp],
    });
    let found = swatches(&mesh(vec![picture]), 4, false);
    let row = |y| [0, 1, 2, 3].map(|x| found.get(&[x, y, 0]).map(|swatch| swatch.color));
    assert_eq!(row(0), [RED, BLUE, BLUE, RED].map(Some));
    assert_eq!([row(1), row(2), row(3)], [[None, Some(RED), Some(RED), None]; 3]);
}

#[test]
fn a_concave_face_keeps_its_notch() {
    let outline = [[4, 1], [1, 1], [1, 4], [0, 4], [0, 0], [4, 0]];
    let positions = outline.map(|[x, y]| Vec3::new(x as f32, 0.0, y as f32)).to_vec();
    let triangles = Triangulator::default().triangles(&[0, 1, 2, 3, 4, 5], &positions).unwrap().to_vec();
    let faces: Faces = triangles.iter().map(|corners| corners.map(|at| positions[at as usize])).collect();
    assert_eq!(shell(&faces, 8).len(), 7 * 4);
    // The triangles look the same way as the face.
    assert!(faces.iter().all(|&[a, b, c]| (b - a).cross(c - a).y < 0.0));
}

#[test]
fn each_object_can_be_a_whole_part_with_its_pivot() {
    let mut mesh = Mesh::new(Up::Z);
    mesh.add("hull", None, vec![surface(&cuboid([0.0; 3], [4.0; 3]), RED)]).unwrap();
    mesh.add("camera", None, Vec::new()).unwrap();
    mesh.add("gun", Some(Vec3::splat(3.0)), vec![surface(&cuboid([3.0; 3], [5.0; 3]), BLUE)]).unwrap();
    let parts = voxelize(&mesh, Settings { size: 10, solid: true, parts: true, up: None }).unwrap();
    let count = |index: usize| parts[index].runs.iter().map(|run| run.length).sum::<u16>();
    assert_eq!(Vec::from_iter(parts.iter().map(|part| part.name.as_str())), ["hull", "gun"]);
    assert_eq!([count(0), count(1)], [512, 64]);
    assert_eq!(parts[1].runs[0].start, [6; 3]);
    assert_eq!(parts[1].pivot, Some([6.0; 3]));
}

#[test]
fn what_would_take_too_long_or_too_much_memory_is_refused() {
    let cube = cuboid([0.0; 3], [1.0; 3]);
    let at_most = |faces: &[[Vec3; 3]], solid| {
        voxelize(&mesh(vec![surface(faces, RED)]), Settings { size: 1024, solid, ..Settings::default() })
    };
    assert!(matches!(at_most(&cube.repeat(100), false), Err(Error::TooMuchSurface { .. })));
    assert!(matches!(at_most(&cube, true), Err(Error::TooMuchVolume { .. })));
    let stray = Surface { triangles: vec![[0, 1, 2]], ..Surface::default() };
    assert_eq!(Mesh::new(Up::Z).add("", None, vec![stray]), Err(Error::StrayVertex));
    let lost = surface(&[[Vec3::NAN; 3]], RED);
    assert_eq!(Mesh::new(Up::Z).add("", None, vec![lost]), Err(Error::NotFinite));
}
