//! PLY, binary or text, through `ply-rs-bw`. It is taken to be Z up, as Blender writes it.
//!
//! Colours may be those of vertices, of faces or of textures. A file with no faces is a cloud of points, and
//! each gives the voxel that it lies in.

use glam::{Vec2, Vec3};
use ply_rs_bw::parser::Parser;
use ply_rs_bw::ply::{ElementDef, Encoding, Header, Property, PropertyAccess, PropertyAccessResult};
use voxcade_voxelize::{Material, Mesh, Surface, Texture, Triangulator, Up, linear_color, strip_triangles};

use super::error::MeshFault;
use super::loaded::{LoadedMesh, ReadSideFile};
use super::textures::{Textures, from_bottom_left};

const HEADER_END: &[u8] = b"end_header";
const MAX_HEADER_LENGTH: usize = 1 << 16;
/// Between two strips of triangles. The file has it as −1.
const NEXT_STRIP: u32 = u32::MAX;
const REDS: &[&str] = &["red", "diffuse_red", "r"];
const US: &[&str] = &["s", "u", "texture_u", "texture_s"];

/// What is used of a vertex or of a face.
struct Element {
    position: Vec3,
    color: [u8; 4],
    uv: Vec2,
    corners: Vec<u32>,
    /// Two numbers a corner.
    corner_uvs: Vec<f32>,
    texture: usize,
}

impl PropertyAccess for Element {
    fn new() -> Self {
        Self {
            position: Vec3::ZERO,
            color: [255; 4],
            uv: Vec2::ZERO,
            corners: Vec::new(),
            corner_uvs: Vec::new(),
            texture: 0,
        }
    }

    fn set_property(&mut self, name: &str, property: Property) -> PropertyAccessResult {
        let number = property.to_f32_lossy().unwrap_or_default();
        match (name, property) {
            ("x", _) => self.position.x = number,
            ("y", _) => self.position.y = number,
            ("z", _) => self.position.z = number,
            ("vertex_indices" | "vertex_index", Property::ListInt(corners)) => {
                self.corners = corners.into_iter().map(i32::cast_unsigned).collect();
            }
            ("vertex_indices" | "vertex_index", list) => match list.to_u32_list() {
                Some(corners) => self.corners = corners,
                None => return PropertyAccessResult::UnsupportedType,
            },
            (_, value) if REDS.contains(&name) => self.color[0] = channel(&value),
            ("green" | "diffuse_green" | "g", value) => self.color[1] = channel(&value),
            ("blue" | "diffuse_blue" | "b", value) => self.color[2] = channel(&value),
            _ if US.contains(&name) => self.uv.x = number,
            ("t" | "v" | "texture_v" | "texture_t", _) => self.uv.y = number,
            ("texcoord", Property::ListFloat(numbers)) => self.corner_uvs = numbers,
            ("texcoord", Property::ListDouble(numbers)) => {
                self.corner_uvs = numbers.into_iter().map(|number| number as f32).collect();
            }
            ("texnumber", _) => self.texture = number as usize,
            _ => return PropertyAccessResult::Ignored,
        }
        PropertyAccessResult::Set
    }
}

fn channel(value: &Property) -> u8 {
    let number = value.to_f32_lossy().unwrap_or_default();
    match value {
        Property::Float(_) | Property::Double(_) if number <= 1.0 => (number * 255.0 + 0.5) as u8,
        Property::UShort(wide) => (wide >> 8) as u8,
        _ => number as u8,
    }
}

pub fn recognizes(bytes: &[u8]) -> bool {
    bytes.starts_with(b"ply\n") || bytes.starts_with(b"ply\r")
}

pub fn read(bytes: &[u8], read_side_file: ReadSideFile) -> Result<LoadedMesh, MeshFault> {
    let (header, mut body) = split_header(bytes)?;
    let count = |name: &str| header.elements.get(name).map_or(0, |element| element.count);
    Mesh::check_counts(count("vertex"), count("face"))?;
    let mut textures = Textures::default();
    let mut pictures = Vec::new();
    for name in header.comments.iter().filter_map(|comment| comment.strip_prefix("TextureFile")) {
        let texture = textures.side_file(name.trim(), read_side_file)?;
        pictures.push(texture.map(|texture| Texture { transform: from_bottom_left(), ..texture }));
    }
    let mut builder = Builder::new(pictures);
    for definition in header.elements.values() {
        builder.read(definition, header.encoding, &mut body)?;
    }
    let mut mesh = Mesh::new(Up::Z);
    mesh.add("", None, builder.finish(count("face") == 0 && count("tristrips") == 0))?;
    LoadedMesh::new(mesh, textures.warnings)
}

fn split_header(bytes: &[u8]) -> Result<(Header, &[u8]), MeshFault> {
    let start = &bytes[..bytes.len().min(MAX_HEADER_LENGTH)];
    let mut length = 0;
    for line in start.split_inclusive(|&byte| byte == b'\n') {
        length += line.len();
        if line.trim_ascii() != HEADER_END {
            continue;
        }
        // A comment may be in any encoding.
        let text = with_remarks_marked(&voxcade_files::decode_text(&bytes[..length]));
        let header = Parser::<Element>::new().read_ply_header(&mut text.as_bytes()).map_err(|error| {
            error.line().map_or(MeshFault::Damaged, |line| MeshFault::Line {
                line,
                cause: "this is not a line of a PLY header",
            })
        })?;
        return Ok((header, &bytes[length..]));
    }
    Err(if recognizes(bytes) { MeshFault::Damaged } else { MeshFault::Foreign("a PLY file") })
}

