//! Reads the chunks of an Aseprite file, and checks every size that they state against the limits.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::blend::BlendMode;
use super::document::{
    Cel, CelImage, ColorMode, Data, Document, Layer, MAX_PIXELS, Rectangle, SliceKey, StoredFrame,
    StoredSlice, Tag, TileLayout, Tileset,
};
use super::fields::Fields;
use super::palette::PaletteChange;
use crate::formats::decoded::MAX_SIDE;
use crate::formats::error::AsepriteFault;

pub const FILE_MAGIC: u16 = 0xa5e0;
const FRAME_MAGIC: u16 = 0xf1fa;
const HEADER_SIZE: usize = 128;
/// The most frames times layers.
const MAX_CELS: usize = 1 << 20;
/// The most groups within each other, where each is flattened on a canvas of its own.
const MAX_DEPTH: usize = 256;

const OLD_PALETTE_CHUNK: u16 = 0x0004;
const SIX_BIT_PALETTE_CHUNK: u16 = 0x0011;
const LAYER_CHUNK: u16 = 0x2004;
const CEL_CHUNK: u16 = 0x2005;
const TAGS_CHUNK: u16 = 0x2018;
const PALETTE_CHUNK: u16 = 0x2019;
const SLICE_CHUNK: u16 = 0x2022;
const TILESET_CHUNK: u16 = 0x2023;

struct Parser<'a> {
    document: Document<'a>,
    frame_count: usize,
    /// The milliseconds of a frame that states none.
    speed: u16,
    has_layer_opacity: bool,
    has_new_palette: bool,
    /// In all cels and tilesets so far.
    pixels: u64,
    /// The latest layer at each depth, down to that of the latest of all.
    lineage: Vec<usize>,
}

pub fn parse(bytes: &[u8]) -> Result<Document<'_>, AsepriteFault> {
    let mut parser = Parser::new(bytes)?;
    let mut file = Fields(bytes);
    file.skip(HEADER_SIZE)?;
    for _ in 0..parser.frame_count {
        parser.frame(&mut file)?;
    }
    Ok(parser.document)
}

impl<'a> Parser<'a> {
    fn new(bytes: &[u8]) -> Result<Self, AsepriteFault> {
        const LAYER_OPACITY_IS_VALID: u32 = 1;
        const COMPOSE_GROUPS: u32 = 2;
        let mut header = Fields(bytes);
        let _file_size = header.dword()?;
        if header.word()? != FILE_MAGIC {
            return Err(AsepriteFault::Foreign);
        }
        let frames = header.word()?;
        let width = header.word()?;
        let height = header.word()?;
        let pixels = u64::from(frames) * u64::from(width) * u64::from(height);
        if !(1..=MAX_PIXELS).contains(&pixels) || u32::from(width.max(height)) > MAX_SIDE {
            return Err(AsepriteFault::Canvas { frames, width, height });
        }
        let depth = header.word()?;
        let flags = header.dword()?;
        let speed = header.word()?;
        header.skip(8)?;
        let transparent = header.byte()?;
        header.skip(3)?;
        let palette_size = match header.word()? {
            0 => 256,
            size => size.into(),
        };
        // The pixel ratio that follows is how the editor shows pixels. It changes none of them.
        let color_mode = match depth {
            32 => ColorMode::Rgba,
            16 => ColorMode::Grey,
            8 => ColorMode::Indexed { transparent },
            value => return Err(AsepriteFault::Unknown { field: "colour depth", value }),
        };
        let document = Document {
            size: [width.into(), height.into()],
            color_mode,
            palette_size,
            composes_groups: flags & COMPOSE_GROUPS != 0,
            layers: Vec::new(),
            frames: Vec::new(),
            tilesets: BTreeMap::new(),
            tags: Vec::new(),
            slices: Vec::new(),
        };
        Ok(Self {
            document,
            frame_count: frames.into(),
            speed,
            has_layer_opacity: flags & LAYER_OPACITY_IS_VALID != 0,
            has_new_palette: false,
            pixels: 0,
            lineage: Vec::new(),
        })
    }

    fn frame(&mut self, file: &mut Fields<'a>) -> Result<(), AsepriteFault> {
        let start = file.0;
        let length = file.dword()? as usize;
        if file.word()? != FRAME_MAGIC {
            return Err(AsepriteFault::CutShort);
        }
        let short_count = file.word()?;
        let milliseconds = match file.word()? {
            0 => self.speed,
            milliseconds => milliseconds,
        };
        file.skip(2)?;
        let chunk_count = match file.dword()? {
            0 => short_count.into(),
            count => count,
        };
        let mut frame = StoredFrame { milliseconds, cels: BTreeMap::new(), palette_changes: Vec::new() };
        for _ in 0..chunk_count {
            let length = (file.dword()? as usize).checked_sub(4).ok_or(AsepriteFault::CutShort)?;
            self.chunk(Fields(file.bytes(length)?), &mut frame)?;
        }
        self.document.frames.push(frame);
        // A frame may be longer than its chunks.
        if let Some(rest) = start.get(length..)
            && rest.len() < file.0.len()
        {
            file.0 = rest;
        }
        Ok(())
    }

