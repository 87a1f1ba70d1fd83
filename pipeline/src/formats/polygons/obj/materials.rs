//! The MTL files of an OBJ.
//!
//! Blender writes the numbers of a colour as linear, and other programs as sRGB. Blender signs its files.

use std::io::ErrorKind;

use glam::{Affine2, Vec2, Vec3};
use voxcade_voxelize::{Alpha, Material, Texture, Wrap, linear_color};

use super::text::{lines_read, tidy_mtl};
use crate::formats::polygons::error::MeshFault;
use crate::formats::polygons::loaded::ReadSideFile;
use crate::formats::polygons::textures::{Textures, from_bottom_left};

/// Each file that is named costs a search of the disk.
const MAX_LIBRARIES: usize = 1024;

/// A material as its file has it. Its textures are read only if a face uses it.
pub struct Definition {
    pub source: tobj::Material,
    /// That of its file, from the mesh's, with its last slash.
    folder: String,
    is_linear: bool,
}

/// Reads what follows each `mtllib`: one name, which may have spaces, or several.
pub fn read_libraries(
    lines: &[String],
    read: ReadSideFile,
    warnings: &mut Vec<String>,
) -> Result<Vec<Definition>, MeshFault> {
    let mut names: Vec<&str> = Vec::new();
    for line in lines {
        let is_list = line.split_whitespace().all(|word| word.to_ascii_lowercase().ends_with(".mtl"));
        let listed = if is_list { line.split_whitespace().collect() } else { vec![line.trim_matches('"')] };
        for name in listed {
            if !names.contains(&name) {
                names.push(name);
            }
            if names.len() > MAX_LIBRARIES {
                return Err(MeshFault::TooMuch { what: "material files", limit: "1,024" });
            }
        }
    }
    let mut definitions = Vec::new();
    for name in names {
        match read(name) {
            Ok(bytes) => definitions.extend(parse(name, &voxcade_files::decode_text(&bytes))?),
            Err(cause) if cause.kind() == ErrorKind::NotFound => {
                warnings
                    .push(format!("its material file `{name}` was not found, so its colours are missing"));
            }
            Err(cause) => return Err(MeshFault::SideFile { name: name.to_owned(), cause }),
        }
    }
    Ok(definitions)
}

fn parse(name: &str, text: &str) -> Result<Vec<Definition>, MeshFault> {
    let tidy = tidy_mtl(text);
    let mut rest = tidy.as_bytes();
    let Ok((materials, _)) = tobj::load_mtl_buf(&mut rest) else {
        let cause = MeshFault::Line { line: lines_read(&tidy, rest), cause: "a number was expected" };
        return Err(MeshFault::MaterialFile { name: name.to_owned(), cause: Box::new(cause) });
    };
    let folder = name.rfind(['/', '\\']).map_or("", |slash| &name[..=slash]);
    let is_linear = text.starts_with("# Blender");
    let define = |source| Definition { source, folder: folder.to_owned(), is_linear };
    Ok(materials.into_iter().map(define).collect())
}

impl Definition {
    /// A texture takes the place of the colour, which programs leave at grey or black beside one.
    pub fn material(&self, textures: &mut Textures, read: ReadSideFile) -> Result<Material, MeshFault> {
        let source = &self.source;
        let share = |key: &str| source.unknown_param.get(key)?.parse::<f32>().ok();
        let mut material = Material {
            texture: self.texture(source.diffuse_texture.as_ref(), textures, read)?,
            glow_texture: self.texture(source.unknown_param.get("map_Ke"), textures, read)?,
            metal: share("Pm").unwrap_or(0.0),
            roughness: share("Pr").unwrap_or(1.0),
            ..Material::default()
        };
        let unlit = if material.glow_texture.is_some() { Vec3::ONE } else { Vec3::ZERO };
        material.glow = source.emissive.map_or(unlit, |glow| self.color(glow));
        if material.texture.is_none() {
            material.color =
                source.diffuse.map_or(Material::unpainted().color, |own| self.color(own).extend(1.0));
        }
        // Some programs write 0 for all that is opaque.
        material.color.w = source.dissolve.filter(|&opacity| opacity > 0.0).unwrap_or(1.0);
        if material.color.w < 1.0 || source.dissolve_texture.is_some() {
            material.alpha = Alpha::Blend;
        }
        Ok(material)
    }

    fn color(&self, numbers: [f32; 3]) -> Vec3 {
        if self.is_linear { numbers.into() } else { from_srgb(numbers) }
    }

    fn texture(
        &self,
        statement: Option<&String>,
        textures: &mut Textures,
        read: ReadSideFile,
    ) -> Result<Option<Texture>, MeshFault> {
        let Some(statement) = statement else { return Ok(None) };
        let map = Map::parse(statement);
        let texture = textures.side_file(&format!("{}{}", self.folder, map.file), read)?;
        let placed = Affine2::from_scale_angle_translation(map.scale, 0.0, map.offset);
        Ok(texture.map(|texture| Texture {
            transform: from_bottom_left() * placed,
            wrap: [map.wrap; 2],
            ..texture
        }))
    }
}

/// Decodes channels from 0 to 1.
pub fn from_srgb(channels: [f32; 3]) -> Vec3 {
    let [red, green, blue] = channels.map(|channel| (channel * 255.0 + 0.5) as u8);
    linear_color([red, green, blue, 255]).truncate()
}

/// What follows `map_Kd`: options, and then a name that may have spaces.
struct Map<'a> {
    file: &'a str,
    offset: Vec2,
    scale: Vec2,
    wrap: Wrap,
}

impl<'a> Map<'a> {
    fn parse(statement: &'a str) -> Self {
        let mut map = Self { file: statement, offset: Vec2::ZERO, scale: Vec2::ONE, wrap: Wrap::Repeat };
        while map.file.starts_with('-')
            && let Some(option) = map.take_word(|_| true)
        {
            match option {
                "-o" => map.offset = map.take_numbers(Vec2::ZERO),
                "-s" => map.scale = map.take_numbers(Vec2::ONE),
                "-t" | "-mm" => _ = map.take_numbers(Vec2::ZERO),
                _ => {
                    let value = map.take_word(|_| true);
                    if option == "-clamp" && value == Some("on") {
                        map.wrap = Wrap::Clamp;
                    }
                }
            }
        }
        map.file = map.file.trim_matches('"');
        map
    }

    /// The last word is never taken, as it is of the name.
    fn take_word(&mut self, is_wanted: impl Fn(&str) -> bool) -> Option<&'a str> {
        let (word, rest) = self.file.split_once([' ', '\t']).filter(|(word, _)| is_wanted(word))?;
        self.file = rest.trim_start();
        Some(word)
    }

    /// Takes up to three, and gives the first two.
    fn take_numbers(&mut self, defaults: Vec2) -> Vec2 {
        let mut numbers = defaults.extend(0.0);
        for axis in 0..3 {
            if let Some(Ok(number)) = self.take_word(|word| word.parse::<f32>().is_ok()).map(str::parse) {
                numbers[axis] = number;
            }
        }
        numbers.truncate()
    }
}
