//! Walks a file's chunks, refuses damage, and copies what is valid into a file that `dot_vox` reads whole.

use std::iter::successors;

use super::chunk::{Chunk, Location, MAIN_OFFSET, Output};
use super::error::Error;
use super::limits::MAX_STATED_SIDE;
use super::teardown;
use super::voxels::valid_voxels;
use crate::{Attributes, MAX_SIDE, Material, Model, RawChunk};

/// A checked file, with what `dot_vox` would lose.
#[derive(Default)]
pub(super) struct Checked {
    pub clean: Vec<u8>,
    /// They are not in `clean`: checking them is all the decoding that they need.
    pub models: Vec<Model>,
    /// The `XYZI` chunk of each model.
    pub model_locations: Vec<Location>,
    /// The id and place of each node, in the file's order.
    pub nodes: Vec<(u32, Location)>,
    pub layer_ids: Vec<i32>,
    /// Materials from `MATT` chunks, which `MATL` replaced.
    pub old_materials: Vec<(u32, Material)>,
    /// They are not in `clean` either.
    pub materials: Vec<(u32, Material)>,
    pub other_chunks: Vec<RawChunk>,
    pub warnings: Vec<String>,
    /// What the latest `SIZE` chunk states.
    size: Option<[u32; 3]>,
}

pub(super) fn check(bytes: &[u8]) -> Result<Checked, Error> {
    let version = version(bytes)?;
    let mut checked = Checked::default();
    if !matches!(version, 150 | 200) {
        checked.warnings.push(format!("format version {version} is unknown; it was read as version 200"));
    }
    let main = Chunk::at(bytes, MAIN_OFFSET)?;
    if &main.location.id != b"MAIN" {
        return Err(main.location.error("the first chunk must be MAIN"));
    }
    let mut end = main.end();
    // Some exporters get MAIN's length wrong. Whole chunks that follow it are taken as its own.
    while let Ok(next) = Chunk::at(bytes, end)
        && next.location.id.iter().all(u8::is_ascii_alphanumeric)
    {
        end = next.end();
    }
    if end > main.end() {
        let warning = "the MAIN chunk states too short a length; the chunks after it were read too";
        checked.warnings.push(warning.to_owned());
    }
    let chunk_at = |offset: usize| Chunk::at(bytes, offset).ok().filter(|_| offset < end);
    teardown::check_totals(successors(chunk_at(main.children_offset()), |chunk| chunk_at(chunk.end())))?;
    let mut clean = Output::new(version);
    let mut offset = main.children_offset();
    while offset < end {
        let chunk = Chunk::at(bytes, offset)?;
        offset = chunk.end();
        checked.add(chunk, &mut clean)?;
    }
    if offset < bytes.len() {
        checked.warnings.push(format!("{} bytes after the last chunk were ignored", bytes.len() - offset));
    }
    checked.clean = clean.finish();
    Ok(checked)
}

fn version(bytes: &[u8]) -> Result<u32, Error> {
    match bytes {
        [b'V', b'O', b'X', b' ', a, b, c, d, ..] => Ok(u32::from_le_bytes([*a, *b, *c, *d])),
        [] => Err(Error::Foreign("the file is empty")),
        _ if bytes.starts_with(b"version https://git-lfs") => Err(Error::Foreign(
            "this is a Git LFS pointer, not the model; \
             run `git lfs install` and `git lfs pull` to get the real file",
        )),
        _ if bytes.starts_with(b"VOX ") => Err(Error::Foreign("the file is cut short inside its header")),
        _ => Err(Error::Foreign("not a MagicaVoxel file: it does not start with \"VOX \"")),
    }
}

impl Checked {
    fn add(&mut self, mut chunk: Chunk, clean: &mut Output) -> Result<(), Error> {
        let location = chunk.location;
        match &location.id {
            b"MAIN" => return Err(location.error("MAIN is nested inside another MAIN chunk")),
            b"SIZE" => self.size(chunk)?,
            b"XYZI" | teardown::ID => self.voxels(chunk)?,
            b"RGBA" => self.colors(chunk, clean),
            b"MATL" => self.materials.push((chunk.u32()?, Material(chunk.dict()?))),
            b"nTRN" | b"nGRP" | b"nSHP" | b"LAYR" => {
                let id = chunk.u32()?;
                let attributes = chunk.dict()?;
                match &location.id {
                    b"LAYR" => self.layer_ids.push(id as i32),
                    _ => self.nodes.push((id, location)),
                }
                clean.chunk(&location.id, |out| {
                    out.u32(id);
                    out.dict(&attributes);
                    copy_rest(chunk, out)
                })?;
            }
            _ => {
                if &location.id == b"MATT" {
                    self.old_materials.push(old_material(chunk)?);
                }
                self.other_chunks.push(RawChunk {
                    id: location.id,
                    content: chunk.content.to_vec(),
                    children: chunk.children.to_vec(),
                });
                return Ok(());
            }
        }
        if chunk.children.is_empty() {
            Ok(())
        } else {
            Err(location.error("it holds other chunks, which it must not"))
        }
    }

