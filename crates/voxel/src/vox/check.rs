//! Walks a file's chunks, refuses damage, and copies what is sound into a file that `dot_vox` reads whole.

use super::Error;
use super::cells::sound_voxels;
use super::chunk::{Chunk, Output, Site};
use crate::{Attributes, MAX_SIDE, Material, Model, RawChunk};

/// Voxel coordinates are bytes, but some exporters state a larger box to shift a model's middle.
const MAX_STATED_SIDE: u32 = 2048;

/// A checked file, with what `dot_vox` would lose.
#[derive(Default)]
pub(super) struct Checked {
    pub clean: Vec<u8>,
    /// They are not in `clean`: checking them is all the decoding that they need.
    pub models: Vec<Model>,
    /// The id and place of each node, in the file's order.
    pub nodes: Vec<(u32, Site)>,
    pub layer_ids: Vec<i32>,
    /// Materials from `MATT` chunks, which `MATL` replaced.
    pub old_materials: Vec<(u32, Material)>,
    pub other_chunks: Vec<RawChunk>,
    pub warnings: Vec<String>,
    size: Option<[u32; 3]>,
}

pub(super) fn check(bytes: &[u8]) -> Result<Checked, Error> {
    let version = version(bytes)?;
    let mut checked = Checked::default();
    if !matches!(version, 150 | 200) {
        checked.warnings.push(format!("format version {version} is unknown; it was read as version 200"));
    }
    let main = Chunk::at(bytes, 8)?;
    if &main.site.id != b"MAIN" {
        return Err(main.site.error("the first chunk must be MAIN"));
    }
    let (mut offset, mut end) = (main.children_offset(), main.end());
    // Some exporters get MAIN's length wrong. Whole chunks that follow it are taken as its own.
    while let Some(chunk) =
        Chunk::at(bytes, end).ok().filter(|next| next.site.id.iter().all(u8::is_ascii_alphanumeric))
    {
        end = chunk.end();
    }
    if end > main.end() {
        checked
            .warnings
            .push("the MAIN chunk states too short a length; the chunks after it were read too".to_owned());
    }
    let mut clean = Output::new(version);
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
            "this is a Git LFS pointer, not the model; run `git lfs install` and `git lfs pull` to get the real file",
        )),
        _ if bytes.starts_with(b"VOX ") => Err(Error::Foreign("the file is cut short inside its header")),
        _ if is_slab6(bytes) => Err(Error::Foreign(
            "this is a SLAB6 .vox file, a different format from MagicaVoxel's; convert it to MagicaVoxel .vox first",
        )),
        _ => Err(Error::Foreign("not a MagicaVoxel file: it does not start with \"VOX \"")),
    }
}

/// SLAB6 writes three sides, a byte for each cell, and 256 colours of three bytes.
fn is_slab6(bytes: &[u8]) -> bool {
    let sides = bytes.as_chunks::<4>().0.iter().take(3).map(|side| u128::from(u32::from_le_bytes(*side)));
    bytes.len() as u128 == 12 + sides.product::<u128>() + 768
}

impl Checked {
    fn add(&mut self, mut chunk: Chunk, clean: &mut Output) -> Result<(), Error> {
        let site = chunk.site;
        match &site.id {
            b"MAIN" => return Err(site.error("MAIN is nested inside another MAIN chunk")),
            b"TDCZ" => {
                return Err(site.error("this is one of Teardown's compressed models, which cannot be read; use the uncompressed original"));
            }
            b"SIZE" => self.size(chunk)?,
            b"XYZI" => self.voxels(chunk)?,
            b"RGBA" => self.colors(chunk, clean),
            b"nTRN" | b"nGRP" | b"nSHP" | b"LAYR" | b"MATL" => {
                let (id, attributes) = (chunk.u32()?, chunk.dict()?);
                match &site.id {
                    b"LAYR" => self.layer_ids.push(id as i32),
                    b"MATL" => {}
                    _ => self.nodes.push((id, site)),
                }
                clean.chunk(&site.id, |out| {
                    out.u32(id);
                    out.dict(&attributes);
                    copy_rest(chunk, out)
                })?;
            }
            _ => {
                if &site.id == b"MATT" {
                    self.old_materials.push(old_material(chunk)?);
                }
                let (content, children) = (chunk.content.to_vec(), chunk.children.to_vec());
                self.other_chunks.push(RawChunk { id: site.id, content, children });
                return Ok(());
            }
        }
        if chunk.children.is_empty() {
            Ok(())
        } else {
            Err(site.error("it holds other chunks, which it must not"))
        }
    }

