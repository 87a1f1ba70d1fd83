//! Small files of other voxel editors that ask for much. Each is refused in little memory.

use voxcade_harness::Sandbox;

use crate::limits::cramped;
use crate::model_files::qubicle::{self, Flags, qb_header};
use crate::model_files::{floats, goxel, gzip, teardown_of, words};

const RED: u32 = 0xff00_00ff;

/// One matrix, whose slices are all the same runs of a count and a voxel.
fn qb(size: [u32; 3], runs: &[[u32; 2]]) -> Vec<u8> {
    let mut slice = Vec::from_iter(runs.iter().flat_map(|&[count, voxel]| words(&[2, count, voxel])));
    slice.extend(words(&[6]));
    let header = qb_header(Flags { has_runs: true, ..Flags::default() }, 1);
    [header, vec![0], words(&size), words(&[0; 3]), slice.repeat(size[2] as usize)].concat()
}

fn qbt(nodes: Vec<u8>) -> Vec<u8> {
    [b"QB 2\x01\0".into(), floats(&[1.0; 3]), b"DATATREE".into(), nodes].concat()
}

#[test]
fn a_model_that_asks_for_too_much_is_refused() {
    let huge = words(&[2000; 3]);
    let mut cut = qb([2, 2048, 2048], &[[4096, RED]]);
    cut.truncate(cut.len() - 4);
    let rods = [[32_000, RED], [15 * 32_000, 0]].repeat(80);
    let wide_shape = [("shape", "cube".into()), ("mat", floats(&[9e4, 0.0, 0.0, 0.0, 0.0].repeat(4)[..16]))];
    let cases = [
        ("box.qb", qb([u32::MAX, u32::MAX, 0], &[]), "past the limit of 65535 a side"),
        ("solid.qb", qb([2048; 3], &[[2048 * 2048, RED]]), "limit of 134217728 voxels"),
        ("cut.qb", cut, "cut short"),
        ("rods.qb", qb([32_000, 1280, 1], &rods), "spread over more than the limit"),
        (
            "many.qb",
            [qb_header(Flags::default(), u32::MAX), vec![0; 25 * 70_000]].concat(),
            "limit of 65536 parts",
        ),
        ("deep.qbt", qbt(words(&[1, 0, 1]).repeat(100_000)), "nest deeper than the limit"),
        (
            "box.qbt",
            qbt([words(&[0; 12]), huge.clone(), words(&[0])].concat()),
            "unpacks to more than the limit",
        ),
        ("box.qef", qubicle::qef().replace("4 2 3", "99999 2 3").into(), "past the limit of 65535 a side"),
        (
            "shape.gox",
            goxel::file(2, &[], &[goxel::layer(&[], &wide_shape)]),
            "unpacks to more than the limit",
        ),
        ("box.vxm", [b"VXMC".into(), huge.clone(), vec![0; 29], words(&[u32::MAX])].concat(), "cut short"),
        ("box.kv6", [b"Kvxl".into(), huge.clone(), words(&[0, 0, 0, u32::MAX])].concat(), "cut short"),
        ("box.kvx", [words(&[24]), huge.clone(), vec![0; 12 + 768]].concat(), "cut short"),
        ("box.cub", huge, "cut short"),
        ("box.binvox", "#binvox 1\ndim 2000 2000 2000\ndata\n\x01\x7f".into(), "cut short"),
        ("bomb.schem", gzip(&vec![0; 257 << 20]), "unpacks to more than the limit of 256 MiB"),
        ("bomb.vox", teardown_of([256; 3], 99, &vec![1; 1 << 24]), "past the limit of 67108864 voxels"),
    ];
    let sandbox = Sandbox::default();
    for (name, bytes, cause) in cases {
        sandbox.write(name, bytes);
        cramped(&sandbox, &format!("voxbake inspect {name}")).fails(1, &[name, cause]);
    }
}
