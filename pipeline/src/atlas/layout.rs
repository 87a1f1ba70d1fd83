//! Lays pictures out on pages. Equal pictures share a place.

use std::collections::HashMap;

use binpack2d::Dimension;
use binpack2d::maxrects::{Heuristic, MaxRectsBin};
use voxcade_pack::{Blob, Page};

use crate::manifest::AtlasSettings;

/// The largest texture that every WebGL2 device takes.
const DEFAULT_PAGE_SIZE: u32 = 2048;

/// A page's number, and the left and top of a picture on it.
pub type Place = (u32, [u32; 2]);

pub struct Atlas {
    pub pages: Vec<Blob>,
    /// One for each picture that was given.
    pub places: Vec<Place>,
}

/// Whether a picture of `size` can go into an atlas with these settings.
pub fn fits(size: [u32; 2], settings: &AtlasSettings) -> bool {
    settings.page_size.is_none_or(|_| size[0].max(size[1]) + 2 * settings.extrude <= page_side(settings))
}

fn page_side(settings: &AtlasSettings) -> u32 {
    let side = settings.page_size.unwrap_or(DEFAULT_PAGE_SIZE);
    if settings.power_of_two { 1 << side.ilog2() } else { side }
}

pub fn lay_out(pictures: &[Page], settings: &AtlasSettings) -> Atlas {
    let (mut distinct, mut known) = (Vec::new(), HashMap::new());
    let distinct_of: Vec<usize> = pictures
        .iter()
        .map(|picture| {
            *known.entry((picture.size, blake3::hash(picture.pixels.as_flattened()))).or_insert_with(|| {
                distinct.push(picture);
                distinct.len() - 1
            })
        })
        .collect();
    let (extrude, padding) = (settings.extrude, settings.padding);
    let boxes: Vec<[u32; 2]> =
        distinct.iter().map(|picture| picture.size.map(|side| side + 2 * extrude + padding)).collect();
    let corners = place_boxes(&boxes, page_side(settings) + padding);
    let mut sizes = vec![[0; 2]; corners.iter().map(|corner| corner.0 as usize + 1).max().unwrap_or(0)];
    for (&(page, corner), size) in corners.iter().zip(&boxes) {
        let reach = [0, 1].map(|axis| (corner[axis] + size[axis] - padding).max(sizes[page as usize][axis]));
        sizes[page as usize] =
            reach.map(|side| if settings.power_of_two { side.next_power_of_two() } else { side });
    }
    let mut pixels: Vec<_> =
        sizes.iter().map(|[width, height]| vec![[0; 4]; (width * height) as usize]).collect();
    for (&(page, corner), picture) in corners.iter().zip(distinct) {
        draw(&mut pixels[page as usize], sizes[page as usize][0] as usize, corner, picture, extrude as usize);
    }
    Atlas {
        pages: sizes
            .into_iter()
            .zip(pixels)
            .map(|(size, pixels)| Page::new(size, &pixels).encode())
            .collect(),
        places: distinct_of
            .into_iter()
            .map(|index| (corners[index].0, corners[index].1.map(|start| start + extrude)))
            .collect(),
    }
}

/// MaxRects, tallest first, on pages about as wide as makes them square.
pub fn place_boxes(boxes: &[[u32; 2]], side: u32) -> Vec<Place> {
    let ordinary = || boxes.iter().filter(|size| size[0].max(size[1]) <= side);
    let area: u64 = ordinary().map(|[width, height]| u64::from(width * height)).sum();
    let width =
        (area.isqrt() as u32 * 21 / 20).max(ordinary().map(|size| size[0]).max().unwrap_or(1)).min(side);
    let mut order: Vec<usize> = (0..boxes.len()).collect();
    order.sort_by_key(|&index| std::cmp::Reverse([boxes[index][1], boxes[index][0]]));
    let (mut bins, mut places): (Vec<MaxRectsBin>, _) = (Vec::new(), vec![(0, [0; 2]); boxes.len()]);
    for index in order {
        let [across, down] = boxes[index];
        let wanted = Dimension::new(across as i32, down as i32);
        let try_bin = |(page, bin): (usize, &mut MaxRectsBin)| {
            Some((page, bin.insert(&wanted, Heuristic::BottomLeftRule)?))
        };
        let found = bins.iter_mut().enumerate().find_map(try_bin).or_else(|| {
            let [width, height] = if across.max(down) > side { [across, down] } else { [width, side] };
            bins.push(MaxRectsBin::new(width as i32, height as i32));
            bins.iter_mut().enumerate().next_back().and_then(try_bin)
        });
        let (page, rectangle) = found.expect("a new page has room for its first box");
        places[index] = (page as u32, [rectangle.x() as u32, rectangle.y() as u32]);
    }
    places
}

fn draw(page: &mut [[u8; 4]], page_width: usize, [left, top]: [u32; 2], picture: &Page, extrude: usize) {
    let [width, height] = picture.size.map(|side| side as usize);
    for y in 0..height + 2 * extrude {
        let source = &picture.pixels[y.saturating_sub(extrude).min(height - 1) * width..][..width];
        let row = &mut page[(top as usize + y) * page_width + left as usize..][..width + 2 * extrude];
        row[..extrude].fill(source[0]);
        row[extrude..extrude + width].copy_from_slice(source);
        row[extrude + width..].fill(source[width - 1]);
    }
}