    fn size(&mut self, mut chunk: Chunk) -> Result<(), Error> {
        let size @ [x, y, z] = [chunk.u32()?, chunk.u32()?, chunk.u32()?];
        if size.iter().any(|&side| side > MAX_STATED_SIDE) {
            return Err(chunk.site.error(format!(
                "the model is {x}×{y}×{z}, but a model holds at most {MAX_SIDE} cells a side"
            )));
        }
        self.size = Some(size);
        Ok(())
    }

    fn voxels(&mut self, mut chunk: Chunk) -> Result<(), Error> {
        let size = self.size.ok_or_else(|| chunk.site.error("no SIZE chunk comes before it"))?;
        let count = chunk.count(4, "voxels")?;
        let (voxels, [outside, colorless]) = sound_voxels(bytemuck::cast_slice(chunk.take(count * 4)?), size);
        for (count, why) in
            [(outside, "outside the model's stated size"), (colorless, "with colour 0, which means empty")]
        {
            if count > 0 {
                let voxels = if count == 1 { "voxel" } else { "voxels" };
                self.warnings.push(format!("model {}: left out {count} {voxels} {why}", self.models.len()));
            }
        }
        self.models.push(Model { size, voxels });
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
        let color = |index: usize| {
            given.get(index).copied().unwrap_or_else(|| dot_vox::DEFAULT_PALETTE[index].into())
        };
        clean.chunk(b"RGBA", |out| (0..256).for_each(|index| out.bytes(&color(index))));
    }
}

/// Copies what follows the id and attributes of a node, layer or material.
fn copy_rest(mut chunk: Chunk, out: &mut Output) -> Result<(), Error> {
    let (fixed, item_bytes, item_has_dict, items) = match &chunk.site.id {
        b"nTRN" => (12, 0, true, "frames"),
        b"nGRP" => (0, 4, false, "children"),
        b"nSHP" => (0, 4, true, "models"),
        // A layer ends with a reserved number, which some exporters leave out.
        _ => {
            out.u32(u32::MAX);
            return Ok(());
        }
    };
    out.bytes(chunk.take(fixed)?);
    let count = chunk.count(4, items)?;
    out.u32(count as u32);
    for _ in 0..count {
        out.bytes(chunk.take(item_bytes)?);
        if item_has_dict {
            out.dict(&chunk.dict()?);
        }
    }
    Ok(())
}

fn old_material(mut chunk: Chunk) -> Result<(u32, Material), Error> {
    const HAS_PLASTIC: u32 = 1;
    const HAS_ROUGHNESS: u32 = 2;
    let (id, kind, weight) = (chunk.u32()?, chunk.u32()?, f32::from_bits(chunk.u32()?));
    let kind = ["_diffuse", "_metal", "_glass", "_emit"].get(kind as usize).unwrap_or(&"_diffuse");
    let mut attributes =
        Attributes::from([("_type".into(), kind.to_string()), ("_weight".into(), weight.to_string())]);
    let present = chunk.u32().unwrap_or(0);
    let values = chunk.content.as_chunks::<4>().0;
    if let Some(&value) =
        values.get((present & HAS_PLASTIC) as usize).filter(|_| present & HAS_ROUGHNESS != 0)
    {
        attributes.insert("_rough".into(), f32::from_le_bytes(value).to_string());
    }
    Ok((id, Material(attributes)))
}
