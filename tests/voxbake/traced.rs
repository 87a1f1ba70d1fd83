//! Path-traced pictures and sprites, and turntables.

use std::io::Cursor;

use image::codecs::webp::WebPDecoder;
use image::{AnimationDecoder, RgbaImage};
use pipeline::formats::{Frames, GIF};
use voxcade_harness::Sandbox;
use voxcade_voxel::{Node, Swatch, vox};

use crate::art::{cube, model, robot, scene};
use crate::project::{Project, pixels};
use crate::rigged::{clock, crane};

const FURNACE: &str = "--trace --sun 0 --no-ground --no-tonemap --no-denoise";

fn holding(bytes: Vec<u8>) -> Sandbox {
    let sandbox = Sandbox::default();
    sandbox.write("a.vox", bytes);
    sandbox
}

fn picture(sandbox: &Sandbox, flags: &str) -> RgbaImage {
    sandbox.run(&format!("voxbake export a.vox -o a.png --size 48 {flags}")).ok();
    sandbox.picture("a.png")
}

/// How many pixels only one of two pictures mostly covers.
fn unlike_outline(one: &RgbaImage, other: &RgbaImage) -> usize {
    one.pixels().zip(other.pixels()).filter(|(a, b)| a[3].abs_diff(b[3]) > 128).count()
}

fn covered(picture: &RgbaImage) -> usize {
    picture.pixels().filter(|pixel| pixel[3] > 128).count()
}

fn touches_the_edge(picture: &RgbaImage) -> bool {
    let last = picture.width() - 1;
    picture.enumerate_pixels().any(|(x, y, pixel)| pixel[3] > 0 && (x.min(y) == 0 || x.max(y) == last))
}

/// Each with its milliseconds.
fn webp_frames(bytes: Vec<u8>) -> Vec<(RgbaImage, u32)> {
    let frames = WebPDecoder::new(Cursor::new(bytes)).unwrap().into_frames().map(Result::unwrap);
    frames.map(|frame| (frame.buffer().clone(), frame.delay().numer_denom_ms().0)).collect()
}

#[test]
fn a_white_model_in_a_furnace_has_the_colour_of_the_sky() {
    let mut cup = scene(
        vec![model([8; 3], |[x, y, z]| u8::from(z == 0 || x % 7 == 0 || y % 7 == 0))],
        vec![Node::shape(0)],
    );
    cup.set_swatch(1, Swatch::matt([255; 3]));
    let picture = picture(&holding(vox::write(&cup)), &format!("{FURNACE} --sky #c08040 --samples 16"));
    assert!(covered(&picture) > 1000);
    assert!(picture.pixels().filter(|pixel| pixel[3] > 0).all(|pixel| pixel.0[..3] == [0xc0, 0x80, 0x40]));
}

#[test]
fn a_traced_picture_shows_what_a_flat_one_shows() {
    let mut solid = crane();
    solid.set_swatch(3, Swatch::matt([0, 0, 255]));
    let sandbox = holding(vox::write(&solid));
    let views = ["", "--yaw 80 --pitch -20 --frame 2", "--clip work --time 0.63", "--front +x --zoom 1.5"];
    let flat = views.map(|view| picture(&sandbox, view));
    for (index, view) in views.iter().enumerate() {
        let traced = picture(&sandbox, &format!("{view} --trace --no-ground --samples 16"));
        assert!(unlike_outline(&traced, &flat[index]) <= 2, "{view}");
        assert!(unlike_outline(&traced, &flat[(index + 1) % views.len()]) > 20, "{view}");
    }
}

#[test]
fn the_bytes_do_not_depend_on_the_threads() {
    let sandbox = holding(robot());
    let files = [1, 5].map(|threads| {
        sandbox
            .run(&format!("voxbake -j {threads} export a.vox -o a.png --size 48 --trace --samples 8"))
            .ok();
        sandbox.read("a.png")
    });
    assert!(files[0] == files[1]);
}

