//! Grey, indexed and tiled pixels.

use super::chunks::{BACKGROUND, DEPTH, LAYER, Layer, TILEMAP, TRANSPARENT_INDEX, flattened, on, zlib};
use crate::art::{BLUE, CLEAR, GREEN, RED, YELLOW};
use crate::aseprite_file::{VISIBLE, file, longs, sized, string, words};

/// A palette chunk that sets the entries from `first` on, and names each.
fn palette(size: u32, first: u32, colors: &[[u8; 4]]) -> Vec<u8> {
    let entries = colors.iter().flat_map(|color| [words(&[1]), color.into(), string("name")].concat());
    sized(0x2019, &[longs(&[size, first, first + colors.len() as u32 - 1, 0, 0]), entries.collect()])
}

fn indexed(width: u16, transparent: u8, frames: &[Vec<Vec<u8>>]) -> Vec<Vec<[u8; 4]>> {
    let frames: Vec<_> = frames.iter().map(|chunks| (100, chunks.clone())).collect();
    let mut bytes = file([width, 1], &frames);
    bytes[DEPTH] = 8;
    bytes[TRANSPARENT_INDEX] = transparent;
    flattened(bytes)
}

#[test]
fn the_transparent_index_is_clear_except_in_the_background() {
    let with = |layer: Layer, transparent| {
        let chunks = vec![palette(2, 0, &[RED, GREEN]), layer.chunk(), on(0).row(&[[0], [1], [21]])];
        indexed(3, transparent, &[chunks]).remove(0)
    };
    assert_eq!(with(LAYER, 1), [RED, CLEAR, CLEAR]);
    assert_eq!(with(LAYER, 21), [RED, GREEN, CLEAR]);
    assert_eq!(with(Layer { flags: VISIBLE | BACKGROUND, ..LAYER }, 1)[..2], [RED, GREEN]);
}

#[test]
fn a_frame_can_change_the_palette_for_itself_and_those_after_it() {
    let faint = [0, 0, 255, 100];
    let frames = [
        vec![palette(3, 1, &[RED, GREEN]), LAYER.chunk(), on(0).row(&[[1], [2]])],
        vec![on(0).linked_to(0), palette(3, 2, &[faint])],
        vec![on(0).linked_to(0)],
    ];
    assert_eq!(indexed(2, 0, &frames), [[RED, GREEN], [RED, faint], [RED, faint]]);
}

#[test]
fn old_palettes_count_unless_there_is_a_new_one() {
    let packets = |top: u8| [words(&[2]), vec![1, 1, top, 0, 0], vec![1, 1, 0, top, 0]];
    let with = |palettes: &[Vec<u8>]| {
        indexed(2, 0, &[[palettes, &[LAYER.chunk(), on(0).row(&[[1], [3]])]].concat()]).remove(0)
    };
    assert_eq!(with(&[sized(0x0004, &packets(255))]), [RED, GREEN]);
    assert_eq!(with(&[sized(0x0011, &packets(63))]), [RED, GREEN]);
    assert_eq!(with(&[palette(4, 1, &[BLUE; 3]), sized(0x0004, &packets(255))]), [BLUE; 2]);
}

#[test]
fn grey_has_a_value_and_an_alpha_and_no_hue_to_blend() {
    const HUE: u16 = 12;
    let upper = Layer { blend_mode: HUE, ..LAYER };
    let chunks =
        vec![LAYER.chunk(), upper.chunk(), on(0).row(&[[9, 255], [70, 99]]), on(1).row(&[[200, 255]])];
    let mut bytes = file([2, 1], &[(100, chunks)]);
    bytes[DEPTH] = 16;
    assert_eq!(flattened(bytes), [[[200, 200, 200, 255], [70, 70, 70, 99]]]);
}

#[test]
fn tiles_are_flipped_as_their_bits_say() {
    const X: u32 = 1 << 31;
    const Y: u32 = 1 << 30;
    const DIAGONAL: u32 = 1 << 29;
    let tiles = zlib([[CLEAR; 4], [RED, GREEN, BLUE, YELLOW]].as_flattened().as_flattened());
    let start = [longs(&[0, 6, 2]), words(&[2, 2, 1]), vec![0; 14], string("tiles")].concat();
    let tileset = sized(0x2023, &[start, longs(&[tiles.len() as u32]), tiles]);
    let map = on(0).tiles(&[1, 1 | X, 1 | Y, 1 | DIAGONAL, 1 | X | DIAGONAL, 0, 9]);
    let chunks = vec![tileset, Layer { kind: TILEMAP, ..LAYER }.chunk(), map];
    let pixels = flattened(file([14, 2], &[(100, chunks)])).remove(0);
    let tile = |index: usize| [0, 1, 14, 15].map(|offset| pixels[2 * index + offset]);
    assert_eq!(tile(0), [RED, GREEN, BLUE, YELLOW]);
    assert_eq!(tile(1), [GREEN, RED, YELLOW, BLUE]);
    assert_eq!(tile(2), [BLUE, YELLOW, RED, GREEN]);
    assert_eq!(tile(3), [RED, BLUE, GREEN, YELLOW]);
    assert_eq!(tile(4), [BLUE, RED, YELLOW, GREEN], "a quarter turn clockwise");
    assert_eq!([tile(5), tile(6)], [[CLEAR; 4]; 2]);
}
