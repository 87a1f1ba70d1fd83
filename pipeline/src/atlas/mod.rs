//! The atlas of a pack: the pictures of its sprites and fonts, laid out on pages.

mod animations;
mod layout;
mod packing;

use std::cmp::Reverse;
use std::ops::Range;

use animations::Animation;
use layout::Layout;
pub use layout::{Packing, PagePlan, Pixels};
pub use packing::place_boxes;
use serde::{Deserialize, Serialize};
use voxcade_pack::{Blob, Font, Kind, Sprite, SpriteFrame};

use crate::manifest::PackSettings;
use crate::names::kind_number;
use crate::trimmed::{Identity, Waiting, page_bytes};

/// The most bytes in one entry of a pack, and in all of them.
const MAX_PAGE_BYTES: u64 = 1 << 30;
const MAX_BYTES: u64 = 1 << 31;
/// An error names no more members than this.
const MAX_NAMED: usize = 8;

/// A sprite or a font without its pixels, which is all that laying it out takes.
#[derive(Serialize, Deserialize)]
pub struct Sketch {
    #[serde(with = "kind_number")]
    kind: Kind,
    /// As its importer left it.
    entry: String,
    pub frames: Vec<SketchedFrame>,
}

#[derive(Serialize, Deserialize)]
pub struct SketchedFrame {
    /// Its index among the `Page` items of its file.
    pub item: usize,
    pub picture: Identity,
}

impl Sketch {
    /// `pictures` are the `Page` items of its file, in order.
    pub fn new(kind: Kind, entry: &Blob, pictures: &[&Blob]) -> Self {
        let mut sketch =
            Self { kind, entry: String::from_utf8_lossy(entry.bytes()).into_owned(), frames: Vec::new() };
        for frame in Framed::decode(&sketch).frames() {
            let item = frame.page as usize;
            sketch.frames.push(SketchedFrame { item, picture: Waiting::decode(pictures[item]).identity() });
        }
        sketch
    }
}

/// A sprite or a font, as its importer left it.
#[cfg(feature = "export")]
pub struct Member<'a> {
    pub kind: Kind,
    pub name: &'a str,
    pub entry: &'a Blob,
    /// The `Page` items of its file, in order.
    pub pictures: Vec<&'a Blob>,
}

/// Why there is no atlas.
#[derive(Debug, thiserror::Error)]
#[error("{cause}")]
pub struct AtlasError {
    /// The index of the member that is most at fault.
    pub member: usize,
    cause: Cause,
}

#[derive(Debug, thiserror::Error)]
enum Cause {
    #[error(
        "a picture of {}×{}, with its extruded edge, does not fit the `pageSize` of the pack `{pack}`",
        size[0], size[1]
    )]
    Picture { size: [u32; 2], pack: String },
    #[error(
        "the atlas page for {names} in the pack `{pack}` would be {}×{}, past the limit of 1 GiB; \
         make the pictures or `pageSize` smaller, or do without `powerOfTwo`",
        size[0], size[1]
    )]
    Page { size: [u32; 2], names: String, pack: String },
    #[error(
        "the atlas for {names} would take {bytes} bytes, past the limit of 2 GiB for the pack `{pack}`; \
         split it into several packs"
    )]
    Total { bytes: u64, names: String, pack: String },
}

/// A member's entry.
pub enum Framed {
    Sprite(Sprite),
    Font(Font),
}

impl Framed {
    fn decode(sketch: &Sketch) -> Self {
        let framed = match sketch.kind {
            Kind::Font => serde_json::from_str(&sketch.entry).map(Self::Font),
            _ => serde_json::from_str(&sketch.entry).map(Self::Sprite),
        };
        framed.expect("an importer wrote this")
    }

    pub fn encode(&self) -> Blob {
        match self {
            Self::Sprite(sprite) => sprite.encode(),
            Self::Font(font) => font.encode(),
        }
    }

    pub fn frames(&mut self) -> Vec<&mut SpriteFrame> {
        match self {
            Self::Sprite(sprite) => sprite.frames.iter_mut().collect(),
            Self::Font(font) => font.glyphs.values_mut().map(|glyph| &mut glyph.frame).collect(),
        }
    }

    /// `frames` are its own among all those of the atlas.
    fn animation(&self, frames: Range<usize>) -> Option<Animation> {
        let Self::Sprite(sprite) = self else { return None };
        if frames.len() < 2 {
            return None;
        }
        let mut clips = Vec::new();
        for clip in &sprite.clips {
            clips.push(clip.frames.iter().map(|&frame| frames.start + frame as usize).collect());
        }
        Some(Animation { frames: frames.collect(), clips })
    }
}

/// A finished atlas.
#[cfg(feature = "export")]
pub struct Atlas {
    pub pages: Vec<Blob>,
    /// The members' entries, with their places on the pages.
    pub entries: Vec<Blob>,
}

