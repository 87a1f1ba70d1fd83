//! The atlas of a pack: the pictures of its sprites and fonts, laid out on pages.

mod animations;
mod layout;
mod packing;

use std::cmp::Reverse;
use std::ops::Range;

use animations::Animation;
use layout::Layout;
pub use packing::place_boxes;
use voxcade_pack::{Blob, Font, Kind, Sprite, SpriteFrame};

use crate::imported::Item;
use crate::manifest::PackSettings;
use crate::trimmed::Waiting;

/// The most bytes in one entry of a pack, and in all of them.
const MAX_PAGE_BYTES: u64 = 1 << 30;
const MAX_BYTES: u64 = 1 << 31;
/// An error names no more members than this.
const MAX_NAMED: usize = 8;

/// A sprite or a font, as its importer left it.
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
    fn decode(member: &Member) -> Self {
        let bytes = member.entry.bytes();
        let framed = match member.kind {
            Kind::Font => serde_json::from_slice(bytes).map(Self::Font),
            _ => serde_json::from_slice(bytes).map(Self::Sprite),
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
pub struct Atlas {
    pub pages: Vec<Blob>,
    /// The members' entries, with their places on the pages.
    pub entries: Vec<Blob>,
}

/// The entries of the atlas's pages, and of the members with their places on them.
pub fn build(members: &[Member], pack: &PackSettings) -> Result<Vec<Item>, Vec<AtlasError>> {
    let atlas = Atlas::new(members, pack)?;
    let mut items = Vec::new();
    for (number, page) in atlas.pages.into_iter().enumerate() {
        items.push(Item::new(Kind::Page, number.to_string(), page));
    }
    for (member, entry) in members.iter().zip(atlas.entries) {
        items.push(Item::new(member.kind, member.name, entry));
    }
    Ok(items)
}

impl Atlas {
    /// Checks the size of every page before it draws any.
    pub fn new(members: &[Member], pack: &PackSettings) -> Result<Self, Vec<AtlasError>> {
        let mut all: Vec<Framed> = members.iter().map(Framed::decode).collect();
        let mut frames = Frames { members, pictures: Vec::new(), owners: Vec::new() };
        let mut animations = Vec::new();
        let mut errors = Vec::new();
        for (member, framed) in all.iter_mut().enumerate() {
            let first = frames.pictures.len();
            for frame in framed.frames() {
                frames.pictures.push(Waiting::decode(members[member].pictures[frame.page as usize]));
                frames.owners.push(member);
            }
            animations.extend(framed.animation(first..frames.pictures.len()));
            let mut sizes = frames.pictures[first..].iter().map(Waiting::size);
            if let Some(size) = sizes.find(|&size| !layout::fits(size, &pack.atlas)) {
                errors
                    .push(AtlasError { member, cause: Cause::Picture { size, pack: pack.name.to_string() } });
            }
        }
        if !errors.is_empty() {
            return Err(errors);
        }
        let mut layout = layout::lay_out(&frames.pictures, &animations, &pack.atlas);
        if frames.check_limits(&layout, pack).is_err() {
            // Animations on pages of their own take more room than parted ones.
            layout = layout::lay_out(&frames.pictures, &[], &pack.atlas);
            frames.check_limits(&layout, pack).map_err(|error| vec![error])?;
        }
        let placed = all.iter_mut().flat_map(Framed::frames).zip(&layout.places);
        for (frame, (page, corner)) in placed {
            frame.page = *page;
            frame.rect[..2].copy_from_slice(corner);
        }
        Ok(Self {
            pages: layout.pages.iter().map(|page| page.draw()).collect(),
            entries: all.iter().map(Framed::encode).collect(),
        })
    }
}

/// The frames of all members, in order.
struct Frames<'a> {
    members: &'a [Member<'a>],
    pictures: Vec<Waiting<'a>>,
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
            bytes[self.owners[frame]] += self.pictures[frame].page_bytes();
        }
        let mut order: Vec<usize> = (0..bytes.len()).filter(|&member| bytes[member] > 0).collect();
        order.sort_by_key(|&member| Reverse(bytes[member]));
        let named = order.iter().take(MAX_NAMED).map(|&member| format!("`{}`", self.members[member].name));
        let mut names = named.collect::<Vec<_>>().join(", ");
        if order.len() > MAX_NAMED {
            names += &format!(" and {} more", order.len() - MAX_NAMED);
        }
        (order[0], names)
    }
}
