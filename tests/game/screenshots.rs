//! `sim --screenshot`.

use std::collections::BTreeSet;

use image::RgbImage;
use voxcade_harness::{Ran, Sandbox};

use crate::project::{GALLERY, baked, middle_of};

/// The picture from a run that says nothing, even with no desktop session.
fn screenshot(sandbox: &Sandbox, options: &str) -> RgbImage {
    let mut command = sandbox.command(&format!("voxcade sim --screenshot shot.png {options}"));
    assert_eq!(Ran::from(command.env_remove("XDG_RUNTIME_DIR")).ok().stderr, "");
    image::load_from_memory(&sandbox.read("shot.png")).unwrap().into_rgb8()
}

#[test]
#[ignore = "needs a graphics adapter"]
fn models_appear_where_they_are_and_go_when_they_are_shot() {
    // Debris lies for some seconds, and the level must outlast it.
    let sandbox = baked(&GALLERY.replacen('{', r#"{"game": {"clearDelay": 6},"#, 1));
    let start = screenshot(&sandbox, "--pack game.vxpack --ticks 1");
    let [ship_x, ship_y] = middle_of(&start, 0).unwrap();
    assert!(ship_x < 500 && ship_y > 450);
    let [targets_x, targets_y] = middle_of(&start, 1).unwrap();
    assert!(targets_x > 750 && targets_y < 300);
    assert_eq!(start.dimensions(), (1280, 720));
    assert_eq!(start[(5, 5)].0, [0; 3]);
    let end = screenshot(&sandbox, "--pack game.vxpack --autopilot");
    assert!(middle_of(&end, 0).is_some() && middle_of(&end, 1).is_none());
}

#[test]
#[ignore = "needs a graphics adapter"]
fn the_embedded_game_shows_a_rich_picture_with_its_score() {
    let picture = screenshot(&Sandbox::default(), "--autopilot --ticks 600");
    assert!(picture.pixels().map(|pixel| pixel.0).collect::<BTreeSet<_>>().len() > 2000);
    let digits = picture
        .enumerate_pixels()
        .filter(|(x, y, pixel)| *x < 300 && *y < 100 && pixel.0.iter().all(|&channel| channel > 200));
    assert!(digits.count() > 500);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn text_is_kerned_and_bars_keep_their_thickness_whatever_size_a_font_is_baked_at() {
    let definitions = r##"{"game": {"font": "boxes"}, "levels": {"A": {"background": "#000000", "events": [
      {"position": [0.5, 0, 0.5], "prefab": "sign"}]}},
      "prefabs": {"sign": {"components": [{"type": "Health"}, {"type": "HealthBar"},
        {"type": "Text", "text": "jAVA", "hud": true, "size": 0.13889, "color": "#00ff00"}]}}}"##;
    for size in [8, 40] {
        let sandbox = Sandbox::default();
        sandbox.write("src/boxes.ttf", include_bytes!("../voxbake/boxes.ttf"));
        sandbox.write("src/game.json", definitions);
        let manifest = serde_json::json!({"rules": [{"match": "boxes", "font": {"size": size}}]});
        sandbox.write("src/voxbake.json", manifest.to_string());
        sandbox.run("voxbake build src -o game.vxpack").ok();
        let picture = screenshot(&sandbox, "--pack game.vxpack --ticks 1");
        // At 10 pixels to one of size 8, the `j` starts 1 before the pen, and kerning takes 3 off the 20.
        let green: Vec<u32> = (0..1280).filter(|&x| picture[(x, 400)][1] > 127).collect();
        assert_eq!([green[0], green[green.len() - 1] + 1], [630, 810], "{size}");
        let bar = (0..100).filter(|&y| picture[(640, y)][0] > 150).count();
        assert!((8..=9).contains(&bar), "{size}: {bar}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn without_an_adapter_a_screenshot_gives_one_message_and_sim_alone_works() {
    use crate::project::{assert_one_error, without_drivers};
    let sandbox = Sandbox::default();
    let run = |line: &str| Ran::from(without_drivers(&mut sandbox.command(line)));
    assert_one_error(run("voxcade sim --ticks 1 --screenshot shot.png"), &["no graphics adapter was found"]);
    assert!(!sandbox.path("shot.png").exists());
    run("voxcade sim --ticks 1").ok();
}
