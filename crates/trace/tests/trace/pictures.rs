//! Cameras, the ground, the denoiser, and that a picture is always the same.

use glam::{Affine3A, Vec3};
use voxcade_trace::{Camera, Finish, Instance, Lighting, Model, Render, Scene, Shot, TooLarge};
use voxcade_voxel::{Palette, Run, Swatch};

use crate::studio::{Studio, WHITE, lighting};

/// Paint, metal, glass and a lamp, and all again in a pose.
fn still_life() -> Studio {
    let mut studio = Studio::new()
        .with(Swatch::matt([200, 60, 40]), [0; 3], [11, 0, 11])
        .with(Swatch::with_finish([240, 200, 90], [255, 0, 255, 90]), [1; 3], [4, 8, 4])
        .with(Swatch::with_finish([90, 200, 240], [40, 0, 0, 30]), [6, 1, 6], [10, 5, 10])
        .with(Swatch::with_finish([255, 220, 150], [255, 200, 0, 255]), [8, 2, 8], [8, 3, 8]);
    studio
        .transforms
        .push(Affine3A::from_translation(Vec3::new(-9.0, 2.5, 0.0)) * Affine3A::from_rotation_y(0.5));
    studio
}

fn everything(studio: &Studio) -> Shot {
    let mut shot = studio.shot(40, Lighting::SUNSET);
    shot.size[0] = 51;
    shot.ground = Some(0.0);
    shot.camera.field_of_view = Some(30.0);
    shot.camera.aperture = 0.3;
    shot
}

#[test]
fn the_bytes_are_the_same_on_any_number_of_threads() {
    let studio = still_life();
    let on_threads = |count| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(count).build().unwrap();
        pool.install(|| studio.picture(&everything(&studio), 24, &Finish::default()))
    };
    let alone = on_threads(1);
    assert!(alone.iter().filter(|pixel| pixel[3] == 255).count() > 300);
    assert!(alone == on_threads(2) && alone == on_threads(7));
}

#[test]
fn a_picture_that_is_refined_ends_as_one_traced_at_once() {
    let studio = still_life();
    let scene = studio.scene();
    let mut render = Render::new(&scene, &everything(&studio));
    for count in [1, 0, 2, 21] {
        render = render.add_samples_unless(count, &|| false).unwrap();
    }
    assert!(
        render.develop(&Finish::default()) == studio.picture(&everything(&studio), 24, &Finish::default())
    );
    assert!(render.add_samples_unless(1 << 20, &|| true).is_none());
}

#[test]
fn the_ground_shows_only_its_shadow() {
    let post = Studio::new().with(Swatch::matt([60; 3]), [0; 3], [3, 11, 3]);
    let mut shot = post.shot(64, Lighting::DAY);
    shot.camera.height *= 2.5;
    let bare = post.picture(&shot, 16, &Finish::default());
    shot.ground = Some(0.0);
    let pixels = post.picture(&shot, 16, &Finish::default());
    let in_shadow = |index: &usize| bare[*index][3] == 0 && pixels[*index][3] > 60;
    let shadow: Vec<usize> = (0..pixels.len()).filter(in_shadow).collect();
    assert!(shadow.len() > 30);
    assert!(shadow.iter().all(|&index| pixels[index][0] < 40 && pixels[index][3] < 220));
    // The sun is on the left.
    assert!(shadow.iter().filter(|&index| index % 64 > 32).count() > shadow.len() * 9 / 10);
    assert!(
        (0..64).all(|step| [step, step * 64, step * 64 + 63, 63 * 64 + step].map(|index| pixels[index])
            == [[0; 4]; 4])
    );

    let on_blue = post.picture(&shot, 16, &Finish { background: Some([40, 90, 200]), ..Finish::default() });
    assert_eq!(on_blue[0], [40, 90, 200, 255]);
    assert!(shadow.iter().all(|&index| on_blue[index][2] < 185 && on_blue[index][3] == 255));
}

#[test]
fn the_background_shows_through_glass() {
    let opacity = |color, opacity| {
        let pane = Studio::new().with(Swatch::with_finish(color, [opacity, 0, 0, 0]), [0; 3], [15, 15, 0]);
        pane.picture(&pane.shot(16, Lighting::DAY), 64, &Finish::default())[8 * 16 + 8][3]
    };
    assert!(opacity([255; 3], 0) < 20);
    assert!(opacity([255; 3], 128).abs_diff(130) < 8);
    assert_eq!(opacity([255, 0, 0], 0), 255);
}

#[test]
fn the_denoiser_brings_a_picture_nearer_to_the_truth() {
    let studio = still_life();
    let shot = Shot { ground: Some(0.0), ..studio.shot(96, Lighting::OVERCAST) };
    let finish = |denoise| Finish { denoise, background: Some([200; 3]), ..Finish::default() };
    let truth = studio.picture(&shot, 256, &finish(false));
    let error = |denoise| {
        let pixels = studio.picture(&shot, 8, &finish(denoise));
        let channels = pixels.as_flattened().iter().zip(truth.as_flattened());
        channels.map(|(a, b)| u64::from(a.abs_diff(*b)).pow(2)).sum::<u64>()
    };
    assert!(error(true) * 2 < error(false), "{} and {}", error(true), error(false));
}

