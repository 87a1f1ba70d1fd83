//! Small frames drawn on whatever adapter there is, which may be a software one.
#![allow(clippy::unwrap_used)]

use std::f32::consts::FRAC_PI_2;

use glam::{Mat4, Vec3, vec3};
use voxcade_render::{
    Camera, Cube, Frame, Gpu, GpuMesh, GpuPalette, Instance, LinePoint, PointLight, Quad, Quality, Renderer,
    Ripple, Style, linear,
};
use voxcade_voxel::{Grid, MeshMode, Mesher, Palette, Swatch};

/// A row of 40 pixels needs padding when it is copied from the GPU.
const SIDE: u32 = 40;

const BLACK: [u8; 4] = [0, 0, 0, 255];
const RED: [u8; 4] = [255, 0, 0, 255];
const GREEN: [u8; 4] = [0, 255, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];

/// A frame seen from above, in which one unit is one pixel and (x, z) is the pixel (x, y).
struct Canvas {
    renderer: Renderer,
    frame: Frame,
}

struct Picture(Vec<u8>);

impl Picture {
    fn at(&self, x: u32, y: u32) -> [u8; 4] {
        self.0.as_chunks().0[(y * SIDE + x) as usize]
    }

    /// Adapters may round differently.
    #[track_caller]
    fn assert_near(&self, x: u32, y: u32, expected: [u8; 4]) {
        let found = self.at(x, y);
        assert!(found.iter().zip(expected).all(|(a, b)| a.abs_diff(b) <= 2), "{found:?} is not {expected:?}");
    }
}

impl Canvas {
    fn new(quality: Quality) -> Self {
        Self::with_style(Style { quality, is_cinematic: false })
    }

    fn cinematic(quality: Quality) -> Self {
        Self::with_style(Style { quality, is_cinematic: true })
    }

    fn with_style(style: Style) -> Self {
        let renderer = Renderer::with_style(&Gpu::headless().unwrap(), Renderer::CAPTURE_FORMAT, style);
        let middle = vec3(SIDE as f32 / 2.0, 0.0, SIDE as f32 / 2.0);
        let pose = Mat4::from_translation(middle + 50.0 * Vec3::Y) * Mat4::from_rotation_x(-FRAC_PI_2);
        let mut frame =
            Frame { camera: Camera::orthographic(pose, SIDE as f32, 1.0, [1.0, 100.0]), ..Frame::default() };
        frame.lighting.shadow_ball = (middle, SIDE as f32);
        Self { renderer, frame }
    }

    /// A slab of `side` × 1 × `side` voxels.
    fn slab(&self, side: usize, swatch: Swatch) -> (GpuMesh, GpuPalette) {
        let palette = Palette([swatch; 256]);
        let mut grid = Grid::new([side, 1, side]);
        grid.cells_mut().fill(1);
        let mut mesher = Mesher::default();
        mesher.load_grid(&grid, &palette);
        let triangles = mesher.mesh(MeshMode::Greedy, true).view().triangles();
        let uploaded = self.renderer.palette(&palette);
        (self.renderer.mesh(&triangles, &palette, &uploaded).unwrap(), uploaded)
    }

    fn add_slab(&mut self, side: usize, swatch: Swatch, instance: Instance) -> GpuPalette {
        let (mesh, palette) = self.slab(side, swatch);
        self.frame.meshes.push((mesh, instance));
        palette
    }

    fn draw(&mut self) -> Picture {
        Picture(self.renderer.capture(&self.frame, [SIDE; 2]).unwrap())
    }
}

fn swatch(color: [u8; 4]) -> Swatch {
    let mut swatch = Swatch::matt([0; 3]);
    swatch.color = color;
    swatch
}

