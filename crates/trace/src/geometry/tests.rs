//! The vectors against a plain march, and both against a test of every voxel.

use glam::{Affine3A, DVec3, Mat3, Quat};
use voxcade_voxel::{Grid, Palette, Run, Swatch};

use super::bricks::{BRICK_SIDE, within_brick};
use super::march::FLATTEST;
use super::reach::{GLASS, SOLID};
use super::*;
use crate::model::Instance;
use crate::sampler::{Sampler, Seed};

const WATER: u8 = 9;

/// Three numbers from −1 to 1.
fn random(stream: u32, index: u32) -> Vec3 {
    Vec3::from_slice(&Sampler::new().draw(Seed::new(index, 0), stream)) * 2.0 - 1.0
}

fn palette() -> Palette {
    let mut palette = Palette::default();
    palette.0[usize::from(WATER)] = Swatch::with_finish([255; 3], [0, 0, 0, 0]);
    palette
}

/// Specks in wide empty space, a solid block of whole bricks, and a pool.
fn shape(size: [usize; 3]) -> Vec<Run> {
    let mut grid = Grid::new(size);
    let extent = Vec3::from(size.map(|side| side as f32));
    for index in 0..60 {
        grid.set(((random(1, index) + 1.0) / 2.0 * extent).as_ivec3().into(), 1 + index as u8 % 8);
    }
    for cell in bricks::points_in(UVec3::splat(17)) {
        grid.set((cell.as_ivec3() + 3).into(), if cell.y > 15 || cell.x < 3 { WATER } else { 2 });
    }
    grid.runs()
}

/// Some start outside, some inside; some run along an axis.
fn rays(reach: f32) -> Vec<Ray> {
    let ray = |index| {
        let origin = random(2, index) * reach * if index % 2 == 0 { 1.0 } else { 0.3 };
        let aim = random(3, index) * reach * 0.4 - origin;
        let along_axes = [Vec3::X, Vec3::Y, Vec3::new(0.0, 1.0, 1.0)];
        let direction = aim * along_axes.get(index as usize % 16).unwrap_or(&Vec3::ONE);
        Ray::endless(origin, direction.normalize())
    };
    (0..1500).map(ray).collect()
}

fn at(x: f32, y: f32, z: f32) -> Affine3A {
    Affine3A::from_translation(Vec3::new(x, y, z))
}

fn posed(index: u32) -> Affine3A {
    let scale = Vec3::new(if index.is_multiple_of(2) { 1.0 } else { -0.7 }, 1.4, 0.5);
    Affine3A::from_scale_rotation_translation(
        scale,
        Quat::from_scaled_axis(random(4, index) * 3.0),
        random(5, index) * 40.0,
    )
}

/// One ray, by the same arithmetic as the vectors'.
fn march_plainly(part: &Part, ray: &Ray, index: u32) -> Option<Hit> {
    let bricks = &part.volume.bricks;
    let size = bricks.size().as_vec3();
    let [x, y, z, shift] = part.to_cells.to_cols_array_2d().map(Vec3::from);
    let origin = x * ray.origin.x + y * ray.origin.y + z * ray.origin.z + shift;
    let direction = x * ray.direction.x + y * ray.direction.y + z * ray.direction.z;
    let mirrored = direction.cmplt(Vec3::ZERO);
    let origin = Vec3::select(mirrored, size - origin, origin);
    let direction = direction.abs().max(Vec3::splat(FLATTEST));
    let far = ((size - origin) / direction).min_element().min(ray.far);
    let mut distance = (-origin / direction).max_element().max(0.0);
    let mut cell = (origin + direction * distance).floor().clamp(Vec3::ZERO, size - 1.0);
    let mut axis = NO_AXIS;
    let mut is_in_glass = false;
    while distance < far {
        let whole = cell.as_uvec3();
        let brick = mirrored.bitmask() as usize * bricks.places.len() + bricks.index(whole / BRICK_SIDE);
        let reach =
            part.volume.reaches.cells[part.volume.reaches.starts[brick] as usize + within_brick(whole)];
        is_in_glass |= reach == GLASS && axis == NO_AXIS;
        if reach == SOLID || (reach == GLASS) != is_in_glass {
            let glass = if is_in_glass { IN_GLASS } else { 0 };
            let tag = index << INDEX_SHIFT | glass | mirrored.bitmask() << OCTANT_SHIFT | axis;
            let cell = whole.x | whole.y << CELL_BITS | whole.z << (2 * CELL_BITS);
            return Some(Hit { part: 0, tag, cell, distance });
        }
        let beyond = cell + if is_in_glass { 1.0 } else { f32::from(reach) };
        let distances = (beyond - origin) / direction;
        axis = distances.min_position() as u32;
        distance = distances.min_element();
        cell = (origin + direction * distance).floor().clamp(cell, beyond - 1.0);
        cell[axis as usize] = beyond[axis as usize];
        cell = cell.min(size - 1.0);
    }
    None
}

/// Every set of instructions that this processor has.
fn levels() -> Vec<Level> {
    let best = Level::new();
    #[cfg(target_arch = "x86_64")]
    return [best.as_sse2().map(Level::Sse2), best.as_avx2().map(Level::Avx2), Some(best)]
        .into_iter()
        .flatten()
        .collect();
    #[cfg(not(target_arch = "x86_64"))]
    vec![best]
}

