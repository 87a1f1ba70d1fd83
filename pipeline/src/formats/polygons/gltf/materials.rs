//! glTF materials, each worked out once.

use foldhash::HashMap;
use glam::{Affine2, Vec3};
use gltf::Document;
use gltf::material::AlphaMode;
use gltf::texture::{Info, WrappingMode};
use voxcade_voxelize::{Alpha, Material, Texture, Wrap};

use super::buffers::{Buffers, Uri};
use crate::formats::polygons::error::MeshFault;
use crate::formats::polygons::loaded::ReadSideFile;
use crate::formats::polygons::textures::Textures;

const DEFAULT_CUTOFF: f32 = 0.5;
/// Glass that lets all light through is seen by what it reflects. A voxel of it would not be seen at all.
const CLEAREST_GLASS: f32 = 0.25;

/// A material, with the set of texture coordinates that it uses.
#[derive(Clone)]
pub struct Look {
    pub material: Material,
    pub uv_set: u32,
}

pub struct Materials<'a> {
    document: &'a Document,
    buffers: &'a Buffers,
    read: ReadSideFile<'a>,
    looks: HashMap<usize, Look>,
    /// By the index of the image.
    pictures: HashMap<usize, Option<Texture>>,
    pub textures: Textures,
}

fn uv_set(info: &Info) -> u32 {
    info.texture_transform().and_then(|transform| transform.tex_coord()).unwrap_or(info.tex_coord())
}

impl<'a> Materials<'a> {
    pub fn new(document: &'a Document, buffers: &'a Buffers, read: ReadSideFile<'a>) -> Self {
        let textures = Textures::default();
        Self { document, buffers, read, looks: HashMap::default(), pictures: HashMap::default(), textures }
    }

    /// None for a primitive that has no material.
    pub fn look(&mut self, source: &gltf::Material) -> Result<Option<Look>, MeshFault> {
        let Some(index) = source.index() else { return Ok(None) };
        if !self.looks.contains_key(&index) {
            let look = self.convert(source)?;
            self.looks.insert(index, look);
        }
        Ok(self.looks.get(&index).cloned())
    }

    fn convert(&mut self, source: &gltf::Material) -> Result<Look, MeshFault> {
        let mut material = Material::default();
        let surface = source.pbr_metallic_roughness();
        let mut color_map = surface.base_color_texture();
        material.color = surface.base_color_factor().into();
        if let Some(older) = source.pbr_specular_glossiness() {
            color_map = older.diffuse_texture();
            material.color = older.diffuse_factor().into();
        } else if surface.metallic_roughness_texture().is_none() {
            // With a texture these are 1, and say nothing.
            material.metal = surface.metallic_factor();
            material.roughness = surface.roughness_factor();
        }
        material.alpha = match source.alpha_mode() {
            AlphaMode::Opaque => Alpha::Opaque,
            AlphaMode::Mask => Alpha::Mask(source.alpha_cutoff().unwrap_or(DEFAULT_CUTOFF)),
            AlphaMode::Blend => Alpha::Blend,
        };
        // Glass that is blended too says the same twice, for readers that know only one way.
        let has_opacity = material.alpha == Alpha::Blend && (material.color.w < 1.0 || color_map.is_some());
        let transmission =
            source.transmission().filter(|glass| !has_opacity && glass.transmission_texture().is_none());
        if let Some(share) =
            transmission.map(|glass| glass.transmission_factor()).filter(|&share| share > 0.0)
        {
            material.alpha = Alpha::Blend;
            material.color.w *= (1.0 - share).max(CLEAREST_GLASS);
        }

        let glow_map = source.emissive_texture();
        let set = color_map.as_ref().or(glow_map.as_ref()).map_or(0, uv_set);
        if let Some(map) = &color_map {
            material.texture = self.texture(map)?;
        }
        if let Some(map) = glow_map.as_ref().filter(|map| uv_set(map) == set) {
            material.glow_texture = self.texture(map)?;
        }
        // Without the texture that says where, it would glow all over.
        if glow_map.is_some() == material.glow_texture.is_some() {
            material.glow = Vec3::from(source.emissive_factor()) * source.emissive_strength().unwrap_or(1.0);
        }
        Ok(Look { material, uv_set: set })
    }

    fn texture(&mut self, info: &Info) -> Result<Option<Texture>, MeshFault> {
        let source = info.texture();
        let in_extension = || {
            let index = source.extensions()?.values().find_map(|extension| extension["source"].as_u64())?;
            self.document.images().nth(index as usize)
        };
        let Some(image) = source.source().or_else(in_extension) else { return Ok(None) };
        if !self.pictures.contains_key(&image.index()) {
            let picture = self.picture(image.index())?;
            self.pictures.insert(image.index(), picture);
        }
        let Some(mut texture) = self.pictures[&image.index()].clone() else { return Ok(None) };
        texture.wrap = [source.sampler().wrap_s(), source.sampler().wrap_t()].map(|mode| match mode {
            WrappingMode::ClampToEdge => Wrap::Clamp,
            WrappingMode::MirroredRepeat => Wrap::Mirror,
            WrappingMode::Repeat => Wrap::Repeat,
        });
        if let Some(placed) = info.texture_transform() {
            // The angle is counter-clockwise in a picture whose Y points down.
            let angle = -placed.rotation();
            texture.transform =
                Affine2::from_scale_angle_translation(placed.scale().into(), angle, placed.offset().into());
        }
        Ok(Some(texture))
    }

    fn picture(&mut self, index: usize) -> Result<Option<Texture>, MeshFault> {
        let image = &self.document.as_json().images[index];
        let name = format!("image {index}");
        if let Some(view) = image.buffer_view.and_then(|view| self.document.views().nth(view.value())) {
            return self.textures.decode(&name, self.buffers.view(&view)?);
        }
        match image.uri.as_deref().and_then(Uri::parse) {
            Some(Uri::Bytes(bytes)) => self.textures.decode(&name, &bytes),
            Some(Uri::File(file)) => self.textures.side_file(&file, self.read),
            None => Err(MeshFault::DamagedPart(name)),
        }
    }
}