    fn chunk(&mut self, mut chunk: Fields<'a>, frame: &mut StoredFrame<'a>) -> Result<(), AsepriteFault> {
        match chunk.word()? {
            OLD_PALETTE_CHUNK | SIX_BIT_PALETTE_CHUNK if self.has_new_palette => {}
            OLD_PALETTE_CHUNK => frame.palette_changes.push(PaletteChange::parse_old(chunk, 8)?),
            SIX_BIT_PALETTE_CHUNK => frame.palette_changes.push(PaletteChange::parse_old(chunk, 6)?),
            PALETTE_CHUNK => {
                self.has_new_palette = true;
                frame.palette_changes.push(PaletteChange::parse(chunk)?);
            }
            LAYER_CHUNK => self.layer(chunk)?,
            CEL_CHUNK => self.cel(chunk, frame)?,
            TILESET_CHUNK => self.tileset(chunk)?,
            TAGS_CHUNK => self.document.tags.extend(tags(chunk)?),
            SLICE_CHUNK => self.document.slices.push(slice(chunk)?),
            _ => {}
        }
        Ok(())
    }

    fn layer(&mut self, mut chunk: Fields) -> Result<(), AsepriteFault> {
        const VISIBLE: u16 = 1;
        const BACKGROUND: u16 = 8;
        const REFERENCE: u16 = 64;
        const TILEMAP: u16 = 2;
        let flags = chunk.word()?;
        let kind = chunk.word()?;
        let depth = usize::from(chunk.word()?).min(self.lineage.len());
        chunk.skip(4)?;
        let value = chunk.word()?;
        let mut blend_mode =
            BlendMode::from_number(value).ok_or(AsepriteFault::Unknown { field: "blend mode", value })?;
        let mut opacity = chunk.byte()?;
        chunk.skip(3)?;
        let _name = chunk.string()?;
        let tileset = if kind == TILEMAP { Some(chunk.dword()?) } else { None };

        let is_background = flags & BACKGROUND != 0;
        if is_background || !self.has_layer_opacity {
            opacity = 255;
        }
        if is_background || self.document.color_mode == ColorMode::Grey && blend_mode.needs_color() {
            blend_mode = BlendMode::Normal;
        }
        if self.document.composes_groups {
            self.check_depth(depth)?;
        }
        let layers = &mut self.document.layers;
        let place_in_group = self.lineage.get(depth).map_or(0, |&behind| layers[behind].place_in_group + 1);
        self.lineage.truncate(depth);
        let parent = self.lineage.last().copied();
        let is_drawn = flags & VISIBLE != 0
            && flags & REFERENCE == 0
            && parent.is_none_or(|parent| layers[parent].is_drawn);
        self.lineage.push(layers.len());
        layers.push(Layer { parent, place_in_group, is_drawn, is_background, blend_mode, opacity, tileset });
        Ok(())
    }

    fn check_depth(&self, depth: usize) -> Result<(), AsepriteFault> {
        let [width, height] = self.document.size;
        let limit = MAX_DEPTH.min(MAX_PIXELS as usize / (width * height));
        if depth > limit { Err(AsepriteFault::TooDeep { limit }) } else { Ok(()) }
    }

    fn cel(&mut self, mut chunk: Fields<'a>, frame: &mut StoredFrame<'a>) -> Result<(), AsepriteFault> {
        const RAW: u16 = 0;
        const LINKED: u16 = 1;
        const COMPRESSED: u16 = 2;
        const TILEMAP: u16 = 3;
        let layer = usize::from(chunk.word()?);
        if (layer + 1) * self.frame_count > MAX_CELS {
            return Err(AsepriteFault::TooManyCels { limit: MAX_CELS });
        }
        let corner = [chunk.short()?.into(), chunk.short()?.into()];
        let opacity = chunk.byte()?;
        let kind = chunk.word()?;
        let z_index = chunk.short()?;
        chunk.skip(5)?;
        let image = match kind {
            LINKED => {
                let earlier = self.document.frames.get(usize::from(chunk.word()?));
                let original = earlier.and_then(|earlier| earlier.cels.get(&layer));
                original.ok_or(AsepriteFault::StrayCel)?.image.clone()
            }
            RAW | COMPRESSED => {
                let size = chunk.size()?;
                let length = self.count_pixels(size, 1)? * self.document.color_mode.bytes_a_pixel();
                let data =
                    if kind == RAW { Data::Raw(chunk.bytes(length)?) } else { Data::zlib(chunk.0, length) };
                Rc::new(CelImage { size, data, tile_layout: None })
            }
            TILEMAP => {
                let size = chunk.size()?;
                let layout = tile_layout(&mut chunk)?;
                let length = self.count_pixels(size, 1)? * layout.bytes;
                Rc::new(CelImage { size, data: Data::zlib(chunk.0, length), tile_layout: Some(layout) })
            }
            value => return Err(AsepriteFault::Unknown { field: "type of cel", value }),
        };
        frame.cels.insert(layer, Cel { corner, opacity, z_index, image });
        Ok(())
    }

