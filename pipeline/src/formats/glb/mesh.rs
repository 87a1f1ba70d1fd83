//! glTF meshes, with one primitive for each material.
//!
//! A plain mesh has its points where they belong around its part's pivot. A compressed one keeps them as
//! whole numbers, which is exact, and has a node of its own that moves and scales them.

use std::cell::OnceCell;
use std::collections::{BTreeMap, HashMap};

use glam::Vec3;
use serde_json::{Value, json};
use voxcade_voxel::{Face, MeshMode, MeshView, Triangles, Vertex};

use super::document::Document;
use super::layout::Layout;
use super::material::{self, Texture, palette_uv};
use crate::formats::baked::{BakedModel, ExportError, scale_of};
use crate::formats::png::encode_png;

/// The meshes of a document so far.
pub struct Meshes<'a> {
    source: &'a BakedModel<'a>,
    /// By the shape's name and the bits of the shift that is in its points. None for one without faces.
    known: HashMap<(&'a str, [u32; 3]), Option<usize>>,
    palette_texture: Option<Texture>,
    /// The palette in linear light, as far as it was needed.
    linear: [OnceCell<[f32; 3]>; 256],
}

/// A mesh, and what is left to do to its points.
pub struct PlacedMesh {
    mesh: usize,
    translation: Vec3,
    scale: f32,
}

impl PlacedMesh {
    pub fn attach(&self, document: &mut Document, node: usize) {
        let mut child = json!({"mesh": self.mesh});
        if self.translation != Vec3::ZERO {
            child["translation"] = json!(self.translation.to_array());
        }
        if self.scale != 1.0 {
            child["scale"] = json!([self.scale, self.scale, self.scale]);
        }
        if child == json!({"mesh": self.mesh}) {
            document.list("nodes")[node]["mesh"] = self.mesh.into();
        } else {
            document.add_node(child, Some(node));
        }
    }
}

impl<'a> Meshes<'a> {
    pub fn new(source: &'a BakedModel<'a>) -> Self {
        Self {
            source,
            known: HashMap::new(),
            palette_texture: None,
            linear: [const { OnceCell::new() }; 256],
        }
    }

    /// The mesh of a shape whose low corner is `shift` voxels from a node, unless it has no faces.
    pub fn place(
        &mut self,
        document: &mut Document,
        shape: &'a str,
        shift: Vec3,
        name: &str,
    ) -> Result<Option<PlacedMesh>, ExportError> {
        let is_compressed = self.source.style.compress;
        let own_shift = if is_compressed { Vec3::ZERO } else { shift };
        let key = (shape, own_shift.to_array().map(f32::to_bits));
        let mesh = match self.known.get(&key) {
            Some(&mesh) => mesh,
            None => self.add(document, self.source.surface(shape)?.view(), own_shift, name)?,
        };
        self.known.insert(key, mesh);
        let scale = if is_compressed { scale_of(self.source.model) } else { 1.0 };
        Ok(mesh.map(|mesh| PlacedMesh { mesh, translation: (shift - own_shift) * scale, scale }))
    }

    fn add(
        &mut self,
        document: &mut Document,
        mesh: MeshView,
        shift: Vec3,
        name: &str,
    ) -> Result<Option<usize>, ExportError> {
        if mesh.triangle_count() == 0 {
            return Ok(None);
        }
        let png = (mesh.mode == MeshMode::Textured).then(|| encode_png(mesh.texture_size, mesh.texels));
        document.reserve(self.buffer_size(mesh) + png.as_ref().map_or(0, Vec::len))?;
        let texture = match png {
            Some(png) => Some(Texture::of_texels(document, &png)),
            None if self.source.style.palette_texture => Some(self.palette_texture(document)),
            None => None,
        };
        let mut triangles = mesh.triangles();
        let mut groups = self.indices_by_material(document, &triangles, texture);
        if self.source.style.compress {
            order_for_compression(&mut triangles, &mut groups, mesh.mode);
        }
        let mut attributes = self.add_points(document, &triangles.vertices, shift);
        self.add_colors(document, &triangles, mesh.occlusion, &mut attributes);
        let mut primitives = Vec::new();
        for (material, indices) in groups {
            let indices = document.add_indices(&indices);
            primitives.push(json!({"attributes": attributes, "indices": indices, "material": material}));
        }
        Ok(Some(document.add("meshes", json!({"name": name, "primitives": primitives}))))
    }

    fn palette_texture(&mut self, document: &mut Document) -> Texture {
        *self.palette_texture.get_or_insert_with(|| Texture::of_palette(document, self.source.palette))
    }

    /// The bytes of a plain mesh's attributes and indices.
    fn buffer_size(&self, mesh: MeshView) -> usize {
        let color_floats = match (mesh.mode, self.source.style.palette_texture) {
            (MeshMode::Textured, _) => 2,
            (_, true) if mesh.occlusion => 5,
            (_, true) => 2,
            (_, false) => 3,
        };
        let vertices = 4 * mesh.quads.len() + mesh.vertices.len();
        4 * ((6 + color_floats) * vertices + 3 * mesh.triangle_count())
    }

