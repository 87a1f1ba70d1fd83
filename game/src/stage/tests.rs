//! Frames of the built-in game.

use glam::{Quat, Vec3Swizzles, vec2};
use voxcade_render::{Gpu, Quad, Renderer};
use voxcade_sim::{Input, InterpolatedView, Setup, World, autopilot, dev};

use super::colors::DARK;
use super::*;

const SIZE: [u32; 2] = [1280, 720];

fn stage() -> Stage {
    Stage::new(&Gpu::headless().unwrap(), Renderer::CAPTURE_FORMAT, Tier::LOW)
}

fn outpost() -> World {
    let setup = Setup { level: "outpost".into(), seed: 1, ..Setup::default() };
    World::new(crate::packs::built_in().unwrap(), &setup).unwrap()
}

#[test]
fn the_zero_is_hollow_so_that_no_blur_makes_an_eight_of_it() {
    let sheet = image::load_from_memory(include_bytes!("../../../assets-src/fonts/arcade.png")).unwrap();
    let sheet = sheet.into_rgba8();
    // The digits start the second row of cells, which are 8 by 10.
    let ink_inside = |digit: u32| {
        let inside = (12..17).flat_map(|y| (2..5).map(move |x| (8 * digit + x, y)));
        inside.filter(|&at| sheet[at][3] > 0).count()
    };
    assert_eq!([ink_inside(0), ink_inside(8)], [0, 3]);
}

fn overlap(a: &Quad, b: &Quad) -> bool {
    let reach = (a.across + a.down + b.across + b.down).xy().abs() / 2.0;
    (a.middle() - b.middle()).xy().abs().cmplt(reach).all()
}

#[test]
#[ignore = "needs a graphics adapter"]
fn no_fence_crosses_the_hint_that_tells_how_to_dash_through_it() {
    let start = outpost();
    let hint = start.level().events.iter().position(|event| event.message.contains("DASH")).unwrap();
    let mut world = dev::at_event(&start, hint).unwrap();
    let mut stage = stage();
    let mut most_shots = 0;
    while world.progress.message.contains("DASH") {
        let view = InterpolatedView::new(&world);
        draw_world(&mut stage, &world, &view, 1.0, &SceneOptions::default(), SIZE);
        let shots: Vec<_> = stage.frame.overlay.iter().map(|(_, quad)| *quad).collect();
        let hud = Hud::plain(world.content(), &stage.text);
        draw_hud(&mut stage, &world, &view, &hud);
        let is_backing = |quad: &&Quad| quad.tint[..3] == DARK[..3] && quad.across.x > 300.0;
        let backings: Vec<_> = stage.frame.overlay.iter().map(|(_, quad)| quad).filter(is_backing).collect();
        assert_eq!(backings.len(), 2);
        let is_crossed = backings.iter().any(|backing| shots.iter().any(|shot| overlap(shot, backing)));
        assert!(!is_crossed, "{} seconds before it goes", world.progress.message_wait);
        most_shots = most_shots.max(shots.len());
        (0..6).for_each(|_| world.step(Input::default()).unwrap());
    }
    assert!(most_shots > 28, "{most_shots}");
}

/// The first stage, played until something has just been destroyed.
fn at_a_blast() -> (World, InterpolatedView) {
    let mut world = outpost();
    let mut view = InterpolatedView::new(&world);
    while world.progress.tick < 200 || !view.effects.flares.iter().any(|flare| flare.reach > 10.0) {
        world.step(autopilot(&world)).unwrap();
        view.step(&world);
    }
    (world, view)
}

#[test]
#[ignore = "needs a graphics adapter"]
fn the_settings_for_flashes_and_shake_dim_a_blast_and_hold_the_camera() {
    let (world, view) = at_a_blast();
    let mut stage = stage();
    let mut look = |options: SceneOptions| {
        draw_world(&mut stage, &world, &view, 1.0, &options, SIZE);
        let frame = &stage.frame;
        let light = frame.lights.iter().filter(|light| light.radius > 10.0).map(|light| light.strength);
        let glow = frame.sprites.iter().map(|(_, quad)| quad.additive).fold(0.0, f32::max);
        (light.sum::<f32>(), glow, frame.camera.pose.w_axis.x)
    };
    let (light, glow, sideways) = look(SceneOptions::default());
    assert!(light > 1.0 && glow > 1.0 && sideways != 0.0);
    let calm = look(SceneOptions { reduced_flashing: true, reduced_shake: true, ..SceneOptions::default() });
    assert!(calm.0 < light / 5.0 && calm.1 == 1.0 && calm.2 == 0.0, "{calm:?}");
}

#[test]
#[ignore = "needs a graphics adapter"]
fn no_enemy_shows_in_the_headroom_of_an_exhibit() {
    const SMALL: [u32; 2] = [320, 180];
    let (world, view) = at_a_blast();
    let mut stage = stage();
    let mut brightest_in_the_top_third = |headroom: f32| {
        let options = SceneOptions { is_backdrop: true, headroom, ..SceneOptions::default() };
        draw_world(&mut stage, &world, &view, 1.0, &options, SMALL);
        let exhibit = Exhibit {
            mesh: (*world.content().game.logo).clone(),
            middle: vec2(0.5, 0.9),
            room: vec2(0.1, 0.1),
            turn: Quat::IDENTITY,
            headroom,
            seconds: 0.0,
        };
        draw_exhibit(&mut stage, world.content(), &exhibit);
        // A halo may reach in from below.
        stage.frame.lighting.bloom = 0.0;
        let pixels = stage.renderer.capture(&stage.frame, SMALL).unwrap();
        pixels.as_chunks::<4>().0[..320 * 60].iter().map(|[_, green, ..]| *green).max().unwrap()
    };
    assert!(brightest_in_the_top_third(0.0) > 200);
    assert!(brightest_in_the_top_third(0.34) < 60);
}