    fn tileset(&mut self, mut chunk: Fields<'a>) -> Result<(), AsepriteFault> {
        const HAS_LINK: u32 = 1;
        const HAS_TILES: u32 = 2;
        const ZERO_IS_EMPTY: u32 = 4;
        let id = chunk.dword()?;
        let flags = chunk.dword()?;
        let count = chunk.dword()?;
        let tile_size = chunk.size()?;
        // The base index among these only numbers the tiles on the screen.
        chunk.skip(16)?;
        let _name = chunk.string()?;
        if flags & HAS_LINK != 0 {
            chunk.skip(8)?;
        }
        if flags & HAS_TILES != 0 {
            let _compressed_length = chunk.dword()?;
            let length = self.count_pixels(tile_size, count)? * self.document.color_mode.bytes_a_pixel();
            let empty = if flags & ZERO_IS_EMPTY != 0 { 0 } else { u32::MAX };
            let tileset =
                Tileset { count: count as usize, tile_size, empty, data: Data::zlib(chunk.0, length) };
            self.document.tilesets.insert(id, tileset);
        }
        Ok(())
    }

    /// The pixels in `count` pictures of a size, if the file is still within its limit with them.
    fn count_pixels(&mut self, [width, height]: [usize; 2], count: u32) -> Result<usize, AsepriteFault> {
        let pixels = width as u64 * height as u64 * u64::from(count);
        self.pixels = self.pixels.saturating_add(pixels);
        if self.pixels > MAX_PIXELS {
            return Err(AsepriteFault::TooManyPixels { holder: "layers", limit: MAX_PIXELS });
        }
        Ok(pixels as usize)
    }
}

fn tile_layout(chunk: &mut Fields) -> Result<TileLayout, AsepriteFault> {
    let bytes = match chunk.word()? {
        bits @ (8 | 16 | 32) => usize::from(bits / 8),
        value => return Err(AsepriteFault::Unknown { field: "number of bits a tile", value }),
    };
    let layout = TileLayout {
        bytes,
        id_mask: chunk.dword()?,
        x_flip: chunk.dword()?,
        y_flip: chunk.dword()?,
        diagonal_flip: chunk.dword()?,
    };
    chunk.skip(10)?;
    Ok(layout)
}

fn tags(mut chunk: Fields) -> Result<Vec<Tag>, AsepriteFault> {
    const REVERSE: u8 = 1;
    const PING_PONG: u8 = 2;
    const PING_PONG_REVERSE: u8 = 3;
    let count = chunk.word()?;
    chunk.skip(8)?;
    let mut tags = Vec::new();
    for _ in 0..count {
        let first = chunk.word()?;
        let last = chunk.word()?;
        let direction = chunk.byte()?;
        let repeat = chunk.word()?;
        chunk.skip(10)?;
        tags.push(Tag {
            name: chunk.string()?,
            first,
            last,
            starts_at_the_end: matches!(direction, REVERSE | PING_PONG_REVERSE),
            is_ping_pong: matches!(direction, PING_PONG | PING_PONG_REVERSE),
            repeat,
        });
    }
    Ok(tags)
}

fn slice(mut chunk: Fields) -> Result<StoredSlice, AsepriteFault> {
    const IS_NINE_SLICE: u32 = 1;
    const HAS_PIVOT: u32 = 2;
    let count = chunk.dword()?;
    let flags = chunk.dword()?;
    chunk.skip(4)?;
    let name = chunk.string()?;
    let mut keys = Vec::new();
    for _ in 0..count {
        keys.push(SliceKey {
            frame: chunk.dword()?,
            bounds: rectangle(&mut chunk)?,
            middle: if flags & IS_NINE_SLICE != 0 { Some(rectangle(&mut chunk)?) } else { None },
            pivot: if flags & HAS_PIVOT != 0 { Some([chunk.long()?, chunk.long()?]) } else { None },
        });
    }
    keys.sort_by_key(|key| key.frame);
    Ok(StoredSlice { name, keys })
}

fn rectangle(chunk: &mut Fields) -> Result<Rectangle, AsepriteFault> {
    Ok(Rectangle { corner: [chunk.long()?, chunk.long()?], size: [chunk.dword()?, chunk.dword()?] })
}
