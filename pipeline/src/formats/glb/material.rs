//! glTF materials and textures. Colours are in the vertices or in a texture, so a material is a finish.

use serde_json::{Value, json};
use voxcade_voxel::{Palette, Swatch};

use super::document::Document;
use crate::formats::png::encode_png;

const NEAREST: u32 = 9728;
const EMISSIVE_STRENGTH: &str = "KHR_materials_emissive_strength";
const TRANSMISSION: &str = "KHR_materials_transmission";
/// A full glow is brighter than white, which is what an engine's bloom looks for.
const GLOW_STRENGTH: f32 = 2.0;

/// Swatches along each side of the palette's texture.
const PALETTE_COLUMNS: u32 = 16;
/// Texels along each side of a swatch. Engines compress textures in blocks of this size.
const SWATCH_SIDE: u32 = 4;

/// A texture that holds a mesh's colours.
#[derive(Clone, Copy)]
pub struct Texture {
    index: usize,
    has_opacity: bool,
}

impl Texture {
    /// That of a textured mesh.
    pub fn of_texels(document: &mut Document, png: &[u8]) -> Self {
        let image = document.add_image(png);
        let sampler = document.share("samplers", json!({"magFilter": NEAREST, "minFilter": NEAREST}));
        let index = document.add("textures", json!({"source": image, "sampler": sampler}));
        Self { index, has_opacity: true }
    }

    pub fn of_palette(document: &mut Document, palette: &Palette) -> Self {
        let side = PALETTE_COLUMNS * SWATCH_SIDE;
        let texel = |index: u32| {
            let swatch = index / side / SWATCH_SIDE * PALETTE_COLUMNS + index % side / SWATCH_SIDE;
            let [red, green, blue, _] = palette[swatch as u8].color;
            [red, green, blue, u8::MAX]
        };
        let texels: Vec<_> = (0..side * side).map(texel).collect();
        Self { has_opacity: false, ..Self::of_texels(document, &encode_png([side; 2], &texels)) }
    }
}

/// The middle of a swatch in the palette's texture.
pub fn palette_uv(color: u8) -> [f32; 2] {
    let color = u32::from(color);
    [color % PALETTE_COLUMNS, color / PALETTE_COLUMNS]
        .map(|place| (place as f32 + 0.5) / PALETTE_COLUMNS as f32)
}

/// The index of a swatch's material, which is added unless the document has it.
pub fn share(document: &mut Document, swatch: Swatch, texture: Option<Texture>) -> usize {
    let [opacity, emission, metal, roughness] = swatch.finish().map(|byte| f32::from(byte) / 255.0);
    let alpha = if texture.is_some_and(|texture| texture.has_opacity) { 1.0 } else { opacity };
    let mut surface =
        json!({"baseColorFactor": [1, 1, 1, alpha], "metallicFactor": metal, "roughnessFactor": roughness});
    if let Some(texture) = texture {
        surface["baseColorTexture"] = json!({"index": texture.index});
    }
    let mut material = json!({"name": name(swatch), "pbrMetallicRoughness": surface});
    if swatch.is_glass() {
        // Blending is for the readers that know no transmission, such as Godot.
        material["alphaMode"] = "BLEND".into();
        extend(document, &mut material, TRANSMISSION, json!({"transmissionFactor": 1.0 - opacity}));
    }
    let glow = if texture.is_some() { [1.0; 3] } else { swatch.linear() }.map(|channel| channel * emission);
    if glow != [0.0; 3] {
        material["emissiveFactor"] = json!(glow);
        extend(document, &mut material, EMISSIVE_STRENGTH, json!({"emissiveStrength": GLOW_STRENGTH}));
        if let Some(texture) = texture {
            material["emissiveTexture"] = json!({"index": texture.index});
        }
    }
    document.share("materials", material)
}

fn name(swatch: Swatch) -> &'static str {
    if swatch.is_glass() {
        "glass"
    } else if swatch.emission > 0 {
        "emissive"
    } else if swatch.metal > 0 {
        "metal"
    } else {
        "matt"
    }
}

fn extend(document: &mut Document, material: &mut Value, extension: &'static str, settings: Value) {
    document.use_extension(extension);
    material["extensions"][extension] = settings;
}

/// One that draws nothing.
pub fn invisible(document: &mut Document) -> usize {
    let surface = json!({"baseColorFactor": [1, 1, 1, 0]});
    document
        .share("materials", json!({"name": "collider", "alphaMode": "MASK", "pbrMetallicRoughness": surface}))
}
