//! The material file of an OBJ, and its textures.
//!
//! Blender reads the numbers of a colour as linear, and three.js as sRGB. Both read a texture as sRGB,
//! so any colour on which they would differ goes into a texture with a texel for each swatch.

use std::collections::BTreeMap;
use std::path::Path;

use voxcade_pack::{MeshMode, MeshView, Palette, Swatch};
use voxcade_voxel::linear_to_srgb;

use crate::formats::baked::Files;
use crate::formats::png::encode_png;

const WHITE: [u8; 3] = [255; 3];

pub struct Materials<'a> {
    palette: &'a Palette,
    /// What the names of the files start with.
    stem: String,
    /// Whether colours come from the palette's texture.
    pub has_palette_texture: bool,
    has_emission_texture: bool,
    /// The text of each material, by its name.
    texts: BTreeMap<String, String>,
    /// Each file's name and bytes.
    textures: Vec<(String, Vec<u8>)>,
}

fn share(byte: u8) -> f32 {
    f32::from(byte) / 255.0
}

fn color(swatch: Swatch) -> [u8; 3] {
    let [red, green, blue, _] = swatch.color;
    [red, green, blue]
}

fn glow(swatch: Swatch) -> [u8; 3] {
    swatch.linear().map(|channel| linear_to_srgb(channel * share(swatch.emission)))
}

/// Only 0 and 1 are the same in linear and in sRGB.
fn is_ambiguous(color: [u8; 3]) -> bool {
    color.iter().any(|channel| !matches!(channel, 0 | 255))
}

impl<'a> Materials<'a> {
    pub fn new(palette: &'a Palette, stem: String, meshes: &[MeshView], wants_texture: bool) -> Self {
        let mut is_used = [false; 256];
        for mesh in meshes.iter().filter(|mesh| mesh.mode != MeshMode::Textured) {
            for quad in mesh.quads {
                is_used[usize::from(quad.color)] = true;
            }
            for vertex in mesh.vertices {
                is_used[usize::from(vertex.color)] = true;
            }
        }
        let used =
            || palette.0.iter().zip(is_used).filter(|(_, is_used)| *is_used).map(|(swatch, _)| *swatch);
        let has_emission_texture = used().map(glow).any(is_ambiguous);
        let is_asked_for = wants_texture && used().next().is_some();
        let has_palette_texture = is_asked_for || has_emission_texture || used().map(color).any(is_ambiguous);
        let mut materials = Self {
            palette,
            stem,
            has_palette_texture,
            has_emission_texture,
            texts: BTreeMap::new(),
            textures: Vec::new(),
        };
        if has_palette_texture {
            materials.add_swatch_texture("palette", color);
        }
        if has_emission_texture {
            materials.add_swatch_texture("emission", glow);
        }
        materials
    }

    fn texture_file(&self, name: &str) -> String {
        format!("{}.{name}.png", self.stem)
    }

    fn add_swatch_texture(&mut self, name: &str, color_of: fn(Swatch) -> [u8; 3]) {
        let texels = self.palette.0.map(color_of).map(|[red, green, blue]| [red, green, blue, 255]);
        self.textures.push((self.texture_file(name), encode_png([256, 1], &texels)));
    }

    /// Adds the texture of a textured mesh.
    pub fn add_object_texture(&mut self, object: usize, mesh: MeshView) {
        self.textures
            .push((self.texture_file(&object.to_string()), encode_png(mesh.texture_size, mesh.texels)));
    }

    /// The name of the material for a swatch, on an object that may have a texture of its own.
    pub fn name(&mut self, index: u8, textured_object: Option<usize>) -> String {
        let name = match textured_object {
            Some(object) => format!("texture{object}_{index}"),
            None => format!("color{index}"),
        };
        let text = self.text(&name, self.palette[index], textured_object);
        self.texts.insert(name.clone(), text);
        name
    }

    fn text(&self, name: &str, swatch: Swatch, textured_object: Option<usize>) -> String {
        let texture = match textured_object {
            Some(object) => Some(self.texture_file(&object.to_string())),
            None if self.has_palette_texture => Some(self.texture_file("palette")),
            None => None,
        };
        // Some readers multiply a texture by the numbers beside it.
        let [red, green, blue] = if texture.is_some() { WHITE } else { color(swatch) }.map(share);
        let mut text = format!("newmtl {name}\nKd {red:.6} {green:.6} {blue:.6}\nKs 0 0 0\n");
        text += &format!("d {:.4}\n", share(swatch.color[3]));
        text += &format!("Pm {:.4}\nPr {:.4}\n", share(swatch.metal), share(swatch.roughness));
        if let Some(file) = &texture {
            text += &format!("map_Kd {file}\n");
        }
        if swatch.emission > 0 {
            let (factor, texture) = if textured_object.is_some() {
                ([swatch.emission; 3], texture)
            } else if self.has_emission_texture {
                (WHITE, Some(self.texture_file("emission")))
            } else {
                (glow(swatch), None)
            };
            let [red, green, blue] = factor.map(share);
            text += &format!("Ke {red:.4} {green:.4} {blue:.4}\n");
            if let Some(file) = texture {
                text += &format!("map_Ke {file}\n");
            }
        }
        text + "\n"
    }

    pub fn file_name(&self) -> String {
        format!("{}.mtl", self.stem)
    }

    /// The textures and the material file, beside `out`.
    pub fn into_files(self, out: &Path) -> Files {
        let path = out.with_file_name(self.file_name());
        let mut files = Files::new();
        for (name, bytes) in self.textures {
            files.push((out.with_file_name(name), bytes));
        }
        files.push((path, self.texts.into_values().collect::<String>().into()));
        files
    }
}
