//! Poses as stills, sprite sheets, rendered sprites and GIFs.

use image::RgbaImage;
use pipeline::formats::{Frame, Frames, GIF, encode_gif};
use serde_json::{Value, json};
use voxcade_harness::Sandbox;
use voxcade_pack::Kind;
use voxcade_voxel::{Channel, Clip, FrameDurations, Node, RigClip, Rotation, Scene, vox};

use crate::art::{model, robot, scene, speckled};
use crate::project::{Project, names};
use crate::rigged::{clock, moving};

/// From −Y, with X to the right and Z up.
const FACING: &str = "--yaw 180 --pitch 0 --no-smooth";

fn holding(scene: &Scene) -> Sandbox {
    let sandbox = Sandbox::default();
    sandbox.write("a.vox", vox::write(scene));
    sandbox
}

/// The middle of the pixels in which one channel is the strongest.
fn middle_of(picture: &RgbaImage, channel: usize) -> [f32; 2] {
    let is_wanted =
        |pixel: &image::Rgba<u8>| (0..3).all(|other| other == channel || pixel[other] < pixel[channel]);
    let found: Vec<_> = picture.enumerate_pixels().filter(|(_, _, pixel)| is_wanted(pixel)).collect();
    assert!(!found.is_empty());
    let sum = found.iter().fold([0, 0], |[left, top], (x, y, _)| [left + x, top + y]);
    sum.map(|sum| sum as f32 / found.len() as f32 + 0.5)
}

fn gif_frames(bytes: &[u8]) -> Vec<Frame> {
    GIF.read_picture(bytes, Frames::All).unwrap().frames
}

fn loops(gif: &[u8]) -> bool {
    gif.windows(8).any(|window| window == b"NETSCAPE")
}

#[test]
fn a_part_that_a_rig_turns_looks_like_one_that_was_drawn_so() {
    let shape = speckled([6, 4, 8], 3);
    let sandbox = holding(&moving(shape.clone(), &[(Channel::Rotation, [0.0, 0.0, 180.0])]));
    let mut turned = Node::shape(0);
    turned.keys[0].placement.rotation = Rotation::quarter_turn(2);
    sandbox.write("b.vox", vox::write(&scene(vec![shape], vec![turned])));
    sandbox.run("voxbake export a.vox -o a.png --size 64 --clip move --time 0.5").ok();
    sandbox.run("voxbake export b.vox -o b.png --size 64").ok();
    let [posed, drawn] = ["a.png", "b.png"].map(|file| sandbox.picture(file));
    let unlike = posed.iter().zip(drawn.iter()).filter(|(a, b)| a.abs_diff(**b) > 2).count();
    assert!(unlike < 16, "{unlike} channels differ");
}

#[test]
fn a_still_has_any_angle_and_any_scale() {
    let sandbox = holding(&clock());
    // A sixth of a turn about Y takes the hand from the right to 60 degrees below.
    sandbox.run(&format!("voxbake export a.vox -o a.png --size 128 {FACING} --clip turn --time 2.3333")).ok();
    let picture = sandbox.picture("a.png");
    let [post, hand] = [0, 1].map(|channel| middle_of(&picture, channel));
    let angle = (hand[1] - post[1]).atan2(hand[0] - post[0]).to_degrees();
    assert!((angle - 60.0).abs() < 2.0, "{angle}");

    for (scale, share) in [([2.0, 1.0, 1.0], 0.5), ([1.0, 0.0, 1.0], 1.0), ([0.0; 3], 0.0)] {
        let sandbox = holding(&moving(model([4; 3], |_| 1), &[(Channel::Scale, scale)]));
        sandbox.run(&format!("voxbake export a.vox -o a.png --size 104 {FACING} --time 1")).ok();
        let filled = sandbox.picture("a.png").pixels().filter(|pixel| pixel[3] == 255).count();
        assert_eq!(filled, (share * 100.0 * 100.0) as usize, "{scale:?}");
    }
}

