//! A shape as meshes, one for each material in it.

use std::collections::{BTreeMap, HashMap};

use bevy_asset::{Handle, LoadContext};
use bevy_color::LinearRgba;
use bevy_ecs::prelude::*;
use bevy_image::Image;
use bevy_math::Vec3;
use bevy_mesh::Mesh3d;
use bevy_reflect::Reflect;
use voxcade_pack::{Error, Model, Pack, Palette, Placement, Swatch, Triangles};

use crate::image::mesh_texture;
use crate::mesh::{MeshBuilder, vertex_color};
use crate::pose::{Shown, voxel_size};

/// What a mesh of a scene is made of, for choosing a material of your own. Its colours and its opacity
/// are in its vertices, or else in `texture`.
#[derive(Component, Reflect, Clone, Debug)]
#[reflect(Component, Clone)]
#[non_exhaustive]
pub struct Finish {
    /// Whether what lies behind it shows through.
    pub is_glass: bool,
    /// The light that it gives off. The texture, if it has one, tints that.
    pub emissive: LinearRgba,
    /// From 0 to 1.
    pub metallic: f32,
    /// From 0 to 1.
    pub roughness: f32,
    /// Only a model that was baked as `textured` has one.
    pub texture: Option<Handle<Image>>,
}

/// The faces of a shape that share a material.
#[derive(Bundle, Clone)]
pub struct Surface {
    mesh: Mesh3d,
    finish: Finish,
    #[cfg(feature = "pbr")]
    material: bevy_pbr::MeshMaterial3d<bevy_pbr::StandardMaterial>,
}

/// What tells the surfaces of a shape apart.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
struct FinishKey {
    is_glass: bool,
    emission: u8,
    /// In sRGB. A material has one glow, so each glowing colour needs its own.
    glow: [u8; 3],
    metal: u8,
    roughness: u8,
}

impl FinishKey {
    fn new(swatch: Swatch, is_textured: bool) -> Self {
        let [red, green, blue, _] = swatch.color;
        let glow = if swatch.emission == 0 || is_textured { [u8::MAX; 3] } else { [red, green, blue] };
        let Swatch { emission, metal, roughness, .. } = swatch;
        Self { is_glass: swatch.is_glass(), emission, glow, metal, roughness }
    }

    fn finish(self, texture: Option<Handle<Image>>) -> Finish {
        let share = |byte: u8| f32::from(byte) / 255.0;
        let [red, green, blue] = Swatch::matt(self.glow).linear().map(|light| light * share(self.emission));
        Finish {
            is_glass: self.is_glass,
            emissive: LinearRgba::rgb(red, green, blue),
            metallic: share(self.metal),
            roughness: share(self.roughness),
            texture,
        }
    }
}

/// Makes each mesh and material of a pack once, however many models use it.
#[derive(Default)]
pub struct Surfaces {
    by_label: HashMap<String, Vec<Surface>>,
    #[cfg(feature = "pbr")]
    materials: HashMap<(FinishKey, Option<Handle<Image>>), Handle<bevy_pbr::StandardMaterial>>,
}

impl Surfaces {
    pub fn of_shape(
        &mut self,
        pack: &Pack,
        model: &Model,
        shown: &Shown,
        context: &mut LoadContext,
    ) -> Result<Vec<Surface>, Error> {
        let Shown { shape, is_mirrored, .. } = *shown;
        let palette = &model.palette;
        let voxel_size = voxel_size(model);
        // Shapes and palettes are named after their bytes, so a label means the same after a reload.
        let label = format!("{shape}:{palette}:{is_mirrored}:{voxel_size}");
        if let Some(surfaces) = self.by_label.get(&label) {
            return Ok(surfaces.clone());
        }
        let mesh = pack.shape(shape)?.mesh;
        let texture = (!mesh.texels.is_empty()).then(|| {
            context
                .add_labeled_asset(format!("texture:{label}"), mesh_texture(mesh.texture_size, mesh.texels))
        });
        let mut surfaces = Vec::new();
        for (finish_key, builder) in split(&mesh.triangles(), pack.palette(palette)?, is_mirrored) {
            let mesh = builder.finish(Vec3::ZERO, voxel_size);
            let finish = finish_key.finish(texture.clone());
            surfaces.push(Surface {
                mesh: Mesh3d(context.add_labeled_asset(format!("surface:{label}:{}", surfaces.len()), mesh)),
                #[cfg(feature = "pbr")]
                material: self.material(finish_key, &finish, context).into(),
                finish,
            });
        }
        self.by_label.insert(label, surfaces.clone());
        Ok(surfaces)
    }

    #[cfg(feature = "pbr")]
    fn material(
        &mut self,
        key: FinishKey,
        finish: &Finish,
        context: &mut LoadContext,
    ) -> Handle<bevy_pbr::StandardMaterial> {
        use bevy_material::AlphaMode;

        let label = format!("material:{}", self.materials.len());
        let entry = self.materials.entry((key, finish.texture.clone()));
        let handle = entry.or_insert_with(|| {
            let material = bevy_pbr::StandardMaterial {
                base_color_texture: finish.texture.clone(),
                emissive: finish.emissive,
                emissive_texture: finish.texture.clone(),
                metallic: finish.metallic,
                perceptual_roughness: finish.roughness,
                alpha_mode: if finish.is_glass { AlphaMode::Blend } else { AlphaMode::Opaque },
                ..Default::default()
            };
            context.add_labeled_asset(label, material)
        });
        handle.clone()
    }
}

fn split(triangles: &Triangles, palette: &Palette, is_mirrored: bool) -> Vec<(FinishKey, MeshBuilder)> {
    let is_textured = !triangles.uvs.is_empty();
    let mut groups = BTreeMap::<FinishKey, Vec<[u32; 3]>>::new();
    for &corners in triangles.indices.as_chunks::<3>().0 {
        let swatch = palette[triangles.vertices[corners[0] as usize].color];
        groups.entry(FinishKey::new(swatch, is_textured)).or_default().push(corners);
    }
    let mesh_of = |group: Vec<[u32; 3]>| {
        let mut builder = MeshBuilder::default();
        let mut new_indices = vec![None; triangles.vertices.len()];
        for corners in group {
            let corners = corners.map(|index| {
                *new_indices[index as usize].get_or_insert_with(|| {
                    let vertex = triangles.vertices[index as usize];
                    match triangles.uvs.get(index as usize) {
                        Some(&uv) => builder.uvs.push(uv),
                        None => builder.colors.push(vertex_color(vertex, palette)),
                    }
                    builder.add_vertex(vertex, Placement::default())
                })
            });
            builder.add_triangle(corners, is_mirrored);
        }
        builder
    };
    groups.into_iter().map(|(key, group)| (key, mesh_of(group))).collect()
}
