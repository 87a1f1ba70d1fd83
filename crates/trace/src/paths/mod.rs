//! Follows light backwards, from the camera.
//!
//! A wave of paths goes on together, a bounce at a time, so that their rays can be cast in vectors. At each
//! bounce a path asks the sun and one lamp for light, and goes on in a direction that its material draws.
//! Each of these is a short loop over the whole wave, so that the processor works on several paths at once.
//! What one path brings never depends on the others in its wave.

mod shadows;
mod stage;
mod vertex;

use std::ops::Range;

use glam::{Vec2, Vec3};
pub use stage::Stage;

use self::shadows::Shadows;
use self::vertex::{Path, Vertex, Way};
use crate::film::{Layer, Pixel, Sample};
use crate::geometry::{Caster, Ray, Surface};
use crate::lamps::Chances;
use crate::material::{Lobes, Scatter};
use crate::sampler::Seed;

/// The paths that go on together.
pub const WAVE: usize = 512;
/// Russian roulette ends nearly every path long before, but not between pure white walls.
const MAX_BOUNCES: u32 = 256;
/// A path whose throughput is below this may be ended, and is made up for if it is not.
const ROULETTE_THROUGHPUT: f32 = 0.25;
/// After a matt bounce, mirrors are this rough. The sun in a sharp one would leave bright specks.
const BLURRED_SPREAD: f32 = 0.2;
/// Slightly off it, since edges of the grid often lie exactly there.
const PIXEL_MIDDLE: Vec2 = Vec2::new(0.5037, 0.4971);
/// The share of light that the ground throws back at the model.
pub const GROUND_ALBEDO: f32 = 0.4;

/// The memory that one thread traces with.
pub struct Tracer<'a> {
    stage: &'a Stage<'a>,
    caster: Caster,
    shadows: Shadows,
    samples: Vec<Sample>,
    vertices: Vec<Vertex<'a>>,
    next: Wave,
    /// Only its memory is of use.
    spare: Wave,
}

/// Paths, and the ray of each.
#[derive(Default)]
struct Wave {
    paths: Vec<Path>,
    rays: Vec<Ray>,
}

impl<'a> Tracer<'a> {
    pub fn new(stage: &'a Stage<'a>) -> Self {
        Self {
            stage,
            caster: Caster::new(),
            shadows: Shadows::default(),
            samples: Vec::new(),
            vertices: Vec::new(),
            next: Wave::default(),
            spare: Wave::default(),
        }
    }

    /// Adds the samples with these numbers to pixels in a row, of which the first has the index `first`.
    pub fn expose(&mut self, pixels: &mut [Pixel], first: u32, numbers: Range<u32>) {
        self.samples.clear();
        self.samples.resize(pixels.len() * numbers.len(), Sample::SKY);
        self.next.clear();
        for index in first..first + pixels.len() as u32 {
            self.start_paths(index, numbers.clone());
        }
        for depth in 1..=MAX_BOUNCES {
            if self.next.paths.is_empty() {
                break;
            }
            self.land(depth);
            self.ask_for_light();
            self.scatter();
        }
        for (pixel, samples) in pixels.iter_mut().zip(self.samples.chunks(numbers.len())) {
            for sample in samples {
                pixel.add(sample);
            }
        }
    }

    fn start_paths(&mut self, pixel: u32, numbers: Range<u32>) {
        let stage = self.stage;
        let corner = Vec2::new((pixel % stage.width) as f32, (pixel / stage.width) as f32);
        let first = self.next.paths.len();
        self.next.paths.extend(numbers.zip(first as u32..).map(|(number, sample)| Path {
            sample,
            seed: Seed::new(pixel, number),
            throughput: Vec3::ONE,
            way: Way::Seen,
            least_spread: 0.0,
        }));
        self.next.rays.extend(self.next.paths[first..].iter().map(|path| {
            let [x, y, lens_radius, lens_turn] = stage.sampler.draw(path.seed, 0);
            let within = if stage.smooth { Vec2::new(x, y) } else { PIXEL_MIDDLE };
            stage.lens.ray((corner + within) * stage.pixel_size, Vec2::new(lens_radius, lens_turn))
        }));
    }

    /// Casts the wave's rays, and finds its vertices. The camera's rays end at a `depth` of 1.
    fn land(&mut self, depth: u32) {
        let geometry = &self.stage.scene.geometry;
        let mut wave = std::mem::replace(&mut self.next, std::mem::take(&mut self.spare));
        self.caster.cast(geometry, &mut wave.rays);
        self.vertices.clear();
        for (index, (path, ray)) in wave.paths.iter().zip(&wave.rays).enumerate() {
            let Some(hit) = self.caster.hits[index] else {
                self.leave_model(path, ray, depth);
                continue;
            };
            if depth == 1 {
                self.samples[path.sample as usize].layer = Layer::Model;
            }
            // It is dark within a solid voxel.
            if let Some(surface) = geometry.surface(ray, hit) {
                self.meet_model(path, ray, &surface, depth);
            }
        }
        wave.clear();
        self.spare = wave;
    }