/// An instance that shows its colours as they are.
fn unlit(x: f32, y: f32, z: f32) -> Instance {
    Instance { lit: 0.0, ..Instance::at(Mat4::from_translation(vec3(x, y, z))) }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn meshes_cover_their_pixels_and_nearer_ones_hide_others_at_every_quality() {
    for quality in [Quality::Low, Quality::Medium, Quality::High] {
        let mut canvas = Canvas::new(quality);
        canvas.frame.lighting.background = linear([10, 60, 120, 255]);
        canvas.add_slab(10, swatch(RED), unlit(5.0, 5.0, 20.0));
        canvas.add_slab(10, swatch(GREEN), unlit(10.0, 0.0, 20.0));
        let mut mirrored = unlit(35.0, 0.0, 5.0);
        mirrored.transform *= Mat4::from_scale(vec3(-1.0, 1.0, 1.0));
        canvas.add_slab(10, swatch(BLUE), mirrored);
        let picture = canvas.draw();
        picture.assert_near(4, 20, [10, 60, 120, 255]);
        picture.assert_near(5, 19, [10, 60, 120, 255]);
        picture.assert_near(5, 20, RED);
        picture.assert_near(14, 29, RED);
        picture.assert_near(15, 29, GREEN);
        picture.assert_near(25, 5, BLUE);
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn glass_and_faded_meshes_blend_in_linear_light() {
    let mut canvas = Canvas::new(Quality::Medium);
    canvas.add_slab(10, swatch([255, 0, 0, 128]), unlit(0.0, 5.0, 0.0));
    canvas.add_slab(10, swatch(RED), Instance { tint: [255, 255, 255, 128], ..unlit(20.0, 5.0, 0.0) });
    canvas.add_slab(40, swatch(GREEN), unlit(0.0, 0.0, 0.0));
    let picture = canvas.draw();
    // Half of the light is 188 in sRGB.
    picture.assert_near(5, 5, [188, 188, 0, 255]);
    picture.assert_near(25, 5, [188, 188, 0, 255]);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_shadow_falls_away_from_the_sun_even_from_outside_the_picture() {
    for (quality, has_shadows) in [(Quality::Low, false), (Quality::Medium, true), (Quality::High, true)] {
        let mut canvas = Canvas::new(quality);
        canvas.frame.lighting.sun_direction = vec3(-1.0, 1.0, 0.0);
        canvas.add_slab(40, swatch([200, 200, 200, 255]), Instance::at(Mat4::IDENTITY));
        canvas.add_slab(10, swatch(RED), unlit(-12.0, 15.0, 15.0));
        let picture = canvas.draw();
        let [shaded, ..] = picture.at(8, 20);
        let [sunlit, ..] = picture.at(30, 20);
        assert_eq!(sunlit > shaded.saturating_add(30), has_shadows, "{quality:?}: {shaded} and {sunlit}");
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_colour_that_is_changed_to_glow_lights_the_pixels_around_it() {
    let mut canvas = Canvas::new(Quality::Medium);
    let palette = canvas.add_slab(10, swatch(RED), unlit(15.0, 0.0, 15.0));
    canvas.draw().assert_near(12, 20, BLACK);
    let mut glowing = swatch(GREEN);
    glowing.emission = 255;
    canvas.renderer.update_palette(&palette, &Palette([glowing; 256]));
    let picture = canvas.draw();
    picture.assert_near(20, 20, GREEN);
    let [red, green, ..] = picture.at(12, 20);
    assert!(red == 0 && green > 30, "{red} and {green}");
}

#[test]
#[ignore = "needs a graphics adapter"]
fn cubes_lines_sprites_and_the_overlay_are_drawn_where_they_are() {
    let mut canvas = Canvas::new(Quality::Medium);
    let atlas = canvas.renderer.atlas([2, 1], &[GREEN, BLUE]);
    let sprite = Quad {
        corner: vec3(20.0, 0.0, 0.0),
        across: 20.0 * Vec3::X,
        down: 10.0 * Vec3::Z,
        source: [0.0, 0.0, 2.0, 1.0],
        tint: [255; 4],
        additive: 0.0,
    };
    let label = Quad { corner: vec3(20.0, 30.0, 0.0), down: 10.0 * Vec3::Y, ..sprite };
    let frame = &mut canvas.frame;
    frame.lighting.ambient = Vec3::ONE;
    frame.cubes.push(Cube {
        position: vec3(5.0, 0.0, 5.0),
        size: 6.0,
        turn: Vec3::ZERO,
        color: [255, 0, 0, 0],
    });
    frame.lines.push([0.0, 40.0].map(|x| LinePoint { position: vec3(x, 0.0, 20.5), color: GREEN }));
    frame.sprites.push((atlas.clone(), sprite));
    frame.overlay.push((atlas, label));
    let picture = canvas.draw();
    picture.assert_near(2, 2, RED);
    picture.assert_near(1, 2, BLACK);
    picture.assert_near(10, 20, GREEN);
    picture.assert_near(10, 21, BLACK);
    for y in [5, 35] {
        picture.assert_near(25, y, GREEN);
        picture.assert_near(35, y, BLUE);
    }

    // The overlay stays sharp over a scene that is drawn small.
    canvas.renderer.max_pixels = 100;
    let picture = canvas.draw();
    picture.assert_near(19, 35, BLACK);
    picture.assert_near(20, 35, GREEN);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn more_instances_take_no_more_draw_calls() {
    let mut canvas = Canvas::new(Quality::Medium);
    let (mesh, _) = canvas.slab(1, swatch(RED));
    let output = canvas.renderer.picture([SIDE; 2]).create_view(&Default::default());
    for count in [1, SIDE * SIDE] {
        canvas.frame.clear();
        for index in 0..count {
            let instance = unlit((index % SIDE) as f32, 0.0, (index / SIDE) as f32);
            canvas.frame.meshes.push((mesh.clone(), instance));
        }
        // One for the shadows and one for the scene.
        assert_eq!(canvas.renderer.draw(&canvas.frame, &output, [SIDE; 2]), 2);
    }
    canvas.draw().assert_near(SIDE - 1, SIDE - 1, RED);
}

const GREY: [u8; 4] = [120, 120, 120, 255];

#[test]
#[ignore = "needs a graphics adapter"]
fn a_point_light_colours_what_is_near_it_at_every_quality_and_unlit_colours_stay_true() {
    let mut canvas = Canvas::cinematic(Quality::Low);
    canvas.add_slab(40, swatch(GREY), Instance::at(Mat4::IDENTITY));
    canvas.add_slab(5, swatch([250, 130, 10, 255]), unlit(35.0, 1.0, 0.0));
    for quality in [Quality::Low, Quality::Medium, Quality::High] {
        canvas.renderer.set_quality(quality);
        canvas.frame.lights.clear();
        let before = canvas.draw();
        before.assert_near(37, 2, [250, 130, 10, 255]);
        let light =
            PointLight { position: vec3(10.0, 3.0, 30.0), radius: 9.0, color: Vec3::X, strength: 3.0 };
        canvas.frame.lights.push(light);
        let after = canvas.draw();
        let [red, green, ..] = after.at(10, 30);
        assert!(
            red > before.at(10, 30)[0] + 40 && green == before.at(10, 30)[1],
            "{quality:?}: {red} {green}"
        );
        for [x, y] in [[10, 10], [30, 30]] {
            after.assert_near(x, y, before.at(x, y));
        }
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn light_beyond_white_burns_towards_white_and_blooms() {
    let mut canvas = Canvas::cinematic(Quality::Medium);
    let atlas = canvas.renderer.atlas([1, 1], &[RED]);
    let [plain, bright] = [1.0, 8.0].map(|additive| {
        let (across, down) = (10.0 * Vec3::X, 10.0 * Vec3::Z);
        let source = [0.0, 0.0, 1.0, 1.0];
        let quad = Quad { corner: vec3(15.0, 0.0, 15.0), across, down, source, tint: [255; 4], additive };
        canvas.frame.sprites = vec![(atlas.clone(), quad)];
        canvas.draw()
    });
    plain.assert_near(20, 20, RED);
    plain.assert_near(12, 20, BLACK);
    let [red, green, ..] = bright.at(20, 20);
    assert!(red == 255 && (100..250).contains(&green), "{red} and {green}");
    assert!(bright.at(12, 20)[0] > 60);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_shadow_is_softer_the_further_it_falls_and_ground_is_darker_beside_a_wall() {
    let mut canvas = Canvas::cinematic(Quality::High);
    // So wide that a shadow's texel is half a pixel.
    canvas.frame.lighting.shadow_ball.1 = 500.0;
    canvas.frame.lighting.sun_direction = vec3(-1.0, 1.0, 0.0);
    canvas.frame.lighting.ambient = Vec3::ZERO;
    canvas.add_slab(40, swatch(GREY), Instance::at(Mat4::IDENTITY));
    let [near, far] = [12.0, 45.0].map(|height| {
        canvas.frame.meshes.truncate(1);
        canvas.add_slab(40, swatch(RED), unlit(-30.0 - height, height, 0.0));
        let picture = canvas.draw();
        let partly_lit = 10..picture.at(35, 20)[1] - 10;
        (1..20).filter(|&x| partly_lit.contains(&picture.at(x, 20)[1])).count()
    });
    assert!(far >= near + 2, "{near} and {far}");

    canvas.frame.meshes.truncate(1);
    canvas.frame.lighting = Default::default();
    canvas.frame.lighting.sun = Vec3::ZERO;
    canvas.frame.lighting.shadow_ball.1 = 200.0;
    canvas.add_slab(10, swatch(RED), unlit(0.0, 8.0, 15.0));
    let picture = canvas.draw();
    assert!(picture.at(10, 20)[1] + 4 < picture.at(30, 20)[1]);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_ripple_bends_the_scene_and_not_the_overlay() {
    let mut canvas = Canvas::cinematic(Quality::Medium);
    canvas.add_slab(31, swatch(GREEN), unlit(0.0, 0.0, 0.0));
    let (across, down) = (31.0 * Vec3::X, Vec3::Y);
    let source = [0.0, 0.0, 1.0, 1.0];
    let label = Quad { corner: vec3(0.0, 21.0, 0.0), across, down, source, tint: [255; 4], additive: 0.0 };
    canvas.frame.overlay.push((canvas.renderer.atlas([1, 1], &[BLUE]), label));
    canvas.draw().assert_near(31, 20, BLACK);
    canvas.frame.ripples.push(Ripple { position: vec3(20.0, 0.0, 20.0), radius: 10.5, strength: 1.0 });
    let picture = canvas.draw();
    assert!(picture.at(31, 20)[1] > 100);
    picture.assert_near(30, 21, BLUE);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn still_scenery_is_drawn_once_and_looks_the_same_from_its_picture() {
    let mut canvas = Canvas::cinematic(Quality::Low);
    canvas.add_slab(30, swatch(GREEN), unlit(0.0, -10.0, 0.0));
    canvas.add_slab(10, swatch(RED), unlit(5.0, 0.0, 5.0));
    let direct = canvas.draw();
    let output = canvas.renderer.picture([SIDE; 2]).create_view(&Default::default());
    assert_eq!([(); 3].map(|()| canvas.renderer.draw(&canvas.frame, &output, [SIDE; 2])), [2, 1, 1]);
    assert!(canvas.draw().0 == direct.0);
    canvas.frame.meshes[0].1 = unlit(10.0, -10.0, 0.0);
    canvas.draw().assert_near(35, 5, GREEN);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_scene_of_half_the_size_fills_an_odd_picture_in_either_order_of_bytes() {
    const ODD: u32 = SIDE - 1;
    for (format, expected) in [
        (Renderer::CAPTURE_FORMAT, [250, 130, 10, 255]),
        (wgpu::TextureFormat::Bgra8Unorm, [10, 130, 250, 255]),
    ] {
        let mut canvas = Canvas::new(Quality::Low);
        canvas.renderer = Renderer::new(&Gpu::headless().unwrap(), format, Quality::Low);
        canvas.renderer.max_pixels = SIDE * SIDE / 4;
        canvas.add_slab(20, swatch([250, 130, 10, 255]), unlit(20.0, 0.0, 20.0));
        let pixels = canvas.renderer.capture(&canvas.frame, [ODD; 2]).unwrap();
        let at = |x: u32, y: u32| pixels.as_chunks::<4>().0[(y * ODD + x) as usize];
        assert_eq!([at(22, 22), at(23, 23), at(ODD - 1, ODD - 1)], [expected; 3]);
        assert_eq!([at(0, 0), at(17, 30), at(30, 17)], [BLACK; 3]);
    }
}
