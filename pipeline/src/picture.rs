//! Pictures of models, drawn without a GPU. Only exactly rounded arithmetic and `libm` are used, so
//! every machine draws the same pixels.

use foldhash::HashMap;
use glam::{Mat3, Vec3, Vec3Swizzles, Vec4};
use image::RgbaImage;
use voxcade_pack::{Error, MeshMode, MeshView, Model, Pack, Swatch, Vertex};
use voxcade_voxel::{Grid, Mesh, Mesher, linear_to_srgb};

/// The most triangles in the frame that is drawn. Those that face the view take up to 2 GB.
const MAX_TRIANGLES: usize = 1 << 26;

/// Why a model cannot be drawn.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum RenderError {
    #[error(transparent)]
    Pack(#[from] Error),
    #[error("the model has more than the limit of {MAX_TRIANGLES} triangles for a picture of it")]
    TooManyTriangles,
}

/// How to look at a model. There is no perspective.
#[derive(Clone, Copy, Debug)]
pub struct View {
    /// The picture's width and height.
    pub size: u32,
    /// Degrees round from the model's front.
    pub yaw: f32,
    /// Degrees above the horizon.
    pub pitch: f32,
    /// The frame to draw.
    pub frame: u32,
    /// Whether edges are smoothed.
    pub smooth: bool,
    /// Whether the scale and middle are the same for every yaw and frame, instead of fitting this one.
    pub steady: bool,
}

impl View {
    /// A three-quarter view of the first frame, from the side that MagicaVoxel shows first.
    pub fn thumbnail(size: u32) -> Self {
        Self { size, yaw: 215.0, pitch: 30.0, frame: 0, smooth: true, steady: false }
    }
}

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

/// Draws a model of `pack` on a clear background.
pub fn render_model(pack: &Pack, model: &Model, view: &View) -> Result<RgbaImage, RenderError> {
    let palette = pack.palette(&model.palette)?;
    let turn = Mat3::from_rotation_x(view.pitch.to_radians())
        * Mat3::from_rotation_y((180.0 - view.yaw).to_radians());
    let mut triangles = visible_triangles(pack, model, view.frame, turn)?;
    let (middle, width) = if view.steady {
        steady_frame(pack, model, view.pitch)?
    } else {
        let corners = || triangles.iter().flat_map(|triangle| triangle.corners);
        let low = corners().fold(Vec3::MAX, Vec3::min);
        let high = corners().fold(Vec3::MIN, Vec3::max);
        ((low + high) / 2.0, (high - low).xy().max_element() * 1.04)
    };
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
    let mut canvas =
        Canvas { side, colors: vec![[0.0; 4]; side * side], depths: vec![f32::MIN; side * side] };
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

/// The middle and width of a view that holds the upright cylinder around every frame.
fn steady_frame(pack: &Pack, model: &Model, pitch: f32) -> Result<(Vec3, f32), Error> {
    let mut radius = 0.0f32;
    let mut height = 0.0f32;
    for frame in 0..model.frames {
        for (_, name, placement) in model.shapes_at(frame) {
            let size = pack.shape(name)?.size.map(|side| side as f32);
            let [a, b] = [[0.0; 3], size]
                .map(|corner| (Vec3::from(placement.point(corner)) - Vec3::from(model.origin)).abs());
            let furthest = a.max(b);
            radius = radius.max(furthest.xz().length());
            height = height.max(furthest.y);
        }
    }
    let (sin, cos) = libm::sincosf(pitch.to_radians());
    Ok((Vec3::ZERO, 2.0 * radius.max(radius * sin.abs() + height * cos)))
}

/// New meshes for the frame's shapes whose own have no occlusion at their vertices. The frame's triangles
/// are counted on the way, before any is kept.
fn remesh_within_limit<'a>(
    pack: &Pack,
    model: &'a Model,
    frame: u32,
) -> Result<HashMap<&'a str, Mesh>, RenderError> {
    let palette = pack.palette(&model.palette)?;
    let mut remeshed = HashMap::default();
    let mut count = 0;
    for (_, name, _) in model.shapes_at(frame) {
        let shape = pack.shape(name)?;
        if shape.mesh.occlusion && shape.mesh.mode != MeshMode::Textured {
            count += shape.mesh.triangle_count();
        } else {
            let mesh = remeshed.entry(name).or_insert_with(|| {
                let mut mesher = Mesher::default();
                mesher.load_grid(&Grid::from_runs(shape.size, shape.runs), palette);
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

fn visible_triangles(
    pack: &Pack,
    model: &Model,
    frame: u32,
    turn: Mat3,
) -> Result<Vec<Triangle>, RenderError> {
    let palette = pack.palette(&model.palette)?;
    let sun = Vec3::new(-0.45, 0.75, 0.5).normalize();
    let remeshed = remesh_within_limit(pack, model, frame)?;
    let mut triangles = Vec::new();
    for (_, name, placement) in model.shapes_at(frame) {
        let mesh = match remeshed.get(name) {
            Some(mesh) => mesh.view(),
            None => pack.shape(name)?.mesh,
        };
        let position = |vertex: Vertex| {
            let in_model = Vec3::from(placement.point(vertex.position.map(f32::from)));
            turn * (in_model - Vec3::from(model.origin))
        };
        for corners in corners_of_triangles(mesh) {
            let direction = placement.rotation.apply(corners[0].direction().normal());
            let normal = turn * Vec3::from(direction.map(|c| c as f32));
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
        for y in low.y as usize..(high.y as usize + 1).min(self.side) {
            for x in low.x as usize..(high.x as usize + 1).min(self.side) {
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
