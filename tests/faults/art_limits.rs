//! Pictures, sounds, meshes and atlases that ask for too much.

use voxcade_harness::Sandbox;
use voxcade_pack::{Blob, Kind, MeshView, Model, PackWriter, Palette, Part, PartKey, Quad, Rotation, Shape};

use crate::limits::cramped;
use crate::rig::under;

/// A tiny file of an opaque picture in one shade, with `frames` if it claims to be animated.
fn flat_png([width, height]: [u32; 2], shade: u8, frames: Option<u32>) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width, height);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_depth(png::BitDepth::One);
    encoder.set_palette(vec![shade; 3]);
    if let Some(frames) = frames {
        encoder.set_animated(frames, 0).unwrap();
    }
    encoder
        .write_header()
        .unwrap()
        .write_image_data(&vec![0; (width.div_ceil(8) * height) as usize])
        .unwrap();
    file
}

#[test]
fn an_atlas_page_past_the_limit_is_refused_by_the_names_of_its_sprites() {
    let thin = Sandbox::default();
    thin.write("voxbake.json", r#"{"packs": [{"atlas": {"powerOfTwo": true, "pageSize": 16384}}]}"#);
    thin.write("a.png", flat_png([8200, 1], 0, None));
    thin.write("b.png", flat_png([1, 8200], 0, None));
    cramped(&thin, "voxbake build")
        .fails(1, &["a.png: error", "`a`, `b`", "16384×16384, past the limit of 1 GiB"]);

    let wide = Sandbox::default();
    wide.write("voxbake.json", r#"{"packs": [{"atlas": {"powerOfTwo": true}}]}"#);
    wide.write("a.png", flat_png([16_384, 8192], 0, None));
    cramped(&wide, "voxbake build").fails(1, &["a.png: error", "32768×16384, past the limit of 1 GiB"]);
}

#[test]
fn an_atlas_past_the_limit_of_a_pack_is_refused_by_the_names_of_its_sprites() {
    let sandbox = Sandbox::default();
    for shade in 0..32 {
        sandbox.write(&format!("a{shade}.png"), flat_png([4096; 2], shade, None));
    }
    cramped(&sandbox, "voxbake build")
        .fails(1, &["a0.png: error", "`a0`, `a1`", "and 24 more", "limit of 2 GiB"]);
}

#[test]
fn an_animation_past_the_limit_takes_no_memory() {
    let sandbox = Sandbox::default();
    sandbox.write("a.png", flat_png([512; 2], 0, Some(600)));
    cramped(&sandbox, "voxbake check")
        .fails(0, &["a.png: warning", "600 frames of 512×512 are past the limit"]);

    let screen = b"GIF89a\0\x20\0\x20\x80\0\0\0\0\0\xff\xff\xff";
    let one_pixel = b"\x2c\0\0\0\0\x01\0\x01\0\0\x02\x02\x44\x01\0";
    sandbox.write("a.png", [&screen[..], &one_pixel.repeat(3), b";"].concat());
    cramped(&sandbox, "voxbake check")
        .fails(1, &["a.png: error", "3 frames of 8192×8192 are past the limit"]);
}

/// A pack whose model `a` shows one mesh of `quads` in each of `parts`.
fn instances(quads: usize, parts: i32) -> Vec<u8> {
    let quads = vec![Quad { cell: [0; 3], face: 0, extra: [0; 2], color: 1, occlusion: 0 }; quads];
    let mut mesh = MeshView::default();
    mesh.quads = &quads;
    mesh.occlusion = true;
    let mut model = Model::default();
    model.palette = "palette".to_owned();
    model.frames = 1;
    for index in 0..parts {
        let mut key = PartKey::default();
        key.rotation = Rotation::default().rows();
        key.shape = Some("shape".to_owned());
        let mut part = Part::default();
        part.parent = (index > 0).then_some(0);
        part.keys.push(key);
        model.parts.push(part);
    }
    let mut writer = PackWriter::default();
    writer.add(Kind::Model, "a", model.encode());
    writer.add(Kind::Shape, "shape", Shape::new([1; 3], &[], mesh).encode());
    writer.add(Kind::Palette, "palette", Blob::from(&Palette::default()));
    writer.finish().unwrap()
}

#[test]
fn a_model_too_heavy_for_an_export_is_refused_before_its_mesh_is_expanded() {
    let sandbox = Sandbox::default();
    sandbox.write("heavy.vxpack", instances(13_000_000, 1));
    let causes = [("glb", "limit of 2 GiB for a GLB file"), ("obj", "triangles for this OBJ file")];
    for (format, cause) in causes {
        cramped(&sandbox, &format!("voxbake export heavy.vxpack --occlusion -o a.{format}"))
            .fails(1, &[cause]);
    }
    sandbox.write("many.vxpack", instances(100_000, 400));
    cramped(&sandbox, "voxbake export many.vxpack -o a.png").fails(1, &["triangles for a picture"]);
}

#[test]
fn a_watertight_mesh_past_the_limit_is_refused_before_it_is_made() {
    let mut voxels = Vec::new();
    for z in 0..=255_u8 {
        for y in 0..=255_u8 {
            for x in ((y ^ z) & 1..=255).step_by(2) {
                voxels.extend([x, y, z, 1]);
            }
        }
    }
    let length = voxels.len() as u32;
    let numbers = |values: &[u32]| values.iter().flat_map(|value| value.to_le_bytes()).collect::<Vec<u8>>();
    let start = [b"VOX \x96\0\0\0MAIN".into(), numbers(&[0, length + 40])].concat();
    let size = [b"SIZE".into(), numbers(&[12, 0, 256, 256, 256])].concat();
    let cells = [b"XYZI".into(), numbers(&[length + 4, 0, length / 4]), voxels].concat();
    let sandbox = Sandbox::default();
    sandbox.write("chequer.vox", [start, size, cells].concat());
    // The mesh would take 2.6 GiB.
    under(&sandbox, "prlimit --core=0 --as=1610612736", "voxbake build --mesh watertight")
        .fails(1, &["chequer.vox: error: the watertight mesh of a part is past the limit of 1 GiB"]);
}