#[test]
fn tone_mapping_keeps_dim_colours_and_tells_bright_ones_apart() {
    let block = Studio::new().with(Swatch::matt([200, 90, 12]), [0; 3], [3; 3]);
    let middle = |sky, finish| block.picture(&block.shot(8, lighting(sky, 0.0)), 1, &finish)[4 * 8 + 4];
    let plain = Finish { tone_map: false, ..Finish::default() };
    assert_eq!(middle(1.0, Finish::default()), [200, 90, 12, 255]);
    assert_eq!([middle(2.0, plain)[0], middle(4.0, plain)[0]], [255, 255]);
    assert!(middle(2.0, Finish::default())[0] < middle(4.0, Finish::default())[0]);
    assert_eq!(middle(0.25, Finish { exposure: 2.0, ..plain }), [200, 90, 12, 255]);
}

#[test]
fn without_smoothing_a_pixel_is_clear_or_opaque() {
    let block = Studio::new().with(WHITE, [0; 3], [3; 3]);
    let has_soft_edges = |smooth| {
        let pixels = block.picture(&Shot { smooth, ..block.shot(16, Lighting::DAY) }, 8, &Finish::default());
        pixels.iter().any(|pixel| (1..255).contains(&pixel[3]))
    };
    assert_eq!([true, false].map(has_soft_edges), [true, false]);
}

#[test]
fn with_perspective_what_is_twice_as_far_is_half_as_high() {
    let posts = Studio::new().with(WHITE, [0; 3], [3, 15, 0]).with(WHITE, [8, 0, 16], [11, 15, 16]);
    let heights = |field_of_view| {
        let camera =
            Camera { target: Vec3::new(6.0, 8.0, 17.0), height: 32.0, field_of_view, ..Camera::default() };
        let shot = Shot { size: [32, 32], smooth: false, camera, lighting: Lighting::DAY, ground: None };
        let pixels = posts.picture(&shot, 1, &Finish::default());
        [13, 20].map(|column| pixels.chunks(32).filter(|row| row[column][3] > 0).count())
    };
    assert_eq!([None, Some(90.0)].map(heights), [[16, 16], [8, 16]]);
}

#[test]
fn a_camera_that_goes_round_holds_the_model_at_every_yaw() {
    let studio = still_life();
    for field_of_view in [None, Some(50.0)] {
        let camera = Camera { pitch: 25.0, field_of_view, ..Camera::default() };
        let camera = studio.model(|model| camera.fitted(model.corners(), 1.0));
        let nearness =
            field_of_view.map_or(0.0, |degrees| 2.0 * (degrees / 2.0).to_radians().tan() / camera.height);
        let mut furthest = 0.0f32;
        for yaw in 0..360 {
            let to_view = Camera { yaw: yaw as f32, ..camera }.rotation().transpose();
            for point in studio.model(|model| model.corners().collect::<Vec<_>>()) {
                let seen = to_view * (point - camera.target);
                furthest = furthest.max(seen.truncate().abs().max_element() / (1.0 - seen.z * nearness));
            }
        }
        assert!((furthest / camera.height - 0.5).abs() < 1e-3, "{furthest} of {}", camera.height);
    }
}

#[test]
fn only_what_is_in_focus_is_sharp() {
    let posts = Studio::new().with(WHITE, [0; 3], [7, 31, 0]).with(WHITE, [16, 0, 40], [23, 31, 40]);
    let camera =
        Camera { target: Vec3::new(12.0, 16.0, 20.0), height: 32.0, aperture: 0.5, ..Camera::default() };
    let mut shot = Shot { size: [32, 32], smooth: true, camera, lighting: lighting(1.0, 0.0), ground: None };
    assert_eq!(posts.scene().focus_at(&shot, [0.5, 0.5]), None);
    for (x, expected) in [(0.25, [false, true]), (0.75, [true, false])] {
        shot.camera.focus = posts.scene().focus_at(&shot, [x, 0.5]).unwrap();
        let pixels = posts.picture(&shot, 64, &Finish::default());
        let halves = pixels[16 * 32..17 * 32].chunks(16);
        let is_blurred: Vec<_> =
            halves.map(|half| half.iter().any(|pixel| (30..225).contains(&pixel[3]))).collect();
        assert_eq!(is_blurred, expected);
    }
}

#[test]
fn nothing_and_flattened_parts_give_a_clear_picture() {
    let mut flattened = still_life();
    flattened.transforms = vec![Affine3A::from_scale(Vec3::new(1.0, 0.0, 1.0)), Affine3A::NAN];
    for studio in [Studio::new(), flattened] {
        let shot = Shot { ground: Some(0.0), ..studio.shot(8, Lighting::DAY) };
        assert_eq!(studio.picture(&shot, 4, &Finish::default()), [[0; 4]; 64]);
    }
}

#[test]
fn a_model_far_from_zero_looks_the_same() {
    let near = Studio::new().with(WHITE, [0; 3], [7, 0, 7]).with(WHITE, [2; 3], [4; 3]);
    let mut far = Studio::new().with(WHITE, [0; 3], [7, 0, 7]).with(WHITE, [2; 3], [4; 3]);
    far.transforms = vec![Affine3A::from_translation(Vec3::splat(100_000.0))];
    let [near, far] = [near, far].map(|studio| studio.mean(&studio.shot(32, Lighting::DAY), 16));
    assert!(near.distance(far) < 0.005, "{near} and {far}");
}

#[test]
fn a_model_of_too_many_runs_is_refused() {
    let runs = vec![Run { start: [0; 3], extra: 0, color: 1 }; 1 << 14];
    let instances = vec![Instance { shape: 0, transform: Affine3A::IDENTITY }; 1 << 13];
    let model = Model { palette: &Palette::default(), shapes: vec![&runs], instances };
    assert!(matches!(Scene::new(&model), Err(TooLarge::Runs)));
}