    /// The attributes for positions and normals.
    fn add_points(&self, document: &mut Document, vertices: &[Vertex], shift: Vec3) -> Value {
        let normals = Face::ALL.map(Face::normal);
        let normals = vertices.iter().map(|vertex| normals[vertex.direction() as usize]);
        let points = vertices.iter().map(|vertex| vertex.position);
        if self.source.style.compress {
            document.require_extension("KHR_mesh_quantization");
            let padded_normals = normals.map(|[x, y, z]| [x, y, z, 0].map(|c| c as i8 * i8::MAX));
            json!({
                "POSITION": document.add_bounded(Layout::GRID_POINTS, points.map(|[x, y, z]| [x, y, z, 0])),
                "NORMAL": document.add_accessor(Layout::BYTE_NORMALS, padded_normals),
            })
        } else {
            let scale = scale_of(self.source.model);
            let positions =
                points.map(|point| ((Vec3::from(point.map(f32::from)) + shift) * scale).to_array());
            let layout = Layout::float_attribute(3);
            json!({
                "POSITION": document.add_bounded(layout, positions),
                "NORMAL": document.add_accessor(layout, normals.map(|normal| normal.map(|c| c as f32))),
            })
        }
    }

    fn add_colors(
        &self,
        document: &mut Document,
        triangles: &Triangles,
        is_shaded: bool,
        attributes: &mut Value,
    ) {
        let vertices = || triangles.vertices.iter();
        if !triangles.uvs.is_empty() {
            let uvs = triangles.uvs.iter().copied();
            attributes["TEXCOORD_0"] = document.add_accessor(Layout::float_attribute(2), uvs).into();
        } else if self.source.style.palette_texture {
            let uvs = vertices().map(|vertex| palette_uv(vertex.color));
            attributes["TEXCOORD_0"] = self.add_uvs(document, uvs).into();
            if is_shaded {
                attributes["COLOR_0"] =
                    self.add_rgb(document, vertices().map(|vertex| [vertex.light(); 3])).into();
            }
        } else {
            let color = |vertex: &Vertex| {
                let linear = self.linear[usize::from(vertex.color)]
                    .get_or_init(|| self.source.palette[vertex.color].linear());
                linear.map(|channel| channel * vertex.light())
            };
            attributes["COLOR_0"] = self.add_rgb(document, vertices().map(color)).into();
        }
    }

    fn add_uvs(&self, document: &mut Document, uvs: impl ExactSizeIterator<Item = [f32; 2]>) -> usize {
        if self.source.style.compress {
            document.add_accessor(Layout::share_attribute(2), uvs.map(|uv| uv.map(quantize)))
        } else {
            document.add_accessor(Layout::float_attribute(2), uvs)
        }
    }

    fn add_rgb(&self, document: &mut Document, colors: impl ExactSizeIterator<Item = [f32; 3]>) -> usize {
        if self.source.style.compress {
            let padded = colors.map(|[red, green, blue]| [red, green, blue, 0.0].map(quantize));
            document.add_accessor(Layout::share_attribute(3), padded)
        } else {
            document.add_accessor(Layout::float_attribute(3), colors)
        }
    }

    fn indices_by_material(
        &self,
        document: &mut Document,
        triangles: &Triangles,
        texture: Option<Texture>,
    ) -> BTreeMap<usize, Vec<u32>> {
        let mut material_of = [None; 256];
        let mut groups = BTreeMap::<usize, Vec<u32>>::new();
        let color = |corners: &[u32; 3]| triangles.vertices[corners[0] as usize].color;
        for alike in triangles.indices.as_chunks::<3>().0.chunk_by(|a, b| color(a) == color(b)) {
            let color = color(&alike[0]);
            let material = material_of[usize::from(color)]
                .get_or_insert_with(|| material::share(document, self.source.palette[color], texture));
            groups.entry(*material).or_default().extend_from_slice(alike.as_flattened());
        }
        groups
    }
}

/// Eight bits of linear light would merge dark colours. Sixteen keep every sRGB byte.
fn quantize(share: f32) -> u16 {
    (share * f32::from(u16::MAX) + 0.5) as u16
}

/// The codec stores how each vertex differs from the last. In runs of one colour and direction, only the
/// positions do.
fn order_for_compression(triangles: &mut Triangles, groups: &mut BTreeMap<usize, Vec<u32>>, mode: MeshMode) {
    let count = triangles.vertices.len();
    let mut all_indices = Vec::with_capacity(triangles.indices.len());
    for indices in groups.values_mut() {
        if mode == MeshMode::Watertight {
            meshopt::optimize_vertex_cache_strip_in_place(indices, count);
        }
        indices.as_chunks_mut::<3>().0.sort_by_key(|corners| {
            let vertex = triangles.vertices[corners[0] as usize];
            (vertex.color, vertex.direction())
        });
        all_indices.extend_from_slice(indices);
    }
    let old_numbers = meshopt::optimize_vertex_fetch(&mut all_indices, &Vec::from_iter(0..count as u32));
    triangles.vertices = old_numbers.iter().map(|&old| triangles.vertices[old as usize]).collect();
    triangles.uvs = old_numbers.iter().filter_map(|&old| triangles.uvs.get(old as usize).copied()).collect();
    for (index, renumbered) in groups.values_mut().flatten().zip(all_indices) {
        *index = renumbered;
    }
}
