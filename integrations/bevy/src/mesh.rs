//! A pack's triangles as Bevy's meshes.

use bevy_asset::RenderAssetUsages;
use bevy_color::{Color, ColorToComponents};
use bevy_math::Vec3;
use bevy_mesh::{Indices, Mesh, PrimitiveTopology};
use voxcade_pack::{Error, MeshView, Model, Pack, Palette, Placement, Quad, Vertex};

use crate::pose::voxel_size;

#[derive(Default)]
pub struct MeshBuilder {
    positions: Vec<Vec3>,
    normals: Vec<[f32; 3]>,
    /// A mesh has either colours or texture coordinates.
    pub colors: Vec<[f32; 4]>,
    pub uvs: Vec<[f32; 2]>,
    indices: Vec<u32>,
}

impl MeshBuilder {
    /// Returns its index.
    pub fn add_vertex(&mut self, vertex: Vertex, placement: Placement) -> u32 {
        self.positions.push(placement.point(vertex.position.map(f32::from)).into());
        self.normals.push(placement.rotation.apply(vertex.direction().normal()).map(|step| step as f32));
        self.positions.len() as u32 - 1
    }

    /// A triangle that is seen in a mirror has to wind the other way, or it is culled.
    pub fn add_triangle(&mut self, [a, b, c]: [u32; 3], is_mirrored: bool) {
        self.indices.extend(if is_mirrored { [a, c, b] } else { [a, b, c] });
    }

    /// `origin` is in voxels.
    pub fn finish(mut self, origin: Vec3, voxel_size: f32) -> Mesh {
        for position in &mut self.positions {
            *position = (*position - origin) * voxel_size;
        }
        let indices = match u16::try_from(self.positions.len()) {
            Ok(_) => Indices::U16(self.indices.iter().map(|&index| index as u16).collect()),
            Err(_) => Indices::U32(self.indices),
        };
        let mesh = Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
            .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, self.positions)
            .with_inserted_attribute(Mesh::ATTRIBUTE_NORMAL, self.normals)
            .with_inserted_indices(indices);
        if self.uvs.is_empty() {
            mesh.with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, self.colors)
        } else {
            mesh.with_inserted_attribute(Mesh::ATTRIBUTE_UV_0, self.uvs)
        }
    }

    fn add_colored(&mut self, mesh: &MeshView, palette: &Palette, placement: Placement) {
        let triangles = mesh.triangles();
        let first = self.positions.len() as u32;
        for &vertex in &triangles.vertices {
            self.add_vertex(vertex, placement);
            self.colors.push(vertex_color(vertex, palette));
        }
        for corners in triangles.indices.as_chunks::<3>().0 {
            self.add_triangle(corners.map(|index| first + index), placement.rotation.mirrors());
        }
    }

    /// Turns texels into vertex colours, with a quad for each face where they differ.
    fn add_textured(&mut self, mesh: &MeshView, placement: Placement) {
        for (quad, patch) in mesh.quads.iter().zip(mesh.patches) {
            let [left, top] = patch.start.map(usize::from);
            let texel = |u: usize, v: usize| {
                let index = (top + v) * mesh.texture_size[0] as usize + left + u;
                mesh.texels.get(index).copied().unwrap_or_default()
            };
            if patch.size == [1, 1] {
                self.add_plain_quad(*quad, texel(0, 0), placement);
                continue;
            }
            let [width, _] = quad.size();
            for (index, cell) in quad.cells().enumerate() {
                let face = Quad { cell: cell.map(|step| step as u8), extra: [0, 0], ..*quad };
                self.add_plain_quad(face, texel(index % width, index / width), placement);
            }
        }
    }

    fn add_plain_quad(&mut self, quad: Quad, [red, green, blue, opacity]: [u8; 4], placement: Placement) {
        let corners = quad.corners().map(|corner| self.add_vertex(corner, placement));
        self.colors.extend([Color::srgba_u8(red, green, blue, opacity).to_linear().to_f32_array(); 4]);
        for triangle in quad.indices().as_chunks::<3>().0 {
            self.add_triangle(triangle.map(|corner| corners[corner as usize]), placement.rotation.mirrors());
        }
    }
}

/// In linear light, with its occlusion and its opacity.
pub fn vertex_color(vertex: Vertex, palette: &Palette) -> [f32; 4] {
    let swatch = palette[vertex.color];
    let [red, green, blue] = swatch.linear().map(|channel| channel * vertex.light());
    [red, green, blue, f32::from(swatch.color[3]) / 255.0]
}

/// All of a model's first frame, around its origin.
pub fn whole_model(pack: &Pack, model: &Model) -> Result<Mesh, Error> {
    let palette = pack.palette(&model.palette)?;
    let mut builder = MeshBuilder::default();
    for (_, shape, placement) in model.shapes_at(0) {
        let mesh = pack.shape(shape)?.mesh;
        if mesh.patches.is_empty() {
            builder.add_colored(&mesh, palette, placement);
        } else {
            builder.add_textured(&mesh, placement);
        }
    }
    Ok(builder.finish(model.origin.into(), voxel_size(model)))
}