#[test]
fn a_sheet_has_a_row_for_each_clip_and_direction_and_one_pivot() {
    let mut scene = clock();
    scene.root.set_pivot(Some([0.0; 3]));
    let sandbox = holding(&scene);
    sandbox.run(&format!("voxbake export a.vox -o s.png --size 48 --directions 2 --fps 3 {FACING}")).ok();
    let sheet = sandbox.picture("s.png");
    assert_eq!(sheet.dimensions(), (6 * 48, 4 * 48));
    let index: Value = serde_json::from_slice(&sandbox.read("s.json")).unwrap();
    let frames_of = |clip: &str| -> Vec<&Value> {
        let keys = index["animations"][format!("s#{clip}")].as_array().unwrap();
        keys.iter().map(|key| &index["frames"][key.as_str().unwrap()]).collect()
    };
    let durations = |clip| Value::from_iter(frames_of(clip).iter().map(|frame| frame["duration"].clone()));
    assert_eq!(durations("turn/1"), json!([333, 334, 333, 333, 334, 333]));
    assert_eq!(durations("lift/0"), json!([250, 250, 250]));
    assert_eq!(frames_of("lift/0")[1]["frame"], json!({"x": 48, "y": 96, "w": 48, "h": 48}));
    // From behind, the post hides the hand's root, and stays on the pivot while the hand goes round.
    for frame in [frames_of("turn/1"), frames_of("lift/1")].concat() {
        let [x, y] = ["x", "y"].map(|axis| frame["frame"][axis].as_u64().unwrap() as u32);
        let post = middle_of(&image::imageops::crop_imm(&sheet, x, y, 48, 48).to_image(), 0);
        let pivot = ["x", "y"].map(|axis| 48.0 * frame["pivot"][axis].as_f64().unwrap() as f32);
        assert!((0..2).all(|axis| (post[axis] - pivot[axis]).abs() <= 0.5), "{post:?} is not {pivot:?}");
    }
}

#[test]
fn a_rule_renders_clips_with_their_timing() {
    let sandbox = holding(&clock());
    sandbox.manifest(
        r#"{"rules": [{"match": "a", "render": [
            {"name": "all", "size": 8, "animate": true, "directions": 2, "fps": 2},
            {"name": "lift", "size": 8, "clips": ["lift"], "fps": 4},
            {"name": "still", "size": 8, "clips": ["turn"], "time": 0.5}]}]}"#,
    );
    let pack = sandbox.bake();
    let clips = |name: &str| -> Vec<_> {
        let clips = pack.sprite(name).unwrap().clips.into_iter();
        clips.map(|clip| format!("{} {:?} {}", clip.name, clip.frames, clip.looping)).collect()
    };
    let all = [
        "turn/0 [0, 1, 2, 3] true",
        "turn/1 [4, 5, 6, 7] true",
        "lift/0 [8, 9] false",
        "lift/1 [10, 11] false",
    ];
    assert_eq!(clips("a/all"), all);
    assert_eq!(clips("a/lift"), ["lift [0, 1, 2] false"]);
    assert_eq!(clips("a/still"), ["turn [0] true"]);
    let lift = pack.sprite("a/lift").unwrap();
    assert!(lift.frames.iter().all(|frame| frame.milliseconds == 250 && frame.pivot.is_none()));
    assert!(lift.pivot[1] > 0.7, "the hand rises above the origin: {:?}", lift.pivot);

    sandbox.manifest(r#"{"rules": [{"match": "a", "render": [{"size": 8, "clips": ["trun"]}]}]}"#);
    let warning =
        "a clip was left out of the sprite `icon`: the model has no clip named `trun`; it has `turn`, `lift`";
    sandbox.run("voxbake build --deny-warnings").fails(1, &[warning]);
}

