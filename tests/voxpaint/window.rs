//! The real window, on a virtual display.

use voxcade_harness::{Display, Sandbox, eventually};
use voxcade_voxel::vox;

use crate::documents::{SLAB, bytes, made, scene};

#[test]
#[ignore = "needs Xvfb"]
fn a_click_survives_a_crash_and_is_saved_and_baked() {
    let (sandbox, display) = (Sandbox::default(), Display::start(1024, 768));
    sandbox.write("art/slab.vox", bytes(&made(&format!("vox.palette(10, '#ff0000') {SLAB}")).document));
    let await_title = |title: &str| eventually(title, || display.title().starts_with(title).then_some(()));
    let painter = display.open(&mut sandbox.command("voxpaint art/slab.vox"), "voxpaint");
    eventually("the model in the middle", || {
        let [red, green, _] = display.screenshot().get_pixel(500, 400).0;
        (red > 120 && green < 80).then_some(())
    });
    display.xdotool("mousemove 512 384 click 1");
    await_title("slab.vox* - voxpaint");
    eventually("a recovery file", || {
        let mut files = std::fs::read_dir(sandbox.data_dir().join("recovery")).ok()?.flatten();
        let file = files.find(|file| file.path().extension().is_some_and(|extension| extension == "vox"))?;
        (vox::read(&std::fs::read(file.path()).ok()?).ok()?.scene.facts().voxels == 73).then_some(())
    });
    drop(painter);
    assert_eq!(scene(&sandbox.read("art/slab.vox")).facts().voxels, 72);

    let mut painter = display.open(&mut sandbox.command("voxpaint"), "voxpaint");
    await_title("untitled - voxpaint");
    display.xdotool("key Return");
    await_title("slab.vox* - voxpaint");
    display.xdotool("key ctrl+s");
    await_title("slab.vox - voxpaint");
    display.xdotool("key ctrl+q");
    assert!(eventually("the end", || painter.0.try_wait().unwrap()).success());
    assert_eq!(std::fs::read_dir(sandbox.data_dir().join("recovery")).unwrap().count(), 0);
    sandbox.run("voxbake build art -o art.vxpack").ok();
    sandbox.run("voxbake export art.vxpack --asset slab -o baked.vox").ok();
    assert_eq!(scene(&sandbox.read("baked.vox")).facts().voxels, 73);
}

#[test]
#[ignore = "needs Xvfb"]
fn white_is_white_from_every_side_and_unlit() {
    let sandbox = Sandbox::default();
    let display = Display::start(1024, 768);
    sandbox.write(
        "cube.vox",
        bytes(&made("vox.color('#e0e0e0') vox.box(-4, -4, 0, 4, 4, 8) vox.pivot(9, 9, 9)").document),
    );
    let _painter = display.open(&mut sandbox.command("voxpaint cube.vox"), "voxpaint");
    // The title changes with each undo and redo, and so tells that the keys before have been seen.
    display.xdotool("key alt+n");
    for keys in ["8", "9", "ctrl+7", "0 6"] {
        for (step, title) in [("ctrl+z", "cube.vox - "), ("ctrl+y", "cube.vox* - ")] {
            display.xdotool(&format!("key {step}"));
            eventually(title, || display.title().starts_with(title).then_some(()));
            if step == "ctrl+z" {
                display.xdotool(&format!("key {keys}"));
            }
        }
        eventually(keys, || {
            let picture = display.screenshot();
            let is_true = |pixel: &image::Rgb<u8>| pixel.0.iter().all(|channel| channel.abs_diff(0xe0) <= 1);
            let middle = image::imageops::crop_imm(&picture, 462, 340, 100, 100).to_image();
            (middle.pixels().filter(|pixel| is_true(pixel)).count() > 7500).then_some(())
        });
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn voxels_are_copied_from_one_running_painter_to_another() {
    let sandbox = Sandbox::default();
    let display = Display::start(1024, 768);
    sandbox
        .write("from.vox", bytes(&made("vox.set(0, 0, 0, '#123456') vox.set(1, 0, 0, '#123456')").document));
    let await_title = |title: &str| eventually(title, || display.title().starts_with(title).then_some(()));
    let _first = display.open(&mut sandbox.command("voxpaint from.vox"), "from.vox");
    display.xdotool("key ctrl+x");
    await_title("from.vox* - ");
    let _second = display.open(&mut sandbox.command("voxpaint to.vox"), "to.vox");
    display.xdotool("key ctrl+v");
    await_title("to.vox* - ");
    display.xdotool("key ctrl+s");
    await_title("to.vox - ");
    assert_eq!(
        scene(&sandbox.read("to.vox")).facts().color_sum,
        [0x12, 0x34, 0x56].map(|channel| 2 * channel)
    );
}

#[test]
fn without_a_display_the_painter_says_how_to_work_without_one() {
    Sandbox::default().run("voxpaint").fails(1, &["no display", "--script"]);
}