#[test]
fn every_flag_changes_the_picture() {
    let sandbox = holding(robot());
    let flags = [
        "",
        "--lighting studio",
        "--lighting sunset",
        "--lighting overcast",
        "--lighting night",
        "--sky 402000",
        "--sun 2",
        "--sun-yaw 90",
        "--sun-pitch 10",
        "--glow 0",
        "--no-ground",
        "--camera isometric",
        "--camera perspective",
        "--fov 70",
        "--aperture 1",
        "--aperture 1 --focus 0.3,0.6",
        "--exposure -1",
        "--no-tonemap",
        "--no-denoise",
        "--no-smooth",
        "--background #fff",
    ];
    let pictures = flags.map(|flag| picture(&sandbox, &format!("--trace --samples 4 {flag}")));
    for (index, picture) in pictures.iter().enumerate() {
        assert!(!pictures[..index].contains(picture), "{}", flags[index]);
    }
}

#[test]
fn the_ground_lies_under_the_model_and_shows_only_its_shadow() {
    let sandbox = holding(cube(4, 1));
    let [bare, grounded] = ["--no-ground", ""]
        .map(|flag| picture(&sandbox, &format!("--trace --zoom 0.4 --sun-yaw 180 {flag}")));
    // Just under the cube's lowest corner.
    let (x, y, _) = bare.enumerate_pixels().filter(|(_, _, pixel)| pixel[3] > 0).last().unwrap();
    assert!((60..200).contains(&grounded.get_pixel(x, y + 1)[3]));
    assert!(!touches_the_edge(&grounded));
}

#[test]
fn a_model_just_fits_with_perspective_too() {
    let sandbox = holding(vox::write(&scene(vec![model([30, 9, 5], |_| 1)], vec![Node::shape(0)])));
    for degrees in [10, 60, 120] {
        let with_zoom = |zoom| {
            picture(&sandbox, &format!("--trace --no-ground --samples 8 --fov {degrees} --zoom {zoom}"))
        };
        assert_eq!([0.97, 1.2].map(|zoom| touches_the_edge(&with_zoom(zoom))), [false, true], "{degrees}");
    }
}

#[test]
fn a_turntable_goes_once_round_and_keeps_the_model_in_view() {
    let sandbox =
        holding(vox::write(&scene(vec![model([12, 2, 4], |[x, ..]| 1 + x / 6)], vec![Node::shape(0)])));
    for flags in ["", "--trace --samples 4 --no-ground"] {
        let command = format!("voxbake export a.vox --size 60 --yaw 180 --pitch 0 --turntable 4 {flags}");
        sandbox.run(&format!("{command} -o a.webp")).ok();
        sandbox.run(&format!("{command} -o a.gif")).ok();
        let gif = GIF.read_picture(&sandbox.read("a.gif"), Frames::All).unwrap().frames;
        let gif = gif.into_iter().map(|frame| (frame.image, frame.milliseconds.unwrap())).collect();
        for frames in [webp_frames(sandbox.read("a.webp")), gif] {
            assert_eq!(frames.iter().map(|frame| frame.1).collect::<Vec<_>>(), [1000; 4]);
            let is_red =
                |frame: usize, x| frames[frame].0.get_pixel(x, 30)[0] > frames[frame].0.get_pixel(x, 30)[1];
            assert_eq!(
                [is_red(0, 10), is_red(1, 30), is_red(2, 10), is_red(3, 30)],
                [true, false, false, true]
            );
            assert!(frames.iter().all(|(picture, _)| !touches_the_edge(picture)));
            assert!(covered(&frames[0].0) > 4 * covered(&frames[1].0));
        }
    }
}

#[test]
fn a_traced_gif_has_a_backdrop_for_its_shadow_and_a_webp_stays_clear() {
    let sandbox = holding(robot());
    for file in ["a.gif", "a.webp"] {
        sandbox
            .run(&format!(
                "voxbake export a.vox -o {file} --size 32 --trace --samples 4 --turntable 3 --fps 10"
            ))
            .ok();
    }
    let gif = GIF.read_picture(&sandbox.read("a.gif"), Frames::All).unwrap().frames;
    assert!(gif.iter().all(|frame| covered(&frame.image) == 32 * 32 && frame.milliseconds == Some(100)));
    assert!(webp_frames(sandbox.read("a.webp")).iter().all(|(picture, _)| picture.get_pixel(0, 0)[3] == 0));
}