    #[inline]
    fn meet_model(&mut self, path: &Path, ray: &Ray, surface: &Surface<'a>, depth: u32) {
        let stage = self.stage;
        let material = &stage.scene.materials[usize::from(surface.color)];
        let sample = &mut self.samples[path.sample as usize];
        let glow = if surface.is_from_within { Vec3::ZERO } else { material.glow };
        if depth == 1 {
            sample.glow = glow * stage.glow;
            sample.color = material.color;
            sample.normal = surface.frame.normal;
            sample.position = surface.position;
        } else if glow != Vec3::ZERO {
            sample.light +=
                path.throughput * glow * (stage.glow * stage.share_of_glow(path.way, glow, ray.far));
        }

        let &Surface { position, lift, frame, .. } = surface;
        let random = stage.sampler.draw(path.seed, depth);
        let view = frame.local(-ray.direction);
        if surface.is_from_within {
            let scatter = material.leave(view, random[2]);
            let ray =
                Ray::endless(position + lift * scatter.direction.z.signum(), frame.world(scatter.direction));
            self.next.go_on(path, ray, &scatter, path.way.after(&scatter, 0.0), random[3]);
        } else {
            let lobes = material.lobes(view, path.least_spread);
            self.vertices.push(Vertex {
                path: *path,
                position,
                lift,
                frame,
                lobes,
                random,
                chances: None,
                catches_shadow: false,
            });
        }
    }

    #[inline]
    fn leave_model(&mut self, path: &Path, ray: &Ray, depth: u32) {
        let stage = self.stage;
        let sample = &mut self.samples[path.sample as usize];
        let is_first = depth == 1;
        if !is_first && matches!(path.way, Way::Seen) {
            // Glass lets the background through. The colour that it gives that cannot be clear, and is the sky's.
            let clear = path.throughput.min_element();
            sample.opacity -= clear;
            sample.light += (path.throughput - clear) * stage.sky.horizon;
        } else if let Some(position) = stage.on_ground(ray) {
            if is_first {
                sample.layer = Layer::Ground;
            }
            self.vertices.push(Vertex {
                path: *path,
                position,
                lift: Vec3::ZERO,
                frame: &stage.ground_frame,
                lobes: Lobes::matt(Vec3::splat(if is_first { 1.0 } else { GROUND_ALBEDO })),
                random: stage.sampler.draw(path.seed, depth),
                chances: None,
                catches_shadow: is_first,
            });
        } else if !is_first {
            sample.light += path.throughput * stage.daylight(path.way, ray.direction);
        }
    }

    fn ask_for_light(&mut self) {
        let stage = self.stage;
        if let Some(sun) = &stage.sun {
            self.shadows.ask_sun(stage, sun, &self.vertices, &mut self.samples);
        }
        if let Some(lamps) = &stage.scene.lamps {
            for vertex in &mut self.vertices {
                vertex.chances = Some(lamps.chances(vertex.position, vertex.frame.normal));
            }
            self.shadows.ask_lamps(stage, lamps, &self.vertices);
        }
        self.shadows.resolve(stage, &mut self.caster, &mut self.samples);
    }

    fn scatter(&mut self) {
        for vertex in &self.vertices {
            let Some(scatter) = vertex.lobes.scatter(vertex.random_point(), vertex.random[2]) else {
                continue;
            };
            let origin = vertex.position + vertex.lift * scatter.direction.z.signum();
            let ray = Ray::endless(origin, vertex.frame.world(scatter.direction));
            let way = vertex.path.way.after(&scatter, vertex.chances.map_or(0.0, Chances::lamplight));
            if vertex.catches_shadow {
                self.samples[vertex.path.sample as usize].light -= self.stage.daylight(way, ray.direction);
            }
            self.next.go_on(&vertex.path, ray, &scatter, way, vertex.random[3]);
        }
    }
}

impl Wave {
    fn clear(&mut self) {
        self.paths.clear();
        self.rays.clear();
    }

    /// Takes a path that has scattered, unless it is faint and has no `luck`.
    #[inline]
    fn go_on(&mut self, path: &Path, ray: Ray, scatter: &Scatter, way: Way, luck: f32) {
        let throughput = path.throughput * scatter.weight;
        let survival = match path.way {
            Way::Seen => 1.0,
            _ => (throughput.max_element() / ROULETTE_THROUGHPUT).min(1.0),
        };
        if luck < survival {
            let least_spread = if scatter.is_matt { BLURRED_SPREAD } else { path.least_spread };
            self.rays.push(ray);
            self.paths.push(Path { throughput: throughput * survival.recip(), way, least_spread, ..*path });
        }
    }
}