#[test]
fn vectors_of_every_width_find_what_a_plain_march_finds() {
    let runs = shape([70, 40, 90]);
    for transform in [Affine3A::IDENTITY, posed(1)] {
        let model = Model {
            palette: &palette(),
            shapes: vec![&runs],
            instances: vec![Instance { shape: 0, transform }],
        };
        let geometry = Geometry::new(&model).unwrap();
        let rays = rays(70.0);
        let plain: Vec<_> =
            rays.iter().zip(0..).map(|(ray, index)| march_plainly(&geometry.parts[0], ray, index)).collect();
        assert!(plain.iter().flatten().count() > 50);
        for level in levels() {
            let mut caster = Caster::with(level);
            caster.cast(&geometry, &mut rays.clone());
            assert_eq!(caster.hits, plain, "{level:?}");
        }
    }
}

/// The distance, colour and normal of the first voxel on a ray, in the model's own coordinates.
fn nearest_voxel(model: &Model, origin: Vec3, direction: Vec3) -> Option<(f64, u8, Vec3)> {
    let mut nearest: Option<(f64, u8, Vec3)> = None;
    for instance in &model.instances {
        let to_cells = instance.transform.as_daffine3().inverse();
        let origin = to_cells.transform_point3(origin.as_dvec3());
        let direction = to_cells.transform_vector3(direction.as_dvec3());
        for run in model.shapes[instance.shape] {
            let low = DVec3::from(run.start.map(f64::from));
            let high = low + DVec3::new(f64::from(run.extra) + 1.0, 1.0, 1.0);
            let [a, b] = [low, high].map(|corner| (corner - origin) / direction);
            let near = a.min(b).max_element().max(0.0);
            if near < a.max(b).min_element() && nearest.is_none_or(|(distance, ..)| near < distance) {
                let axis = a.min(b).max_position();
                let normal = to_cells.matrix3.row(axis).normalize() * -direction[axis].signum();
                nearest = Some((near, run.color, normal.as_vec3()));
            }
        }
    }
    nearest
}

#[track_caller]
fn assert_finds_the_nearest_voxels(shapes: &[Vec<Run>], instances: Vec<Instance>, parts: usize) {
    let model =
        Model { palette: &palette(), shapes: shapes.iter().map(|runs| &runs[..]).collect(), instances };
    let geometry = Geometry::new(&model).unwrap();
    assert_eq!(geometry.parts.len(), parts);
    let mut rays = rays(80.0);
    let mut caster = Caster::new();
    caster.cast(&geometry, &mut rays);
    let mut hits = 0;
    for (ray, hit) in rays.iter().zip(&caster.hits) {
        let Some((distance, color, normal)) =
            nearest_voxel(&model, ray.origin + geometry.zero, ray.direction)
        else {
            assert_eq!(*hit, None, "{ray:?}");
            continue;
        };
        let hit = hit.unwrap();
        if distance == 0.0 {
            assert!(color == WATER || geometry.surface(ray, hit).is_none(), "{ray:?}");
            continue;
        }
        let surface = geometry.surface(ray, hit).unwrap();
        assert!(surface.position.distance(ray.at(distance as f32)) < 0.01, "{ray:?}");
        assert!(surface.frame.normal.distance(normal) < 1e-4, "{ray:?}");
        assert_eq!(surface.color, color, "{ray:?}");
        hits += 1;
    }
    assert!(hits > 40, "{hits}");
}

#[test]
fn a_ray_finds_the_nearest_voxel_of_parts_that_are_merged() {
    let turned = at(20.0, -3.0, 10.0) * Affine3A::from_mat3(Mat3::from_cols(Vec3::Z, Vec3::NEG_Y, Vec3::X));
    let instances = [(0, at(0.0, 0.0, 0.0)), (1, turned), (1, at(30.0, 41.0, 30.0))];
    let instances = instances.map(|(shape, transform)| Instance { shape, transform });
    assert_finds_the_nearest_voxels(&[shape([70, 40, 90]), shape([24, 24, 24])], instances.into(), 1);
}

#[test]
fn a_ray_finds_the_nearest_voxel_of_parts_that_are_turned_scaled_and_mirrored() {
    let mut instances: Vec<_> = (0..9).map(|index| Instance { shape: 0, transform: posed(index) }).collect();
    instances.push(Instance { shape: 0, transform: Affine3A::IDENTITY });
    assert_finds_the_nearest_voxels(&[shape([30, 24, 24])], instances, 10);
}

#[test]
fn a_ray_finds_the_nearest_voxel_of_parts_too_far_apart_to_merge() {
    let instances = [-900.0, 0.0, 900.0].map(|x| Instance { shape: 0, transform: at(x, 0.0, 0.0) });
    assert_finds_the_nearest_voxels(&[shape([30, 24, 24])], instances.into(), 3);
}

#[test]
fn a_ray_within_glass_goes_on_to_its_end() {
    let runs =
        [Run { start: [0; 3], extra: 19, color: WATER }, Run { start: [20, 0, 0], extra: 0, color: 3 }];
    let model = Model {
        palette: &palette(),
        shapes: vec![&runs],
        instances: vec![Instance { shape: 0, transform: at(0.0, 0.0, 0.0) }],
    };
    let geometry = Geometry::new(&model).unwrap();
    let mut rays = [Vec3::X, Vec3::NEG_X]
        .map(|direction| Ray::endless(Vec3::new(5.5, 0.5, 0.5) - geometry.zero, direction));
    let mut caster = Caster::new();
    caster.cast(&geometry, &mut rays);
    let found = [0, 1].map(|index| {
        let surface = geometry.surface(&rays[index], caster.hits[index].unwrap()).unwrap();
        ((surface.position + geometry.zero).x, surface.color, surface.is_from_within)
    });
    assert_eq!(found, [(20.0, 3, false), (0.0, WATER, true)]);
}