/// Blender 2.4 signs its files with a bare line after `format`.
fn with_remarks_marked(header: &str) -> String {
    header.replacen("\nCreated by ", "\ncomment Created by ", 1)
}

/// Takes the next element off the front of `body`.
fn next_element(definition: &ElementDef, encoding: Encoding, body: &mut &[u8]) -> Option<Element> {
    let parser = Parser::new();
    match encoding {
        Encoding::BinaryLittleEndian => parser.read_little_endian_element(body, definition).ok(),
        Encoding::BinaryBigEndian => parser.read_big_endian_element(body, definition).ok(),
        Encoding::Ascii => {
            *body = body.trim_ascii_start();
            let line = body.split_inclusive(|&byte| byte == b'\n').next()?;
            *body = &body[line.len()..];
            parser.read_ascii_element(str::from_utf8(line).ok()?, definition).ok()
        }
    }
}

fn has_any(definition: &ElementDef, names: &[&str]) -> bool {
    names.iter().any(|name| definition.properties.contains_key(*name))
}

struct Builder {
    /// The vertices, with the faces that take their look from nothing else.
    shared: Surface,
    /// Faces with vertices of their own: those of each texture, and then those with none.
    unshared: Vec<Surface>,
    triangulator: Triangulator,
    triangle_count: usize,
}

impl Builder {
    fn new(pictures: Vec<Option<Texture>>) -> Self {
        let surface =
            |texture| Surface { material: Material { texture, ..Material::default() }, ..Surface::default() };
        Self {
            shared: Surface::default(),
            unshared: pictures.into_iter().chain([None]).map(surface).collect(),
            triangulator: Triangulator::default(),
            triangle_count: 0,
        }
    }

    fn read(
        &mut self,
        definition: &ElementDef,
        encoding: Encoding,
        body: &mut &[u8],
    ) -> Result<(), MeshFault> {
        let kind = definition.name.as_str();
        let is_absent = |name: &&str| !has_any(definition, &[name]);
        if kind == "vertex"
            && let Some(name) = ["x", "y", "z"].into_iter().find(is_absent)
        {
            return Err(MeshFault::NoCoordinate(name));
        }
        if definition.properties.is_empty() {
            return Ok(());
        }
        let has_color = has_any(definition, REDS);
        let has_uv = has_any(definition, US);
        for index in 0..definition.count {
            let damaged = || MeshFault::DamagedPart(format!("{kind} {index} of {}", definition.count));
            let element = next_element(definition, encoding, body).ok_or_else(damaged)?;
            if kind == "face" {
                self.add_face(&element, has_color)?;
            } else if kind == "tristrips" {
                self.add_strips(&element.corners)?;
            } else if kind == "vertex" {
                self.shared.positions.push(element.position);
                if has_color {
                    self.shared.colors.push(linear_color(element.color));
                }
                if has_uv {
                    self.shared.uvs.push(element.uv);
                }
            }
        }
        Ok(())
    }

    /// A texture wins over the face's colour, and that over the colours of its vertices.
    fn add_face(&mut self, face: &Element, has_color: bool) -> Result<(), MeshFault> {
        let shared = &mut self.shared;
        let triangles = self.triangulator.triangles(&face.corners, &shared.positions)?;
        self.triangle_count += triangles.len();
        Mesh::check_counts(0, self.triangle_count)?;
        let has_corner_uvs = face.corner_uvs.len() == 2 * face.corners.len();
        let has_picture =
            self.unshared.get(face.texture).is_some_and(|surface| surface.material.is_textured());
        let is_textured = has_picture && (has_corner_uvs || !shared.uvs.is_empty());
        if !is_textured && !has_color {
            shared
                .triangles
                .extend(triangles.iter().map(|corners| corners.map(|at| face.corners[at as usize])));
            return Ok(());
        }
        let index = if is_textured { face.texture } else { self.unshared.len() - 1 };
        let surface = &mut self.unshared[index];
        for corner in triangles.as_flattened().iter().map(|&corner| corner as usize) {
            let vertex = face.corners[corner] as usize;
            surface.positions.push(shared.positions[vertex]);
            if !is_textured {
                surface.colors.push(linear_color(face.color));
            } else if has_corner_uvs {
                surface.uvs.push(Vec2::from_slice(&face.corner_uvs[2 * corner..]));
            } else {
                surface.uvs.push(shared.uvs[vertex]);
            }
        }
        Ok(())
    }

    fn add_strips(&mut self, corners: &[u32]) -> Result<(), MeshFault> {
        for strip in corners.split(|&corner| corner == NEXT_STRIP) {
            self.triangle_count += strip.len().saturating_sub(2);
            Mesh::check_counts(0, self.triangle_count)?;
            self.shared.triangles.extend(strip_triangles(strip));
        }
        Ok(())
    }

    fn finish(mut self, is_cloud: bool) -> Vec<Surface> {
        let shared = &mut self.shared;
        if is_cloud {
            let points = (0..).zip(&shared.positions).filter(|(_, position)| position.is_finite());
            shared.triangles = points.map(|(vertex, _)| [vertex; 3]).collect();
        }
        if shared.colors.is_empty() {
            shared.material = Material::unpainted();
        }
        for surface in &mut self.unshared {
            surface.join_in_threes();
        }
        self.unshared.push(self.shared);
        self.unshared
    }
}
