//! Draws a figure's triangles, lit by one sun.

use foldhash::HashMap;
use glam::{Mat3, Vec3, Vec3Swizzles, Vec4};
use image::RgbaImage;
use voxcade_pack::{Affine, MeshMode, MeshView, Swatch, Vertex};
use voxcade_voxel::{Grid, Mesh, Mesher, linear_to_srgb};

use super::{Camera, Figure, MAX_TRIANGLES, RenderError, Window};

/// In voxels. Parts that swing past each other often have faces in one plane, which rounding would speckle.
/// So each part that has left the grid comes nearer by up to [`LIFTS`] times this.
const LIFT: f32 = 1.0 / 512.0;
const LIFTS: usize = 32;

struct Triangle {
    /// In view space, then in pixels.
    corners: [Vec3; 3],
    /// The share of light that reaches each corner.
    occlusion: [f32; 3],
    /// How brightly its face is lit.
    light: f32,
    /// Its palette index.
    color: u8,
}

fn opacity(swatch: Swatch) -> f32 {
    (f32::from(swatch.color[3]) / 255.0).max(0.15)
}

pub fn draw(figure: &Figure, camera: &Camera) -> Result<RgbaImage, RenderError> {
    let Camera { view, window: Window { middle, width, .. } } = *camera;
    let palette = figure.palette;
    let mut triangles = visible_triangles(figure, view.turn())?;
    let samples = if !view.smooth {
        1
    } else if view.size > 1024 {
        2
    } else {
        3
    };
    let side = view.size as usize * samples;
    let scale = side as f32 / width * Vec3::new(1.0, -1.0, 1.0);
    for corner in triangles.iter_mut().flat_map(|triangle| &mut triangle.corners) {
        *corner = (*corner - middle) * scale + side as f32 / 2.0;
    }
    // Opaque faces first, then glass from back to front.
    let order = |triangle: &Triangle| {
        if palette[triangle.color].is_glass() { triangle.corners.iter().sum::<Vec3>().z } else { f32::MIN }
    };
    triangles.sort_by(|a, b| order(a).total_cmp(&order(b)));
    let behind =
        view.background.map_or(Vec4::ZERO, |color| Vec3::from(Swatch::matt(color).linear()).extend(1.0));
    let mut canvas =
        Canvas { side, colors: vec![behind.into(); side * side], depths: vec![f32::MIN; side * side] };
    let linear = palette.0.map(|swatch| Vec3::from(swatch.linear()));
    for triangle in &triangles {
        let lit = linear[usize::from(triangle.color)] * triangle.light;
        let colors = triangle.occlusion.map(|share| lit * share);
        canvas.draw(triangle.corners, colors, opacity(palette[triangle.color]));
    }
    Ok(RgbaImage::from_fn(view.size, view.size, |x, y| {
        canvas.pixel([x as usize, y as usize], samples).into()
    }))
}

/// New meshes for the frame's shapes whose own have no occlusion at their vertices. The frame's triangles
/// are counted on the way, before any is kept.
fn remesh_within_limit<'a>(figure: &Figure<'a>) -> Result<HashMap<&'a str, Mesh>, RenderError> {
    let mut remeshed = HashMap::default();
    let mut count = 0;
    for posed in &figure.shapes {
        let shape = posed.shape;
        if shape.mesh.occlusion && shape.mesh.mode != MeshMode::Textured {
            count += shape.mesh.triangle_count();
        } else {
            let mesh = remeshed.entry(posed.name).or_insert_with(|| {
                let mut mesher = Mesher::default();
                mesher.load_grid(&Grid::from_runs(shape.size, shape.runs), figure.palette);
                mesher.mesh(MeshMode::Greedy, true)
            });
            count += mesh.view().triangle_count();
        }
        if count > MAX_TRIANGLES {
            return Err(RenderError::TooManyTriangles);
        }
    }
    Ok(remeshed)
}

