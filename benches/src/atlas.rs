//! Laying out 2,000 unpadded sprites on one page, beside `crunch`. Neither side turns a sprite.

use crunch::{Item, Packer, Rect, Rotation};

use crate::measure::{best_of, cpu_time, show};
use crate::random::Random;

const PAGE: u32 = 4096;

pub fn run() {
    for seed in 1..=3 {
        compare(&sprites(Random(seed)));
    }
}

/// Icons and characters, some strips, and a few backdrops.
fn sprites(mut random: Random) -> Vec<[u32; 2]> {
    let sides = |index| match index % 50 {
        0 => [64..257, 64..257],
        1..3 => [64..200, 4..20],
        3..5 => [4..20, 64..200],
        5..25 => [8..33, 8..33],
        _ => [16..65, 16..65],
    };
    (0..2000).map(|index| sides(index).map(|range| random.within(range))).collect()
}

fn compare(sizes: &[[u32; 2]]) {
    let area: usize = sizes.iter().map(|[width, height]| (width * height) as usize).sum();
    let places = pipeline::place_boxes(sizes, PAGE);
    assert!(places.iter().all(|&(page, _)| page == 0));
    let reach = |axis: usize| places.iter().zip(sizes).map(|((_, at), size)| at[axis] + size[axis]).max();
    let ours = [0, 1].map(|axis| reach(axis).unwrap() as usize);

    let items =
        sizes.iter().map(|&[width, height]| Item::new((), width as usize, height as usize, Rotation::None));
    let mut packer = Packer::with_items(items);
    let mut fits = |[width, height]: [usize; 2]| packer.pack(Rect::of_size(width, height)).is_ok();
    // crunch has to be told the page's size. The search for the smallest is not timed.
    let mut lowest = |width: usize| {
        let heights: Vec<usize> = (area / width..2 * area / width).collect();
        [width, heights[heights.partition_point(|&height| !fits([width, height]))]]
    };
    let theirs = [lowest(ours[0]), lowest(area.isqrt())].into_iter().min_by_key(|[w, h]| w * h).unwrap();

    let [our_time, their_time] = best_of(
        5,
        [&mut || cpu_time(|| pipeline::place_boxes(sizes, PAGE)), &mut || cpu_time(|| assert!(fits(theirs)))],
    );
    let fill = |[width, height]: [usize; 2]| 100.0 * area as f64 / (width * height) as f64;
    show("crunch", their_time, format!("{:.2}% full", fill(theirs)));
    show("ours", our_time, format!("{:.2}% full, {:.1}× faster", fill(ours), their_time / our_time));
}