#[test]
fn a_clip_plays_while_the_turntable_turns() {
    let sandbox = holding(vox::write(&clock()));
    let hand_is_right_of_post = |flags: &str| {
        sandbox
            .run(&format!(
                "voxbake export a.vox -o a.webp --size 40 --yaw 180 --pitch 0 --turntable 4 {flags}"
            ))
            .ok();
        let frames = webp_frames(sandbox.read("a.webp"));
        [0, 2].map(|frame| {
            let shown = frames[frame].0.enumerate_pixels().filter(|(_, _, pixel)| pixel[3] == 255);
            let (_, _, rightmost) = shown.max_by_key(|&(x, ..)| x).unwrap();
            rightmost[1] > rightmost[0]
        })
    };
    assert_eq!(hand_is_right_of_post(""), [true, false]);
    // Half a turn of the hand undoes half a turn of the camera.
    assert_eq!(hand_is_right_of_post("--fps 2 --clip turn"), [true, true]);
}

#[test]
fn a_frame_of_a_webp_replaces_the_last_and_is_cleared_after() {
    let sandbox = holding(cube(2, 1));
    sandbox.run("voxbake export a.vox -o a.webp --size 8 --turntable 2").ok();
    let bytes = sandbox.read("a.webp");
    let frame = bytes.windows(4).position(|name| name == b"ANMF").unwrap();
    assert_eq!(bytes[frame + 8 + 15], 0b11);
}

#[test]
fn a_webp_of_one_pose_is_the_png_of_it() {
    let sandbox = holding(cube(3, 3));
    sandbox.run("voxbake export a.vox -o a.webp --size 48").ok();
    assert!(sandbox.picture("a.webp") == picture(&sandbox, ""));
}

#[test]
fn a_rule_traces_a_sprite() {
    let sandbox = holding(cube(4, 1));
    let rule = r##"{"match": "a", "trim": false, "bleed": false, "render": [
        {"name": "lit", "size": 48, "yaw": 215, "trace": true, "samples": 8, "lighting": "sunset", "sky": "#446", "sun": 2, "ground": true},
        {"name": "round", "size": 16, "directions": 2, "trace": true, "samples": 2}]}"##;
    sandbox.write("voxbake.json", format!(r#"{{"rules": [{rule}]}}"#));
    let pack = sandbox.bake();
    let exported = picture(&sandbox, "--trace --samples 8 --lighting sunset --sky #446 --sun 2");
    assert!(pixels(&pack, &pack.sprite("a/lit").unwrap().frames[0]) == exported.as_chunks::<4>().0);
    assert_eq!(pack.sprite("a/round").unwrap().frames.len(), 2);
}

#[test]
fn what_cannot_be_done_is_said() {
    let sandbox = holding(cube(2, 1));
    let wrong_calls = [
        ("--samples 8", "--trace"),
        ("--trace --samples 0", "1..=65536"),
        ("--trace --sun nan", "from 0 to 1000"),
        ("--trace --sky blue", "a colour such as"),
        ("--trace --aperture 1 --focus 2,0", "two numbers from 0 to 1"),
        ("--turntable 0", "1..=720"),
    ];
    for (flags, phrase) in wrong_calls {
        sandbox.run(&format!("voxbake export a.vox -o a.gif {flags}")).fails(2, &[phrase]);
    }
    sandbox
        .run("voxbake export a.vox -o a.gif --turntable 720 --size 4096")
        .fails(1, &["a.vox", "past the limit"]);
    sandbox.run("voxbake export a.vox -o a.glb --trace").fails(0, &["`--trace` was ignored"]);
    sandbox
        .run("voxbake export a.vox -o a.png --size 8 --turntable 9")
        .fails(0, &["`--turntable` was ignored"]);

    let with_keys = |keys: &str| {
        sandbox
            .write("voxbake.json", format!(r#"{{"rules": [{{"match": "a.vox", "render": [{{{keys}}}]}}]}}"#));
        sandbox.run("voxbake check .")
    };
    with_keys(r#""sun": 2"#).fails(0, &["`sun` does nothing for the sprite `icon`"]);
    with_keys(r#""trace": true, "size": 4096, "samples": 1000"#).fails(1, &["a.vox", "samples in all"]);
}
