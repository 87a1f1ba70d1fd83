//! How much light there is.

use std::f32::consts::PI;

use glam::{Affine3A, Quat, Vec3};
use voxcade_trace::{Finish, Sun};
use voxcade_voxel::Swatch;

use crate::studio::{Studio, WHITE, assert_near, close_up, lighting};

const LAMP: Swatch = Swatch::with_finish([255; 3], [255, 255, 0, 255]);
const CLEAR_GLASS: Swatch = Swatch::with_finish([255; 3], [0, 0, 0, 0]);

/// A deep cup with a pillar in it, where light bounces many times.
fn cup(swatch: Swatch) -> Studio {
    Studio::new().with(swatch, [0; 3], [11; 3]).without([1; 3], [10, 11, 10]).with(
        swatch,
        [4, 0, 4],
        [6, 9, 6],
    )
}

#[test]
fn in_a_white_furnace_every_pixel_is_the_sky() {
    let mut cup = cup(WHITE);
    let posed = Affine3A::from_scale_rotation_translation(
        Vec3::new(-1.0, 0.6, 1.3),
        Quat::from_rotation_z(0.4),
        Vec3::X * -4.0,
    );
    cup.transforms.push(posed);
    let sky = Swatch::matt([200; 3]).linear()[0];
    let finish = Finish { denoise: false, tone_map: false, ..Finish::default() };
    let pixels = cup.picture(&cup.shot(48, lighting(sky, 0.0)), 64, &finish);
    let covered: Vec<_> = pixels.iter().filter(|pixel| pixel[3] == 255).collect();
    assert!(covered.len() > 500);
    assert!(covered.iter().all(|pixel| pixel[..3].iter().all(|channel| channel.abs_diff(200) <= 2)));
    assert_near(cup.mean(&cup.shot(48, lighting(0.5, 0.0)), 16), 0.5, 0.001);
}

#[test]
fn no_finish_makes_or_loses_light_in_a_furnace() {
    for opacity in [255, 128, 0] {
        for metal in [0, 128, 255] {
            for roughness in [0, 100, 255] {
                let cup = cup(Swatch::with_finish([255; 3], [opacity, 0, metal, roughness]));
                let mean = cup.mean(&cup.shot(32, lighting(0.5, 0.0)), 64);
                assert!(
                    (mean / 0.5 - 1.0).abs().max_element() < 0.02,
                    "{opacity} {metal} {roughness}: {mean}"
                );
            }
        }
    }
}

#[test]
fn a_block_under_an_even_white_sky_has_its_own_colour() {
    let block = Studio::new().with(Swatch::matt([200, 90, 12]), [0; 3], [3; 3]);
    for denoise in [false, true] {
        let finish = Finish { denoise, tone_map: false, ..Finish::default() };
        let pixels = block.picture(&block.shot(16, lighting(1.0, 0.0)), 4, &finish);
        assert_eq!(pixels[8 * 16 + 8], [200, 90, 12, 255]);
        assert_eq!(pixels[0], [0; 4]);
    }
}

#[test]
fn sunlight_follows_the_cosine_whatever_the_size_of_the_sun() {
    let floor = Studio::new().with(WHITE, [0; 3], [3, 0, 3]);
    for (pitch, size) in [(90.0f32, 1.0), (30.0, 5.0), (60.0, 50.0)] {
        let mut light = lighting(0.0, 0.8);
        light.sun = Sun { pitch, size, ..light.sun };
        assert_near(
            floor.mean(&close_up([2.0, 1.0, 2.0], light), 256),
            0.8 * pitch.to_radians().sin(),
            0.003,
        );
    }
}

#[test]
fn a_shadow_is_soft_at_its_edge() {
    let studio =
        Studio::new().with(WHITE, [0; 3], [40, 0, 40]).with(Swatch::matt([0; 3]), [0, 20, 15], [19, 20, 25]);
    let mut light = lighting(0.0, 1.0);
    light.sun.size = 20.0;
    let [deep, edge, open] = [10.0, 20.0, 30.0].map(|x| studio.mean(&close_up([x, 1.0, 20.0], light), 64));
    assert_eq!(deep, Vec3::ZERO);
    assert_near(edge, 0.5, 0.02);
    assert_near(open, 1.0, 0.01);
}

/// The radiance of [`LAMP`].
fn lamp_radiance() -> f32 {
    Studio::new().with(LAMP, [0; 3], [0; 3]).mean(&close_up([0.5, 1.0, 0.5], lighting(0.0, 0.0)), 1).x
}