    fn size(&mut self, mut chunk: Chunk) -> Result<(), Error> {
        let size @ [x, y, z] = [chunk.u32()?, chunk.u32()?, chunk.u32()?];
        if size.iter().any(|&side| side > MAX_STATED_SIDE) {
            return Err(chunk.location.error(format!(
                "the model is {x}×{y}×{z}, but a model holds at most {MAX_SIDE} cells a side"
            )));
        }
        self.size = Some(size);
        Ok(())
    }

    fn voxels(&mut self, mut chunk: Chunk) -> Result<(), Error> {
        let size = self.size.ok_or_else(|| chunk.location.error("no SIZE chunk comes before it"))?;
        let (voxels, left_out) = if &chunk.location.id == teardown::ID {
            valid_voxels(&Vec::from_iter(teardown::unpack(chunk)?.voxels()), size)
        } else {
            let count = chunk.count(4, "voxels")?;
            valid_voxels(bytemuck::cast_slice(chunk.take(count * 4)?), size)
        };
        let reasons = [
            (left_out.outside, "outside the model's stated size"),
            (left_out.colorless, "with colour 0, which means empty"),
        ];
        for (count, why) in reasons {
            if count > 0 {
                let voxels = if count == 1 { "voxel" } else { "voxels" };
                self.warnings.push(format!("model {}: left out {count} {voxels} {why}", self.models.len()));
            }
        }
        self.models.push(Model { size, voxels });
        self.model_locations.push(chunk.location);
        Ok(())
    }

    fn colors(&mut self, chunk: Chunk, clean: &mut Output) {
        let given = chunk.content.as_chunks::<4>().0;
        if given.len() < 255 {
            self.warnings.push(format!(
                "the palette has {} colours, not 256; the rest are the default ones",
                given.len()
            ));
        }
        clean.chunk(b"RGBA", |out| {
            for index in 0..256 {
                let default = dot_vox::DEFAULT_PALETTE[index].into();
                out.bytes(given.get(index).unwrap_or(&default));
            }
        });
    }
}

/// Copies what follows the id and attributes of a node or layer.
fn copy_rest(mut chunk: Chunk, out: &mut Output) -> Result<(), Error> {
    match &chunk.location.id {
        b"nTRN" => {
            // The child, a reserved number and the layer.
            out.bytes(chunk.take(12)?);
            for _ in 0..copy_count(&mut chunk, out, "frames")? {
                out.dict(&chunk.dict()?);
            }
        }
        b"nGRP" => {
            for _ in 0..copy_count(&mut chunk, out, "children")? {
                out.u32(chunk.u32()?);
            }
        }
        b"nSHP" => {
            for _ in 0..copy_count(&mut chunk, out, "models")? {
                out.u32(chunk.u32()?);
                out.dict(&chunk.dict()?);
            }
        }
        // A layer ends with a reserved number, which some exporters leave out.
        _ => out.u32(u32::MAX),
    }
    Ok(())
}

fn copy_count(chunk: &mut Chunk, out: &mut Output, things: &str) -> Result<usize, Error> {
    let count = chunk.count(4, things)?;
    out.u32(count as u32);
    Ok(count)
}

fn old_material(mut chunk: Chunk) -> Result<(u32, Material), Error> {
    const HAS_PLASTIC: u32 = 1;
    const HAS_ROUGHNESS: u32 = 2;
    let id = chunk.u32()?;
    let kind = chunk.u32()?;
    let weight = f32::from_bits(chunk.u32()?);
    let kind = ["_diffuse", "_metal", "_glass", "_emit"].get(kind as usize).unwrap_or(&"_diffuse");
    let mut attributes =
        Attributes::from([("_type".into(), kind.to_string()), ("_weight".into(), weight.to_string())]);
    let present = chunk.u32().unwrap_or(0);
    let values = chunk.content.as_chunks::<4>().0;
    // Only the values that are present are stored, and plastic comes before roughness.
    let roughness = values.get(usize::from(present & HAS_PLASTIC != 0));
    if present & HAS_ROUGHNESS != 0
        && let Some(&value) = roughness
    {
        attributes.insert("_rough".into(), f32::from_le_bytes(value).to_string());
    }
    Ok((id, Material(attributes)))
}
