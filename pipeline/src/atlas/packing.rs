//! Packs boxes onto square pages, with MaxRects.

use std::cmp::Reverse;

use binpack2d::Dimension;
use binpack2d::maxrects::{Heuristic, MaxRectsBin};
use foldhash::HashMap;

/// A page's number, and the left and top of a box on it.
pub type Place = (u32, [u32; 2]);

/// What a box is sorted by, the greatest first.
type SortKey = fn([u32; 2]) -> [u32; 2];

const TALLEST: SortKey = |[width, height]| [height, width];
const WIDEST: SortKey = |size| size;
const LARGEST: SortKey = |[width, height]| [width * height, height];

/// No one way finds every arrangement, so a set that may fit a page gets each of these.
const STRATEGIES: [(SortKey, Heuristic); 4] = [
    (TALLEST, Heuristic::BottomLeftRule),
    (WIDEST, Heuristic::BestShortSideFit),
    (LARGEST, Heuristic::BestAreaFit),
    (LARGEST, Heuristic::ContactPointRule),
];

fn area([width, height]: [u32; 2]) -> u64 {
    u64::from(width) * u64::from(height)
}

/// One page as it fills.
#[derive(Clone)]
struct Bin {
    space: MaxRectsBin,
    free_area: u64,
    /// By the index of the box.
    corners: HashMap<usize, [u32; 2]>,
}

impl Bin {
    fn new(size: [u32; 2]) -> Self {
        let space = MaxRectsBin::new(size[0] as i32, size[1] as i32);
        Self { space, free_area: area(size), corners: HashMap::default() }
    }

    fn insert(&mut self, index: usize, size: [u32; 2], heuristic: Heuristic) -> Option<[u32; 2]> {
        if area(size) > self.free_area {
            return None;
        }
        let rectangle = self.space.insert(&Dimension::new(size[0] as i32, size[1] as i32), heuristic)?;
        let corner = [rectangle.x() as u32, rectangle.y() as u32];
        self.free_area -= area(size);
        self.corners.insert(index, corner);
        Some(corner)
    }
}

/// Pages of at most `side`. A box that is larger gets a page of its own.
pub struct Packer<'a> {
    boxes: &'a [[u32; 2]],
    side: u32,
    bins: Vec<Bin>,
}

impl<'a> Packer<'a> {
    pub fn new(boxes: &'a [[u32; 2]], side: u32) -> Self {
        Self { boxes, side, bins: Vec::new() }
    }

    /// Whether some boxes fit on a page together. Here and below, a set lists each box once.
    pub fn fits_a_page(&self, set: &[usize]) -> bool {
        self.new_bin_with(set).is_some()
    }

    /// Puts a set that fits a page on the first that has room for all of it, and gives that page. A box
    /// may be on several pages.
    pub fn add_set(&mut self, set: &[usize]) -> Option<u32> {
        for page in 0..self.bins.len() {
            if let Some(fuller) = self.with_set(&self.bins[page], set, STRATEGIES[0]) {
                self.bins[page] = fuller;
                return Some(page as u32);
            }
        }
        self.bins.push(self.new_bin_with(set)?);
        Some(self.bins.len() as u32 - 1)
    }

    /// Where a box is on a page that it was added to.
    pub fn corner(&self, page: u32, index: usize) -> [u32; 2] {
        self.bins[page as usize].corners[&index]
    }

    fn new_bin_with(&self, set: &[usize]) -> Option<Bin> {
        let empty = Bin::new([self.side; 2]);
        STRATEGIES.into_iter().find_map(|strategy| self.with_set(&empty, set, strategy))
    }

    fn with_set(&self, bin: &Bin, set: &[usize], (key, heuristic): (SortKey, Heuristic)) -> Option<Bin> {
        let mut missing: Vec<usize> =
            set.iter().copied().filter(|index| !bin.corners.contains_key(index)).collect();
        if missing.iter().map(|&index| area(self.boxes[index])).sum::<u64>() > bin.free_area {
            return None;
        }
        missing.sort_by_key(|&index| Reverse(key(self.boxes[index])));
        let mut fuller = bin.clone();
        for index in missing {
            fuller.insert(index, self.boxes[index], heuristic)?;
        }
        Some(fuller)
    }

    /// Adds each box that is on no page yet, tallest first, and gives a place for every box. New pages
    /// are `width` wide.
    pub fn finish(mut self, width: u32) -> Vec<Place> {
        let mut places = vec![None; self.boxes.len()];
        for (page, bin) in self.bins.iter().enumerate().rev() {
            for (&index, &corner) in &bin.corners {
                places[index] = Some((page as u32, corner));
            }
        }
        let mut loose: Vec<usize> = (0..places.len()).filter(|&index| places[index].is_none()).collect();
        loose.sort_by_key(|&index| Reverse(TALLEST(self.boxes[index])));
        for index in loose {
            places[index] = Some(self.add_box(index, width));
        }
        places.into_iter().flatten().collect()
    }

    fn add_box(&mut self, index: usize, width: u32) -> Place {
        let size = self.boxes[index];
        for (page, bin) in self.bins.iter_mut().enumerate() {
            if let Some(corner) = bin.insert(index, size, Heuristic::BottomLeftRule) {
                return (page as u32, corner);
            }
        }
        let is_oversized = size[0].max(size[1]) > self.side;
        let mut bin = Bin::new(if is_oversized { size } else { [width, self.side] });
        let corner = bin.insert(index, size, Heuristic::BottomLeftRule);
        self.bins.push(bin);
        (self.bins.len() as u32 - 1, corner.expect("a new page has room for its first box"))
    }
}

/// Packs boxes one by one, on pages about as wide as makes them square.
pub fn place_boxes(boxes: &[[u32; 2]], side: u32) -> Vec<Place> {
    let ordinary = || boxes.iter().copied().filter(|size| size[0].max(size[1]) <= side);
    let square_side = ordinary().map(area).sum::<u64>().isqrt() as u32;
    let widest = ordinary().map(|size| size[0]).max().unwrap_or(1);
    let width = (square_side * 21 / 20).max(widest).min(side);
    Packer::new(boxes, side).finish(width)
}