fn visible_triangles(figure: &Figure, turn: Mat3) -> Result<Vec<Triangle>, RenderError> {
    let palette = figure.palette;
    let sun = Vec3::new(-0.45, 0.75, 0.5).normalize();
    let remeshed = remesh_within_limit(figure)?;
    let mut triangles = Vec::new();
    for (index, posed) in figure.shapes.iter().enumerate() {
        let mesh = remeshed.get(posed.name).map_or(posed.shape.mesh, Mesh::view);
        let is_on_grid = posed.transform.columns.as_flattened().iter().all(|value| value.fract() == 0.0);
        let lift = if is_on_grid { 0.0 } else { LIFT * (1 + index % LIFTS) as f32 };
        let position = |vertex: Vertex| turn * figure.position(posed, vertex) + Vec3::Z * lift;
        let normals = normals_of(&posed.transform).map(|normal| turn * normal);
        for corners in corners_of_triangles(mesh) {
            let face = corners[0].direction();
            let normal = if face.is_positive() { normals[face.axis()] } else { -normals[face.axis()] };
            if normal.z <= 1e-4 {
                continue;
            }
            let color = corners[0].color;
            let light =
                if palette[color].emission > 0 { 1.0 } else { 0.34 + 0.74 * normal.dot(sun).max(0.0) };
            let occlusion = corners.map(Vertex::light);
            triangles.push(Triangle { corners: corners.map(position), occlusion, light, color });
        }
    }
    Ok(triangles)
}

/// Where the faces look that looked along X, Y and Z. It is zero for those that are left with no area.
fn normals_of(transform: &Affine) -> [Vec3; 3] {
    let [x, y, z, _] = transform.columns.map(|column| Vec3::from(column).normalize_or_zero());
    let outwards = if x.cross(y).dot(z) < 0.0 { -1.0 } else { 1.0 };
    [y.cross(z), z.cross(x), x.cross(y)].map(|normal| normal.normalize_or_zero() * outwards)
}

/// One at a time, since all of a large mesh's take gigabytes.
fn corners_of_triangles(mesh: MeshView<'_>) -> impl Iterator<Item = [Vertex; 3]> {
    let indexed = mesh.indices.as_chunks::<3>().0.iter();
    let own = indexed.map(move |indices| indices.map(|index| mesh.vertices[index as usize]));
    let of_quads = mesh.quads.iter().flat_map(|quad| {
        let corners = quad.corners();
        let [a, b, c, d, e, f] = quad.indices().map(|index| corners[index as usize]);
        [[a, b, c], [d, e, f]]
    });
    own.chain(of_quads)
}

struct Canvas {
    side: usize,
    /// Linear and premultiplied.
    colors: Vec<[f32; 4]>,
    depths: Vec<f32>,
}

impl Canvas {
    fn draw(&mut self, [a, b, c]: [Vec3; 3], colors: [Vec3; 3], opacity: f32) {
        let low = a.min(b).min(c);
        let high = a.max(b).max(c);
        let area = (b - a).xy().perp_dot((c - a).xy());
        for y in low.y as usize..(high.y as usize).saturating_add(1).min(self.side) {
            for x in low.x as usize..(high.x as usize).saturating_add(1).min(self.side) {
                // Slightly off the pixel's middle, where edges of the grid often lie exactly.
                let point = glam::vec2(x as f32 + 0.5037, y as f32 + 0.4971);
                let weight = |from: Vec3, to: Vec3| (from.xy() - point).perp_dot(to.xy() - point) / area;
                let weights = Vec3::new(weight(b, c), weight(c, a), weight(a, b));
                let index = y * self.side + x;
                let depth = weights.dot(Vec3::new(a.z, b.z, c.z));
                if weights.min_element() >= -1e-5 && depth > self.depths[index] {
                    let color =
                        (colors[0] * weights.x + colors[1] * weights.y + colors[2] * weights.z).extend(1.0);
                    self.colors[index] = Vec4::from(self.colors[index]).lerp(color, opacity).into();
                    self.depths[index] = if opacity < 1.0 { depth + 1e-2 } else { depth };
                }
            }
        }
    }

    fn pixel(&self, [x, y]: [usize; 2], samples: usize) -> [u8; 4] {
        let sample = |index: usize| {
            self.colors[(y * samples + index / samples) * self.side + x * samples + index % samples]
        };
        let sum: Vec4 = (0..samples * samples).map(|index| Vec4::from(sample(index))).sum();
        if sum.w <= 0.0 {
            return [0; 4];
        }
        let [r, g, b] = (sum.truncate() / sum.w).to_array().map(linear_to_srgb);
        [r, g, b, (sum.w / (samples * samples) as f32 * 255.0 + 0.5) as u8]
    }
}