#[cfg(feature = "export")]
impl Atlas {
    pub fn new(members: &[Member], pack: &PackSettings) -> Result<Self, Vec<AtlasError>> {
        let sketches: Vec<_> =
            members.iter().map(|one| Sketch::new(one.kind, one.entry, &one.pictures)).collect();
        let mut named = Vec::new();
        let mut pictures = foldhash::HashMap::default();
        for (member, sketch) in members.iter().zip(&sketches) {
            named.push((member.name, sketch));
            pictures.extend(sketch.frames.iter().map(|frame| (frame.picture, member.pictures[frame.item])));
        }
        let Arrangement { pages, entries, .. } = Arrangement::new(&named, pack, None)?;
        let draw = |page: &PagePlan| page.draw(|picture| Pixels::of(Waiting::decode(pictures[picture])));
        Ok(Self { pages: pages.iter().map(draw).collect(), entries })
    }
}

/// An atlas whose pages are within the limits, and are yet to be drawn.
pub struct Arrangement {
    pub pages: Vec<PagePlan>,
    /// The members' entries, with their places on the pages.
    pub entries: Vec<Blob>,
    pub packing: Packing,
}

impl Arrangement {
    /// Takes each member after its name.
    pub fn new(
        members: &[(&str, &Sketch)],
        pack: &PackSettings,
        last: Option<&Packing>,
    ) -> Result<Self, Vec<AtlasError>> {
        let mut all: Vec<Framed> = members.iter().map(|(_, sketch)| Framed::decode(sketch)).collect();
        let mut frames = Frames { members, pictures: Vec::new(), owners: Vec::new() };
        let mut animations = Vec::new();
        let mut errors = Vec::new();
        for (member, (framed, (_, sketch))) in all.iter().zip(members).enumerate() {
            let first = frames.pictures.len();
            for frame in &sketch.frames {
                frames.pictures.push(frame.picture);
                frames.owners.push(member);
            }
            animations.extend(framed.animation(first..frames.pictures.len()));
            let mut sizes = frames.pictures[first..].iter().map(|picture| picture.size);
            if let Some(size) = sizes.find(|&size| !layout::fits(size, &pack.atlas)) {
                errors
                    .push(AtlasError { member, cause: Cause::Picture { size, pack: pack.name.to_string() } });
            }
        }
        if !errors.is_empty() {
            return Err(errors);
        }
        let mut layout = layout::lay_out(&frames.pictures, &animations, &pack.atlas, last);
        if frames.check_limits(&layout, pack).is_err() {
            // Animations on pages of their own take more room than parted ones.
            layout = layout::lay_out(&frames.pictures, &[], &pack.atlas, last);
            frames.check_limits(&layout, pack).map_err(|error| vec![error])?;
        }
        let placed = all.iter_mut().flat_map(Framed::frames).zip(&layout.places);
        for (frame, (page, corner)) in placed {
            frame.page = *page;
            frame.rect[..2].copy_from_slice(corner);
        }
        Ok(Self {
            pages: layout.pages,
            entries: all.iter().map(Framed::encode).collect(),
            packing: layout.packing,
        })
    }
}

/// The frames of all members, in order.
struct Frames<'a> {
    members: &'a [(&'a str, &'a Sketch)],
    pictures: Vec<Identity>,
    /// The index of each frame's member.
    owners: Vec<usize>,
}

impl Frames<'_> {
    fn check_limits(&self, layout: &Layout, pack: &PackSettings) -> Result<(), AtlasError> {
        let pack = pack.name.to_string();
        if let Some(number) = layout.pages.iter().position(|page| page.bytes() > MAX_PAGE_BYTES) {
            let (member, names) = self.largest(|frame| layout.places[frame].0 as usize == number);
            return Err(AtlasError {
                member,
                cause: Cause::Page { size: layout.pages[number].size, names, pack },
            });
        }
        let bytes = layout.pages.iter().map(|page| page.bytes()).sum();
        if bytes > MAX_BYTES {
            let (member, names) = self.largest(|_| true);
            return Err(AtlasError { member, cause: Cause::Total { bytes, names, pack } });
        }
        Ok(())
    }

    /// The member with the most pixels in the frames that count, and the names of the few with the most.
    fn largest(&self, counts: impl Fn(usize) -> bool) -> (usize, String) {
        let mut bytes = vec![0; self.members.len()];
        for frame in (0..self.pictures.len()).filter(|&frame| counts(frame)) {
            bytes[self.owners[frame]] += page_bytes(self.pictures[frame].size);
        }
        let mut order: Vec<usize> = (0..bytes.len()).filter(|&member| bytes[member] > 0).collect();
        order.sort_by_key(|&member| Reverse(bytes[member]));
        let named = order.iter().take(MAX_NAMED).map(|&member| format!("`{}`", self.members[member].0));
        let mut names = named.collect::<Vec<_>>().join(", ");
        if order.len() > MAX_NAMED {
            names += &format!(" and {} more", order.len() - MAX_NAMED);
        }
        (order[0], names)
    }
}