/// The share of a point's sky, by cosine, that a square fills which hangs level above it.
fn form_factor(side: f32, height: f32) -> f32 {
    let sine = side / 2.0 / (side * side / 4.0 + height * height).sqrt();
    4.0 / PI * sine * sine.atan()
}

#[test]
fn a_lamp_gives_the_light_of_its_form_factor() {
    // Too dark for its own light to come back off the lamp.
    let paint = Swatch::matt([20; 3]);
    for (side, height) in [(1, 30), (1, 2), (5, 6), (9, 5)] {
        let lamp = [[20 - side / 2, 1 + height, 20 - side / 2], [20 + side / 2, 1 + height, 20 + side / 2]];
        let studio = Studio::new().with(paint, [0; 3], [40, 0, 40]).with(LAMP, lamp[0], lamp[1]);
        let mut shot = close_up([20.5, 1.0, 20.5], lighting(0.0, 0.0));
        shot.camera.pitch = 20.0;
        let expected = paint.linear()[0] * lamp_radiance() * form_factor(side as f32, height as f32);
        assert_near(studio.mean(&shot, 256), expected, 0.015);
    }
}

#[test]
fn a_stretched_lamp_gives_the_light_of_its_new_size() {
    let paint = Swatch::matt([20; 3]);
    let mut studio = Studio::new().with(paint, [0; 3], [8, 0, 8]).with(LAMP, [4, 5, 4], [4, 5, 4]);
    studio.transforms = vec![Affine3A::from_scale(Vec3::new(-3.0, 1.5, 3.0))];
    let expected = paint.linear()[0] * lamp_radiance() * form_factor(3.0, 6.0);
    assert_near(studio.mean(&close_up([-13.5, 1.5, 13.5], lighting(0.0, 0.0)), 256), expected, 0.015);
}

#[test]
fn a_glowing_room_holds_the_sum_of_all_bounces() {
    let wall = Swatch::with_finish([200; 3], [255, 60, 0, 255]);
    let room =
        Studio::new().with(wall, [0; 3], [15; 3]).without([1; 3], [14; 3]).with(wall, [2; 3], [4, 9, 3]);
    let outside = room.mean(&close_up([8.0, 16.0, 8.0], lighting(0.0, 0.0)), 1).x;
    let mut shot = close_up([8.0; 3], lighting(0.0, 0.0));
    shot.camera.field_of_view = Some(90.0);
    assert_near(room.mean(&shot, 1024), outside / (1.0 - wall.linear()[0]), 0.005);
}

#[test]
fn a_mirror_shows_the_sun_only_at_its_angle_and_a_rough_one_spreads_it() {
    let glint = |roughness, sun_pitch| {
        let mirror =
            Studio::new().with(Swatch::with_finish([255; 3], [255, 0, 255, roughness]), [0; 3], [3, 0, 3]);
        let mut light = lighting(0.0, 1.0);
        light.sun = Sun { yaw: 180.0, pitch: sun_pitch, size: 10.0, ..light.sun };
        mirror.mean(&close_up([2.0, 1.0, 2.0], light), 64)
    };
    assert_near(glint(0, 40.0), 1.0 / 5f32.to_radians().sin().powi(2), 0.01);
    assert!(glint(0, 70.0).x < 0.01);
    assert!((0.5..10.0).contains(&glint(140, 70.0).x));
}

#[test]
fn glass_bends_a_ray_by_snells_law() {
    let slant = 50f32.to_radians();
    let bent = (slant.sin() / 1.33).asin();
    let seen_at = |run: f32| {
        let z = (32.0 - 20.0 * run) as i32;
        let pool = Studio::new().with(Swatch::matt([0; 3]), [0; 3], [40, 0, 40]).with(
            CLEAR_GLASS,
            [0, 1, 0],
            [40, 20, 40],
        );
        pool.with(LAMP, [20, 0, z], [20, 0, z]).mean(&close_up([20.5, 21.0, 32.0], lighting(0.0, 0.0)), 64).x
    };
    assert!(seen_at(bent.tan()) > 0.9 * lamp_radiance());
    assert!(seen_at(slant.tan()) < 0.01);
}

#[test]
fn sunlight_takes_the_colour_of_the_glass_that_it_goes_through() {
    let pane = Swatch::with_finish([255, 128, 0], [0, 0, 0, 0]);
    let studio = Studio::new().with(WHITE, [0; 3], [40, 0, 40]).with(pane, [18, 30, 18], [22, 30, 22]);
    let light = studio.mean(&close_up([20.5, 1.0, 20.5], lighting(0.0, 1.0)), 16);
    assert!(light.distance(Vec3::from(pane.linear())) < 0.03, "{light}");
}
