//! Small files that ask for much. Each is refused, or done with, in little memory.

use miniz_oxide::deflate::compress_to_vec_zlib;
use voxcade_harness::{Ran, Sandbox, fixture};
use voxcade_pack::{Blob, Kind, PackWriter};

use crate::aseprite_file::{self as aseprite, VISIBLE, cel, layer, slice, tags};
use crate::rig::under;

/// As `ulimit -v 262144`. A debug build's own code takes up to half of that.
pub fn cramped(sandbox: &Sandbox, line: &str) -> Ran {
    under(sandbox, "prlimit --core=0 --as=268435456", line)
}

fn numbers(values: &[u32]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

fn chunk(id: &str, content: Vec<u8>) -> Vec<u8> {
    [id.into(), numbers(&[content.len() as u32, 0]), content].concat()
}

/// A `.vox` file with these nodes, and node 99, which shows one voxel.
fn vox(nodes: impl IntoIterator<Item = Vec<u8>>) -> Vec<u8> {
    let model = [chunk("SIZE", numbers(&[1; 3])), chunk("XYZI", numbers(&[1, 1 << 24]))];
    let shape = chunk("nSHP", numbers(&[99, 0, 1, 0, 0]));
    let body: Vec<u8> = model.into_iter().chain(nodes).chain([shape]).flatten().collect();
    [b"VOX \x96\0\0\0MAIN".into(), numbers(&[0, body.len() as u32]), body].concat()
}

fn transform(id: u32, child: u32, translation: &str) -> Vec<u8> {
    let text = |text: &str| [numbers(&[text.len() as u32]), text.into()].concat();
    let start = [numbers(&[id, 1]), text("_name"), text("part"), numbers(&[child, u32::MAX, 0, 1, 1])];
    chunk("nTRN", [start.concat(), text("_t"), text(translation)].concat())
}

fn group(id: u32, [first, second]: [u32; 2]) -> Vec<u8> {
    chunk("nGRP", numbers(&[id, 0, 2, first, second]))
}

#[test]
fn a_scene_graph_that_multiplies_its_instances_is_refused() {
    let sandbox = Sandbox::default();
    let doubling =
        (0..98).step_by(2).flat_map(|id| [transform(id, id + 1, "1 0 0"), group(id + 1, [id + 2; 2])]);
    sandbox.write("a.vox", vox(doubling.chain([transform(98, 99, "0 0 0")])));
    sandbox.write("nothing.luau", "");
    for line in ["voxbake check", "voxbake inspect a.vox", "voxpaint a.vox --script nothing.luau -o b.vox"] {
        cramped(&sandbox, line).fails(1, &["a.vox", "limit of 262144 nodes"]);
    }
}

#[test]
fn two_voxels_a_million_cells_apart_cost_no_more_than_two_voxels() {
    let sandbox = Sandbox::default();
    let far = transform(2, 99, "1000000 1000000 1000000");
    sandbox.write("src/a.vox", vox([group(0, [1, 2]), transform(1, 99, "0 0 0"), far]));
    let events = r#"{"components": [{"type": "MeshRenderer", "mesh": "a"}]}"#;
    sandbox.write("src/a.json", format!(r#"{{"levels": {{"a": {{"events": [{events}]}}}}}}"#));
    sandbox.write("nothing.luau", "");
    for format in ["glb", "obj", "png", "vox"] {
        cramped(&sandbox, &format!("voxbake export src/a.vox -o a.{format}")).ok();
    }
    cramped(&sandbox, "voxpaint a.vox --script nothing.luau -o b.vox").ok();
    let facts = cramped(&sandbox, "voxbake inspect b.vox --json").ok().json();
    assert!(facts["voxels"] == 2 && facts["size"][0] == 1_000_001, "{facts}");
    cramped(&sandbox, "voxbake build src -o a.vxpack").ok();
    assert_eq!(cramped(&sandbox, "voxcade sim --pack a.vxpack --ticks 9 --json").ok().json()["tick"], 9);
}

#[test]
fn a_save_or_a_replay_that_expands_too_far_is_refused() {
    let sandbox = Sandbox::default();
    let list =
        |count: u32, item: u8| [&[0x9a][..], &count.to_be_bytes(), &vec![item; count as usize]].concat();
    let nulls = list(70_000_000, 0xf6);
    let objects = list(9_000_000, 0xa0);
    let text = b"\x7a\x20\0\0\0".into();
    for cbor in [nulls, objects, text] {
        let body = compress_to_vec_zlib(&cbor, 1);
        let head = [b"H".into(), numbers(&[body.len() as u32])].concat();
        let [head_check, check] = [&head, &body].map(|bytes| *blake3::hash(bytes).as_bytes());
        for (magic, call) in [(b"VXSAVE\r\n", "sim --load"), (b"VXREPLAY", "replay --headless")] {
            sandbox.write(
                "bomb",
                [magic, &[1, 0, 0, 0][..], &head, &head_check[..3], &body, &check[..8]].concat(),
            );
            cramped(&sandbox, &format!("voxcade {call} bomb"))
                .fails(1, &["bomb: ", "expands past the limit"]);
        }
    }
}

/// A pack whose `count` records share a megabyte of zlib, and each say that it holds `size` bytes.
fn bomb(count: usize, size: u32) -> Vec<u8> {
    let mut writer = PackWriter::default();
    let blob = Blob::new(vec![0; 1 << 20]);
    (0..count).for_each(|index| writer.add(Kind::Script, &index.to_string(), blob.clone()));
    let mut pack = writer.finish().unwrap();
    for at in (1..=count).map(|index| 64 * index) {
        pack[at + 2] = 1;
        pack[at + 36..][..4].copy_from_slice(&size.to_le_bytes());
        reseal(&mut pack, at);
    }
    let names: usize = (0..count).map(|index| index.to_string().len()).sum();
    let hash = blake3::hash(&pack[64..][..64 * count + names]);
    pack[24..56].copy_from_slice(hash.as_bytes());
    reseal(&mut pack, 0);
    pack
}

fn reseal(pack: &mut [u8], at: usize) {
    let covered = (at as u64).to_le_bytes().into_iter().chain(pack[at..][..56].iter().copied());
    let seal = covered.fold(0xcbf2_9ce4_8422_2325_u64, |hash, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3)
    });
    pack[at + 56..][..8].copy_from_slice(&seal.to_le_bytes());
}

#[test]
fn a_pack_that_expands_too_far_is_refused() {
    let sandbox = Sandbox::default();
    for (pack, cause) in [
        (bomb(1, u32::MAX), "fails its check"),
        (bomb(100, 1 << 30), "past the limit of 2 GiB"),
        (bomb(1, 1 << 30), "out of memory"),
    ] {
        sandbox.write("a.vxpack", pack);
        for call in ["voxbake inspect", "voxcade sim --pack"] {
            cramped(&sandbox, &format!("{call} a.vxpack")).fails(1, &["a.vxpack", cause]);
        }
    }
}

#[test]
fn a_picture_that_expands_too_far_is_refused() {
    let sandbox = Sandbox::default();
    let compressed = |side: u16, zeros: usize| {
        let mut chunk = cel(0, [0, 0], &image::RgbaImage::new(0, 0));
        chunk[13] = 2;
        chunk[22..26].copy_from_slice([side.to_le_bytes(); 2].as_flattened());
        chunk.extend(compress_to_vec_zlib(&vec![0; zeros], 1));
        [numbers(&[chunk.len() as u32]), chunk[4..].into()].concat()
    };
    let file = |side: u16, frames: usize, chunks: Vec<Vec<u8>>| {
        let mut all = vec![(100, Vec::new()); frames];
        all[0].1 = [vec![layer(VISIBLE)], chunks].concat();
        aseprite::file([side; 2], &all)
    };
    sandbox.write("a.aseprite", file(4, 1, vec![compressed(4, 64)]));
    cramped(&sandbox, "voxbake check").ok();
    for (bytes, cause) in [
        (file(65_535, 1, Vec::new()), "outside the limits"),
        (file(4, 1, vec![compressed(65_535, 64)]), "its layers hold more than the limit"),
        (file(4, 1, vec![compressed(4, 200 << 20)]), "do not match its size"),
        (file(4, 99, vec![cel(65_535, [0, 0], &image::RgbaImage::new(1, 1))]), "frames times its layers"),
        (file(512, 1, vec![slice("a", [0, 0, 999, 999], [0; 4], [0; 2]); 999]), "its slices hold more"),
        (file(1, 999, vec![tags(&[("a", [0, 998], 0, 64); 9999])]), "its tags play more"),
    ] {
        sandbox.write("a.aseprite", bytes);
        cramped(&sandbox, "voxbake check").fails(1, &["a.aseprite", cause]);
    }
}

#[test]
fn pictures_with_too_many_pixels_are_refused_by_their_headers() {
    let blank = |side: u32| {
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, side, side);
        encoder.set_depth(png::BitDepth::One);
        encoder.write_header().unwrap().write_image_data(&vec![0; (side * side / 8) as usize]).unwrap();
        file
    };
    let sandbox = Sandbox::default();
    sandbox.write("voxbake.json", r#"{"rules": [{"match": "run*", "sequence": true}]}"#);
    sandbox.write("vast.png", blank(16_384));
    (1..=3).for_each(|frame| sandbox.write(&format!("run{frame}.png"), blank(8192)));
    let causes = ["vast.png", "16384×16384, past the limit", "run3.png", "its sequence is past the limit"];
    cramped(&sandbox, "voxbake check").fails(1, &causes);
}

#[test]
fn a_file_that_is_too_large_is_not_read() {
    let sandbox = Sandbox::default();
    for name in ["src/a.json", "src/a.png", "a.vox", "a.luau", "a.vxsave"] {
        sandbox.write(name, fixture("source/boss.vox"));
        // The rest is a hole, which takes no room on the disk.
        std::fs::File::options().write(true).open(sandbox.path(name)).unwrap().set_len(3 << 30).unwrap();
    }
    cramped(&sandbox, "voxbake check src").fails(1, &["a.json", "limit of 2 GiB", "a.png", "limit of 1 GiB"]);
    for line in ["voxbake inspect a.vox", "voxpaint --script a.luau -o b.vox", "voxcade sim --load a.vxsave"]
    {
        cramped(&sandbox, line).fails(1, &["larger than the limit of 2 GiB"]);
    }
}

#[test]
fn text_that_nests_too_deeply_is_refused() {
    let sandbox = Sandbox::default();
    for depth in [101, 500, 100_000] {
        let open = "[".repeat(depth);
        let close = "]".repeat(depth);
        sandbox.write("a.json", format!(r#"{{"prefabs": {{"a": {{"children": {open}{close}}}}}}}"#));
        cramped(&sandbox, "voxbake check").fails(1, &["a.json:1:", "nest"]);
    }
    sandbox.write("a.luau", format!("return {}1{}", "(".repeat(100_000), ")".repeat(100_000)));
    cramped(&sandbox, "voxbake check").fails(1, &["a.luau:1:", "recursion"]);
    cramped(&sandbox, "voxpaint --script a.luau -o a.vox").fails(1, &["a.luau:1:", "recursion"]);
}
