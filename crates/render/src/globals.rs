//! What every shader knows about a frame.

use bytemuck::{Pod, Zeroable};
use glam::{Mat4, Vec3, Vec4};

use crate::frame::{Camera, Lighting};

/// `Globals` in `shared.wgsl`. A `vec3f` there starts on 16 bytes, so a number follows each.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Globals {
    to_clip: Mat4,
    to_light: Mat4,
    /// A point, or with a W of 0 a direction.
    eye: Vec4,
    sun_direction: Vec3,
    /// The width of a shadow texel in the world.
    shadow_texel: f32,
    sun: Vec3,
    /// The width of a shadow texel, as a share of the shadow map.
    shadow_step: f32,
    ambient: Vec3,
    edges: f32,
    background: Vec3,
    /// How much of a thing fades for each unit below Y = 0.
    fog: f32,
    /// The picture's width and height in pixels, then padding.
    screen: Vec4,
}

impl Globals {
    pub fn new(camera: &Camera, lighting: &Lighting, [width, height]: [u32; 2], shadow_side: u32) -> Self {
        let sun_direction = lighting.sun_direction.normalize();
        let (middle, radius) = lighting.shadow_ball;
        let diameter = 2.0 * radius;
        let up = sun_direction.any_orthonormal_vector();
        let light_pose = glam::camera::rh::view::look_to_mat4(middle, -sun_direction, up).inverse();
        let light = Camera::orthographic(light_pose, diameter, 1.0, [-diameter, diameter]);
        Self {
            to_clip: camera.matrix(),
            to_light: light.matrix(),
            eye: camera.eye(),
            sun_direction,
            shadow_texel: diameter / shadow_side as f32,
            sun: lighting.sun,
            shadow_step: 1.0 / shadow_side as f32,
            ambient: lighting.ambient,
            edges: lighting.edges,
            background: lighting.background,
            fog: if lighting.fog_depth > 0.0 { 1.0 / lighting.fog_depth } else { 0.0 },
            screen: Vec4::new(width as f32, height as f32, 0.0, 0.0),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::mem::offset_of;

    use wgpu::TextureFormat;
    use wgpu::naga::TypeInner;

    use super::*;
    use crate::quality::Quality;
    use crate::shaders;

    #[test]
    fn each_field_is_where_the_shaders_read_it() {
        let module = shaders::tests::parse("", TextureFormat::Rgba8UnormSrgb, Quality::Low);
        let (_, globals) = module.types.iter().find(|(_, ty)| ty.name.as_deref() == Some("Globals")).unwrap();
        let TypeInner::Struct { members, span } = &globals.inner else { panic!("Globals must be a struct") };
        let in_shader: Vec<_> =
            members.iter().map(|member| (member.name.as_deref().unwrap(), member.offset as usize)).collect();
        let in_rust = [
            ("to_clip", offset_of!(Globals, to_clip)),
            ("to_light", offset_of!(Globals, to_light)),
            ("eye", offset_of!(Globals, eye)),
            ("sun_direction", offset_of!(Globals, sun_direction)),
            ("shadow_texel", offset_of!(Globals, shadow_texel)),
            ("sun", offset_of!(Globals, sun)),
            ("shadow_step", offset_of!(Globals, shadow_step)),
            ("ambient", offset_of!(Globals, ambient)),
            ("edges", offset_of!(Globals, edges)),
            ("background", offset_of!(Globals, background)),
            ("fog", offset_of!(Globals, fog)),
            ("screen", offset_of!(Globals, screen)),
        ];
        assert_eq!(in_shader, in_rust);
        assert_eq!(*span as usize, size_of::<Globals>());
    }

    #[test]
    fn the_shadow_map_covers_the_shadow_ball_under_any_sun() {
        let middle = Vec3::new(10.0, -3.0, 7.0);
        for sun_direction in [Vec3::Y, Vec3::NEG_Z, Vec3::new(-4.0, 8.0, 3.0)] {
            let lighting = Lighting { sun_direction, shadow_ball: (middle, 5.0), ..Lighting::default() };
            let globals = Globals::new(&Camera::default(), &lighting, [1, 1], 1024);
            let in_map = |offset: Vec3| globals.to_light.transform_point3(middle + offset);
            for axis in Vec3::AXES {
                for point in [in_map(axis * 4.99), in_map(axis * -4.99)] {
                    assert!(point.x.abs() < 1.0 && point.y.abs() < 1.0 && (0.0..1.0).contains(&point.z));
                }
            }
            assert!(in_map(sun_direction).z < in_map(Vec3::ZERO).z);
        }
    }
}
