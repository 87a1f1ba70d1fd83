//! Works out where each picture goes and how large each page is, then draws the pages.

use std::borrow::Cow;
use std::collections::BTreeMap;

use foldhash::HashMap;
use serde::{Deserialize, Serialize};
use voxcade_pack::{Blob, Page};

use super::animations::{Animation, Boxes, place_frames};
use super::packing::Place;
use crate::digest::Digest;
use crate::manifest::AtlasSettings;
use crate::trimmed::{Identity, Waiting, page_bytes};

/// The largest texture that every WebGL2 device takes.
const DEFAULT_PAGE_SIZE: u32 = 2048;

/// Whether a picture of `size` can go into an atlas with these settings.
pub fn fits(size: [u32; 2], settings: &AtlasSettings) -> bool {
    settings.page_size.is_none() || size[0].max(size[1]) + 2 * settings.extrude <= page_side(settings)
}

fn page_side(settings: &AtlasSettings) -> u32 {
    let side = settings.page_size.unwrap_or(DEFAULT_PAGE_SIZE);
    if settings.power_of_two { 1 << side.ilog2() } else { side }
}

pub struct Layout {
    pub pages: Vec<PagePlan>,
    /// For each frame, its page and the corner of its picture within the extruded edge.
    pub places: Vec<Place>,
    pub packing: Packing,
}

/// The place of each frame's box. It holds for as long as no picture changes its size.
#[derive(Clone, Serialize, Deserialize)]
pub struct Packing {
    inputs: Digest,
    places: Vec<Place>,
}

/// Pages with equal plans have equal pixels.
#[derive(Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct PagePlan {
    pub size: [u32; 2],
    /// By the corners of their extruded edges.
    pictures: BTreeMap<[u32; 2], Identity>,
    extrude: u32,
}

/// The pixels of a picture, which may lie within a wider one.
pub struct Pixels<'a> {
    from_corner: Cow<'a, [[u8; 4]]>,
    row_length: usize,
}

impl<'a> Pixels<'a> {
    pub fn of(picture: Waiting<'a>) -> Self {
        Self { from_corner: picture.pixels(), row_length: picture.size()[0] as usize }
    }

    pub fn on_page(page: Page<'a>, [left, top]: [u32; 2]) -> Self {
        let row_length = page.size[0] as usize;
        Self { from_corner: page.pixels[top as usize * row_length + left as usize..].into(), row_length }
    }
}

/// `pictures` has one for each frame. Equal ones on a page share a place.
pub fn lay_out(
    pictures: &[Identity],
    animations: &[Animation],
    settings: &AtlasSettings,
    last: Option<&Packing>,
) -> Layout {
    let AtlasSettings { extrude, padding, .. } = *settings;
    let mut sizes = Vec::new();
    let mut known = HashMap::default();
    let mut of_frame = Vec::new();
    for picture in pictures {
        let index = known.entry(picture).or_insert_with(|| {
            sizes.push(picture.size.map(|side| side + 2 * extrude + padding));
            sizes.len() - 1
        });
        of_frame.push(*index);
    }
    // The padding of the boxes at a page's far edges may lie outside it.
    let side = page_side(settings) + padding;
    let inputs = Digest::of(&(&sizes, &of_frame, animations, side));
    let packing = last.filter(|last| last.inputs == inputs).cloned().unwrap_or_else(|| Packing {
        inputs,
        places: place_frames(&Boxes { sizes: &sizes, of_frame: &of_frame }, animations, side),
    });
    let mut places = packing.places.clone();

    let mut pages: Vec<PagePlan> = Vec::new();
    for ((number, corner), picture) in places.iter_mut().zip(pictures) {
        let number = *number as usize;
        if number >= pages.len() {
            pages.resize_with(number + 1, || PagePlan { extrude, ..PagePlan::default() });
        }
        let page = &mut pages[number];
        page.pictures.insert(*corner, *picture);
        for (axis, side) in page.size.iter_mut().enumerate() {
            let reach = corner[axis] + picture.size[axis] + 2 * extrude;
            *side = (*side).max(if settings.power_of_two { reach.next_power_of_two() } else { reach });
        }
        *corner = corner.map(|start| start + extrude);
    }
    Layout { pages, places, packing }
}

impl PagePlan {
    /// The size of its entry.
    pub fn bytes(&self) -> u64 {
        page_bytes(self.size)
    }

    /// Each picture, with its corner within the extruded edge.
    pub fn pictures(&self) -> impl Iterator<Item = (&Identity, [u32; 2])> {
        self.pictures.iter().map(|(corner, picture)| (picture, corner.map(|start| start + self.extrude)))
    }

    pub fn draw<'a>(&self, pixels_of: impl Fn(&Identity) -> Pixels<'a>) -> Blob {
        let [page_width, page_height] = self.size.map(|side| side as usize);
        let extrude = self.extrude as usize;
        let mut page = vec![[0; 4]; page_width * page_height];
        for (corner, picture) in &self.pictures {
            let [left, top] = corner.map(|start| start as usize);
            let [width, height] = picture.size.map(|side| side as usize);
            let Pixels { from_corner, row_length } = pixels_of(picture);
            for y in 0..height + 2 * extrude {
                let source = &from_corner[y.saturating_sub(extrude).min(height - 1) * row_length..][..width];
                let row = &mut page[(top + y) * page_width + left..][..width + 2 * extrude];
                row[..extrude].fill(source[0]);
                row[extrude..extrude + width].copy_from_slice(source);
                row[extrude + width..].fill(source[width - 1]);
            }
        }
        Page::new(self.size, &page).encode()
    }
}
