//! Wavefront OBJ: the first frame as one surface, with an object for each part.

mod materials;
mod objects;

use std::collections::HashMap;
use std::fmt::Write;
use std::path::Path;

use glam::{IVec3, Vec3};
use materials::Materials;
use objects::{Object, objects};
use voxcade_pack::{Face, MeshMode, Model, Placement, Triangles, Vertex};
use voxcade_voxel::linear_to_srgb;

use super::baked::{BakedModel, ExportError, Files, scale_of, zero_of};
use crate::collider::{self, Solid};

pub fn write(source: &BakedModel, out: &Path) -> Result<Files, ExportError> {
    if let Some(kind) = source.style.collider.filter(|_| source.style.is_collider_alone) {
        let solids = collider::solids(source.pack, source.model, kind)?;
        return Ok(vec![(out.to_owned(), collider_text(source.model, &solids).into())]);
    }
    let objects = objects(source)?;
    let meshes: Vec<_> = objects.iter().map(|object| object.surface.view()).collect();
    let materials =
        Materials::new(source.palette, side_file_stem(out), &meshes, source.style.palette_texture);
    let mut writer = Writer::new(source.model, materials);
    for (index, object) in objects.iter().enumerate() {
        writer.object(index, object);
    }
    let mut files = writer.materials.into_files(out);
    files.push((out.to_owned(), writer.text.into()));
    Ok(files)
}

/// Where a point of the model's grid lies in the file.
fn position(model: &Model, point: [i32; 3]) -> [f32; 3] {
    let position: Vec3 = (IVec3::from(point).as_vec3() - zero_of(model)) * scale_of(model);
    position.to_array()
}

/// An object for each solid, with no normals or materials.
fn collider_text(model: &Model, solids: &[Solid]) -> String {
    let mut text = String::new();
    let mut first_point = 1;
    for solid in solids {
        text += &format!("o {}\n", solid.name);
        for &point in &solid.points {
            let [x, y, z] = position(model, point);
            text += &format!("v {x} {y} {z}\n");
        }
        for corners in &solid.triangles {
            let [a, b, c] = corners.map(|corner| first_point + corner);
            text += &format!("f {a} {b} {c}\n");
        }
        first_point += solid.points.len() as u32;
    }
    text
}

/// A name with nothing in it that an OBJ reader would take for a separator or a comment.
fn word(name: &str) -> String {
    name.replace(|character: char| !character.is_alphanumeric() && !"-_.".contains(character), "_")
}

fn side_file_stem(out: &Path) -> String {
    let stem = out.file_stem().unwrap_or_default().to_string_lossy();
    let plain = word(&stem);
    // Two names that differ only in odd characters must not share their side files.
    if plain == stem { plain } else { format!("{plain}-{:04x}", voxcade_pack::name_hash(&stem) as u16) }
}

struct Writer<'a> {
    model: &'a Model,
    text: String,
    materials: Materials<'a>,
    /// How many `v` lines there are. Faces count them from 1.
    positions: u32,
    /// The same for `vt`.
    uvs: u32,
    /// The number of the `vt` line for each swatch that has one.
    swatch_uvs: HashMap<u8, u32>,
}

impl<'a> Writer<'a> {
    fn new(model: &'a Model, materials: Materials<'a>) -> Self {
        let text = format!("mtllib {}\n", materials.file_name());
        let mut writer = Self { model, text, materials, positions: 0, uvs: 0, swatch_uvs: HashMap::new() };
        for [x, y, z] in Face::ALL.map(Face::normal) {
            writer.line(format_args!("vn {x} {y} {z}"));
        }
        writer
    }

    fn line(&mut self, line: std::fmt::Arguments) {
        // The text of a large model is too much to double.
        if self.text.capacity() - self.text.len() < 256 {
            self.text.reserve_exact(self.text.len().clamp(4096, 1 << 26));
        }
        writeln!(self.text, "{line}").expect("a string takes any text");
    }