#[test]
fn frames_keep_their_durations_in_sprites_and_gifs() {
    let mut scene = vox::read(&robot()).unwrap().scene;
    scene.set_durations(&FrameDurations([(1, 0.7)].into()));
    let sandbox = holding(&scene);
    sandbox.manifest(r#"{"rules": [{"match": "a", "render": [{"size": 8, "animate": true}]}]}"#);
    let frames = sandbox.bake().sprite("a/icon").unwrap().frames;
    assert_eq!(Vec::from_iter(frames.iter().map(|frame| frame.milliseconds)), [250, 700, 250]);
    sandbox.run("voxbake export a.vox -o a.gif --size 32 --clip wave").ok();
    let delays: Vec<_> = gif_frames(&sandbox.read("a.gif")).iter().map(|frame| frame.milliseconds).collect();
    assert_eq!(delays, [Some(250), Some(700)]);
}

#[test]
fn a_gif_plays_a_clip_for_as_long_as_it_lasts_and_is_no_source() {
    let sandbox = holding(&clock());
    sandbox.run(&format!("voxbake export a.vox -o a.gif --size 48 --clip turn --fps 12 {FACING}")).ok();
    sandbox.run(&format!("voxbake export a.vox -o out/s.png --size 48 --clip turn --sheet {FACING}")).ok();
    let frames = gif_frames(&sandbox.read("a.gif"));
    assert_eq!(frames.iter().map(|frame| frame.milliseconds.unwrap()).sum::<u32>(), 2000);
    assert_eq!(frames.len(), 24);
    let sheet = sandbox.picture("out/s.png");
    for (index, frame) in (0..).zip(&frames) {
        assert!(
            frame.image == image::imageops::crop_imm(&sheet, index * 48, 0, 48, 48).to_image(),
            "{index}"
        );
    }
    assert!(loops(&sandbox.read("a.gif")));
    assert!(names(&sandbox.bake(), Kind::Sprite).is_empty());

    sandbox.run("voxbake export a.vox -o b.gif --size 48 --clip lift --fps 500 --background 203040").ok();
    assert!(!loops(&sandbox.read("b.gif")));
    let frames = gif_frames(&sandbox.read("b.gif"));
    assert!(frames.iter().all(|frame| frame.image.pixels().all(|pixel| pixel[3] == 255)));
    assert!(frames[0].image[(0, 0)].0.iter().zip([0x20, 0x30, 0x40]).all(|(a, b)| a.abs_diff(b) <= 2));
    assert!((500..=520).contains(&frames.iter().map(|frame| frame.milliseconds.unwrap()).sum::<u32>()));
}

#[test]
fn a_gif_of_many_colours_or_of_none_stays_close() {
    let rainbow = RgbaImage::from_fn(64, 64, |x, y| [4 * x as u8, 4 * y as u8, 90, 255].into());
    let frames = gif_frames(&encode_gif(&[(rainbow.clone(), 40), (RgbaImage::new(64, 64), 40)], true));
    assert!(frames[0].image.iter().zip(rainbow.iter()).all(|(a, b)| a.abs_diff(*b) < 48));
    assert!(frames[1].image.pixels().all(|pixel| pixel[3] == 0));
    assert_eq!(gif_frames(&encode_gif(&[(RgbaImage::new(2, 2), 0)], false)).len(), 1);
}

#[test]
fn wrong_clips_and_endless_films_are_refused() {
    let mut scene = clock();
    scene.set_rig_clips(&[RigClip::new("turn", 86_400.0, true), RigClip::new("lift", 0.5, false)]);
    scene.set_clips(&[Clip::new("frozen", 0, 0, 0.0, true)]);
    let sandbox = holding(&scene);
    let export = |flags: &str| sandbox.run(&format!("voxbake export a.vox {flags}"));
    for file in ["a.png", "a.gif", "a.glb", "b.vox --voxel-frames"] {
        export(&format!("-o {file} --clip run"))
            .fails(1, &["a.vox: error: the model has no clip named `run`"]);
    }
    export("-o a.gif").fails(1, &["more than the limit of 4096 frames"]);
    export("-o a.gif --clip lift --size 4096").fails(1, &["14 pictures of 4096×4096 are past the limit"]);
    export("-o a.png --clip lift --directions 64 --size 512").fails(1, &["64 rows of 512 pixels"]);
    export("-o a.png --time -1").fails(2, &["write seconds from 0"]);
    export("-o a.png --clip lift --frame 0").fails(2, &["cannot be used with"]);
    export("-o a.gif --clip frozen --size 4").ok();
    let ignored = export("-o a.obj --clip lift --sheet --fps 3").ok().stderr;
    assert!(
        ["--clip", "--sheet", "--fps"].iter().all(|flag| ignored.contains(&format!("`{flag}` was ignored")))
    );
}
