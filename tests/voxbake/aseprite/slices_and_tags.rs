//! Slices that change from frame to frame, and time.

use voxcade_pack::Kind;

use super::chunks::{LAYER, SPEED, bake, frames, on};
use crate::art::{BLUE, CLEAR, RED};
use crate::aseprite_file::{file, longs, sized, string, tags};
use crate::project::names;

const NINE_SLICE: u32 = 1;
const PIVOT: u32 = 2;

/// Each key is its frame, its rectangle, and the fields that `flags` ask for.
fn keyed_slice(name: &str, flags: u32, keys: &[&[u32]]) -> Vec<u8> {
    sized(0x2022, &[longs(&[keys.len() as u32, flags, 0]), string(name), longs(&keys.concat())])
}

/// Three frames of 8×8 that start with a red pixel and a blue one.
fn with_chunks(chunks: &[Vec<u8>]) -> Vec<u8> {
    let first = [&[LAYER.chunk(), on(0).row(&[RED, BLUE])], chunks].concat();
    let later = (100, vec![on(0).linked_to(0)]);
    file([8, 8], &[(100, first), later.clone(), later])
}

#[test]
fn a_slice_is_clear_before_its_first_key_and_while_it_has_no_size() {
    let pack = bake(with_chunks(&[keyed_slice("s", 0, &[&[1, 1, 0, 1, 1], &[2, 0, 0, 0, 0]])]));
    assert_eq!(frames(&pack, "a/s"), [[CLEAR], [BLUE], [CLEAR]]);
}

#[test]
fn each_key_has_its_own_pivot_and_borders() {
    let moving = keyed_slice("moving", PIVOT, &[&[0, 0, 0, 4, 2, 0, 0], &[1, 0, 0, 4, 2, 4, 1]]);
    let panel =
        keyed_slice("panel", NINE_SLICE, &[&[0, 0, 0, 8, 8, 3, 3, 2, 2], &[2, 0, 0, 4, 4, 1, 1, 2, 2]]);
    let pack = bake(with_chunks(&[moving, panel]));
    let moving = pack.sprite("a/moving").unwrap();
    let pivots: Vec<_> = moving.frames.iter().map(|frame| moving.pivot_of(frame)).collect();
    assert_eq!(pivots, [[0.0, 0.0], [1.0, 0.5], [1.0, 0.5]]);
    let panel = pack.sprite("a/panel").unwrap();
    let borders: Vec<_> = panel.frames.iter().map(|frame| panel.nine_slice_of(frame).unwrap()).collect();
    assert_eq!(borders, [[3; 4], [3; 4], [1; 4]]);

    let files = pipeline::export::export_atlas(&pack, "a.json".as_ref()).unwrap().files;
    let sheet: serde_json::Value = serde_json::from_slice(&files[1].1).unwrap();
    assert_eq!(sheet["frames"]["a/moving#1"]["anchor"]["y"], 0.5);
    assert_eq!(sheet["frames"]["a/panel#2"]["borders"]["left"], 1);
}

#[test]
fn slices_that_share_a_name_are_numbered() {
    let slices = ["s", "s", "s-2", "S"].map(|name| keyed_slice(name, 0, &[&[0, 0, 0, 1, 1]]));
    assert_eq!(names(&bake(with_chunks(&slices)), Kind::Sprite), ["a", "a/S-4", "a/s", "a/s-2", "a/s-3"]);
}

#[test]
fn a_frame_without_a_duration_has_the_headers_speed() {
    let mut bytes = file([1, 1], &[(0, vec![LAYER.chunk()]), (30, Vec::new())]);
    bytes[SPEED] = 70;
    let frames = bake(bytes).sprite("a").unwrap().frames;
    assert_eq!([frames[0].milliseconds, frames[1].milliseconds], [70, 30]);
}

#[test]
fn a_tag_repeats_as_often_as_it_says() {
    let all = [("a", [0, 1], 0, 100), ("b", [0, 2], 2, 1), ("c", [0, 2], 3, 3), ("d", [1, 1], 2, 3)];
    let clips = bake(with_chunks(&[tags(&all)])).sprite("a").unwrap().clips;
    assert_eq!(clips[0].frames, [0, 1].repeat(100));
    assert_eq!(clips[1].frames, [0, 1, 2]);
    assert_eq!(clips[2].frames, [2, 1, 0, 1, 2, 1, 0]);
    assert_eq!(clips[3].frames, [1; 3]);
}
