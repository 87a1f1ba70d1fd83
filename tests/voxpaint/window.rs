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
fn without_a_display_the_painter_says_how_to_work_without_one() {
    Sandbox::default().run("voxpaint").fails(1, &["no display", "--script"]);
}