    fn object(&mut self, index: usize, object: &Object) {
        let name = if object.name.is_empty() { format!("part{index}") } else { word(&object.name) };
        self.line(format_args!("o {name}"));
        let mesh = object.surface.view();
        let is_textured = mesh.mode == MeshMode::Textured;
        if is_textured {
            self.materials.add_object_texture(index, mesh);
        }
        let Triangles { vertices, uvs, mut indices, .. } = mesh.triangles();
        let positions = self.add_positions(&vertices, object.placement, mesh.occlusion && !is_textured);
        let first_uv = self.uvs + 1;
        for [u, v] in uvs {
            self.add_uv(u, 1.0 - v);
        }
        let triangles = indices.as_chunks_mut::<3>().0;
        let color_of = |corners: &[u32; 3]| vertices[corners[0] as usize].color;
        triangles.sort_by_key(color_of);
        for alike in triangles.chunk_by(|a, b| color_of(a) == color_of(b)) {
            let color = color_of(&alike[0]);
            let has_swatch_uv = self.materials.has_palette_texture && !is_textured;
            let swatch_uv = has_swatch_uv.then(|| self.swatch_uv(color));
            let material = self.materials.name(color, is_textured.then_some(index));
            self.line(format_args!("usemtl {material}"));
            for mut corners in alike.iter().copied() {
                let rotation = object.placement.rotation;
                let normal = rotation.apply(vertices[corners[0] as usize].direction().normal());
                let normal = 1 + Face::ALL.iter().take_while(|face| face.normal() != normal).count();
                if rotation.mirrors() {
                    corners.reverse();
                }
                let uvs = if is_textured {
                    Some(corners.map(|corner| first_uv + corner))
                } else {
                    swatch_uv.map(|uv| [uv; 3])
                };
                self.face(corners.map(|corner| positions[corner as usize]), uvs, normal);
            }
        }
    }

    /// Writes each distinct point, and gives the number of each vertex's. The colour of a shaded vertex
    /// is the light that reaches it, which readers multiply with the material's colour.
    fn add_positions(&mut self, vertices: &[Vertex], placement: Placement, is_shaded: bool) -> Vec<u32> {
        let mut known = HashMap::new();
        let mut numbers = Vec::with_capacity(vertices.len());
        for vertex in vertices {
            let light = if is_shaded { vertex.light() } else { 1.0 };
            let number = known.entry((vertex.position, (light * 255.0) as u8)).or_insert_with(|| {
                let point = (placement * Placement::at(vertex.position.map(i32::from))).translation;
                let [x, y, z] = position(self.model, point);
                if is_shaded {
                    let grey = f32::from(linear_to_srgb(light)) / 255.0;
                    self.line(format_args!("v {x} {y} {z} {grey:.4} {grey:.4} {grey:.4}"));
                } else {
                    self.line(format_args!("v {x} {y} {z}"));
                }
                self.positions += 1;
                self.positions
            });
            numbers.push(*number);
        }
        numbers
    }

    fn add_uv(&mut self, u: f32, v: f32) {
        self.line(format_args!("vt {u} {v}"));
        self.uvs += 1;
    }

    /// The number of the `vt` line for the middle of a swatch's texel.
    fn swatch_uv(&mut self, color: u8) -> u32 {
        if !self.swatch_uvs.contains_key(&color) {
            self.add_uv((f32::from(color) + 0.5) / 256.0, 0.5);
            self.swatch_uvs.insert(color, self.uvs);
        }
        self.swatch_uvs[&color]
    }

    fn face(&mut self, [a, b, c]: [u32; 3], uvs: Option<[u32; 3]>, normal: usize) {
        match uvs {
            Some([i, j, k]) => {
                self.line(format_args!("f {a}/{i}/{normal} {b}/{j}/{normal} {c}/{k}/{normal}"))
            }
            None => self.line(format_args!("f {a}//{normal} {b}//{normal} {c}//{normal}")),
        }
    }
}
