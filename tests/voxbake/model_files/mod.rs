//! Files of other voxel editors, made byte by byte. The fuzz targets and the tests of limits use them too.

pub mod goxel;
pub mod qubicle;
pub mod schem;
pub mod slab6;
pub mod vxm;

use std::io::Write;

use flate2::Compression;
use flate2::write::{GzEncoder, ZlibEncoder};

pub type Color = [u8; 3];
/// A cell of a file, in its own axes.
pub type Place = [u32; 3];

pub const COLORS: [Color; 3] = [[255, 0, 0], [0, 255, 0], [0, 0, 255]];

/// Which of [`COLORS`] a cell of a scene has. Arms of 4, 3 and 2 cells along X, Y and Z show any turn or mirror.
pub fn figure(cell: Place) -> Option<usize> {
    match cell {
        [0..4, 0, 0] => Some(0),
        [0, 0..3, 0] => Some(1),
        [0, 0, 0..2] => Some(2),
        _ => None,
    }
}

/// The figure in every format and version, by the file's name.
pub fn figures() -> Vec<(String, Vec<u8>)> {
    let matrix = || qubicle::Matrix::figure("figure", [0; 3]);
    let tree = || qubicle::Node::model(vec![qubicle::Node::of(matrix())]);
    let gox =
        |version: u32| goxel::file(version, &[goxel::figure_block()], &[goxel::layer(&[(0, [0; 3])], &[])]);
    let files = [
        ("plain.qb", qubicle::qb(qubicle::Flags::default(), &[matrix()])),
        (
            "runs.qb",
            qubicle::qb(qubicle::Flags { is_bgra: true, has_runs: true, ..Default::default() }, &[matrix()]),
        ),
        (
            "reversed.qb",
            qubicle::qb(
                qubicle::Flags { reverses_z: true, has_masks: true, ..Default::default() },
                &[matrix()],
            ),
        ),
        ("plain.qbt", qubicle::qbt(&tree(), false)),
        ("mapped.qbt", qubicle::qbt(&tree(), true)),
        ("a.qbcl", qubicle::qbcl(&tree())),
        ("a.qef", qubicle::qef().into_bytes()),
        ("swapped.qef", qubicle::swapped_qef().into_bytes()),
        ("v1.gox", gox(1)),
        ("v2.gox", gox(2)),
        ("zipped.gox", gzip(&gox(1))),
        ("one.kvx", slab6::kvx(&slab6::FIGURE, 1)),
        ("five.kvx", slab6::kvx(&slab6::FIGURE, 5)),
        ("a.kv6", slab6::kv6(&slab6::FIGURE)),
        ("slab6.vox", slab6::vox(&slab6::FIGURE)),
        ("teardown.vox", teardown([4, 3, 2], 1, |cell| figure(cell).map_or(0, |color| color as u8 + 1))),
        ("a.cub", cub()),
        ("a.binvox", binvox()),
        ("plain.schem", schem::figure(2)),
    ];
    let mut files = Vec::from(files.map(|(name, bytes)| (name.to_owned(), bytes)));
    files.extend((1..=3).map(|version| (format!("v{version}.schem"), gzip(&schem::figure(version)))));
    files
        .extend((3..=13).map(|version| (format!("v{version}.vxm"), vxm::file(version, &[("figure", true)]))));
    files
}

/// Every cell of a box. `order` starts with the axis that changes fastest.
pub fn cells(size: Place, order: [usize; 3]) -> impl Iterator<Item = Place> {
    (0..size.iter().product()).map(move |mut index: u32| {
        let mut cell = [0; 3];
        for axis in order {
            cell[axis] = index % size[axis];
            index /= size[axis];
        }
        cell
    })
}

pub fn words(values: &[u32]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

pub fn floats(values: &[f32]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

/// Bytes after a count of them.
pub fn counted(bytes: impl AsRef<[u8]>) -> Vec<u8> {
    [&words(&[bytes.as_ref().len() as u32]), bytes.as_ref()].concat()
}

pub fn zlib(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

pub fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn cub() -> Vec<u8> {
    let color = |[x, y, z]: Place| figure([3 - x, y, z]).map_or([0; 3], |color| COLORS[color]);
    [words(&[4, 3, 2]), cells([4, 3, 2], [0, 1, 2]).flat_map(color).collect()].concat()
}

fn binvox() -> Vec<u8> {
    let header = "#binvox 1\ndim 4 3 2\ntranslate -1.5 0 2e-3\nscale 7.5\ndata\n";
    let run = |[x, y, z]: Place| [figure([x, 2 - z, y]).is_some().into(), 1];
    [header.into(), cells([4, 2, 3], [1, 2, 0]).flat_map(run).collect::<Vec<u8>>()].concat()
}

/// With the same model `copies` times.
pub fn teardown(size: Place, copies: usize, color: fn(Place) -> u8) -> Vec<u8> {
    teardown_of(size, copies, &Vec::from_iter(cells(size, [0, 1, 2]).map(color)))
}

pub fn teardown_of(size: Place, copies: usize, cells: &[u8]) -> Vec<u8> {
    let chunk = |id: &str, content: Vec<u8>| [id.into(), words(&[content.len() as u32, 0]), content].concat();
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(cells).unwrap();
    encoder.flush().unwrap();
    let model =
        [chunk("SIZE", words(&size)), chunk("TDCZ", [&words(&size), &encoder.get_ref()[..]].concat())];
    let palette = (0..256).flat_map(|index| COLORS[index % 3].into_iter().chain([255])).collect();
    let body = [model.concat().repeat(copies), chunk("RGBA", palette)].concat();
    [b"VOX \x96\0\0\0MAIN".into(), words(&[0, body.len() as u32]), body].concat()
}
