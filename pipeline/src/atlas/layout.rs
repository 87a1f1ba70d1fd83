//! Works out where each picture goes and how large each page is, then draws the pages.

use std::collections::BTreeMap;

use foldhash::HashMap;
use voxcade_pack::{Blob, Page};

use super::animations::{Animation, Boxes, place_frames};
use super::packing::Place;
use crate::manifest::AtlasSettings;
use crate::trimmed::{PAGE_HEADER, Waiting};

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

pub struct Layout<'a> {
    pub pages: Vec<PagePlan<'a>>,
    /// For each frame, its page and the corner of its picture within the extruded edge.
    pub places: Vec<Place>,
}

#[derive(Default)]
pub struct PagePlan<'a> {
    pub size: [u32; 2],
    /// By the corners of their extruded edges.
    pictures: BTreeMap<[u32; 2], Waiting<'a>>,
    extrude: usize,
}

/// `pictures` has one for each frame. Equal ones on a page share a place.
pub fn lay_out<'a>(
    pictures: &[Waiting<'a>],
    animations: &[Animation],
    settings: &AtlasSettings,
) -> Layout<'a> {
    let AtlasSettings { extrude, padding, .. } = *settings;
    let mut sizes = Vec::new();
    let mut known = HashMap::default();
    let mut of_frame = Vec::new();
    for picture in pictures {
        let index = known.entry(picture.identity()).or_insert_with(|| {
            sizes.push(picture.size().map(|side| side + 2 * extrude + padding));
            sizes.len() - 1
        });
        of_frame.push(*index);
    }
    // The padding of the boxes at a page's far edges may lie outside it.
    let side = page_side(settings) + padding;
    let mut places = place_frames(&Boxes { sizes: &sizes, of_frame: &of_frame }, animations, side);

    let mut pages: Vec<PagePlan> = Vec::new();
    for ((number, corner), picture) in places.iter_mut().zip(pictures) {
        let number = *number as usize;
        if number >= pages.len() {
            pages.resize_with(number + 1, || PagePlan { extrude: extrude as usize, ..PagePlan::default() });
        }
        let page = &mut pages[number];
        page.pictures.insert(*corner, *picture);
        for (axis, side) in page.size.iter_mut().enumerate() {
            let reach = corner[axis] + picture.size()[axis] + 2 * extrude;
            *side = (*side).max(if settings.power_of_two { reach.next_power_of_two() } else { reach });
        }
        *corner = corner.map(|start| start + extrude);
    }
    Layout { pages, places }
}

impl PagePlan<'_> {
    /// The size of its entry.
    pub fn bytes(&self) -> u64 {
        PAGE_HEADER + 4 * u64::from(self.size[0]) * u64::from(self.size[1])
    }

    pub fn draw(&self) -> Blob {
        let [page_width, page_height] = self.size.map(|side| side as usize);
        let extrude = self.extrude;
        let mut page = vec![[0; 4]; page_width * page_height];
        for (corner, picture) in &self.pictures {
            let [left, top] = corner.map(|start| start as usize);
            let [width, height] = picture.size().map(|side| side as usize);
            let pixels = picture.pixels();
            for y in 0..height + 2 * extrude {
                let source = &pixels[y.saturating_sub(extrude).min(height - 1) * width..][..width];
                let row = &mut page[(top + y) * page_width + left..][..width + 2 * extrude];
                row[..extrude].fill(source[0]);
                row[extrude..extrude + width].copy_from_slice(source);
                row[extrude + width..].fill(source[width - 1]);
            }
        }
        Page::new(self.size, &page).encode()
    }
}
