//! What every shader knows about a frame.

use bytemuck::{Pod, Zeroable};
use glam::{Mat4, UVec2, Vec2, Vec3, Vec4};

use crate::frame::{Camera, Frame};
use crate::lighting::{Lighting, Ripple};

/// The length of `ripples` in `shared.wgsl`.
const MAX_RIPPLES: usize = 4;

/// `Globals` in `shared.wgsl`. A `vec3f` there starts on 16 bytes, so a number follows each.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Globals {
    to_clip: Mat4,
    to_light: Mat4,
    /// A point, or with a W of 0 a direction.
    eye: Vec4,
    shadow_ball: Vec4,
    sun_direction: Vec3,
    /// The width of a shadow texel in the world.
    shadow_texel: f32,
    sun: Vec3,
    exposure: f32,
    ambient: Vec3,
    edges: f32,
    background: Vec3,
    fog: f32,
    underlight: Vec3,
    bloom: f32,
    scenery_tint: Vec3,
    vignette: f32,
    screen: Vec2,
    scene: Vec2,
    /// How far a unit across and a unit up are in clip space.
    lens: Vec2,
    scenery_sun: f32,
    padding: f32,
    ripples: [Vec4; MAX_RIPPLES],
}

/// The sizes of what a frame is drawn to, in pixels.
pub struct Sizes {
    pub output: [u32; 2],
    pub scene: [u32; 2],
    pub shadow_side: u32,
}

impl Globals {
    pub fn new(frame: &Frame, sizes: &Sizes) -> Self {
        let Frame { camera, lighting, .. } = frame;
        let (middle, radius) = lighting.shadow_ball;
        let mut ripples = [Vec4::ZERO; MAX_RIPPLES];
        let seen = frame.ripples.iter().filter_map(|ripple| in_picture(ripple, camera));
        for (slot, ripple) in ripples.iter_mut().zip(seen) {
            *slot = ripple;
        }
        Self {
            to_clip: camera.matrix(),
            to_light: sun_camera(lighting).matrix(),
            eye: camera.eye(),
            shadow_ball: middle.extend(radius),
            sun_direction: lighting.sun_direction.normalize(),
            shadow_texel: 2.0 * radius / sizes.shadow_side as f32,
            sun: lighting.sun,
            exposure: lighting.exposure,
            ambient: lighting.ambient,
            edges: lighting.edges,
            background: lighting.background,
            fog: lighting.fog,
            underlight: lighting.underlight,
            bloom: lighting.bloom,
            scenery_tint: lighting.scenery_tint,
            vignette: lighting.vignette,
            screen: UVec2::from(sizes.output).as_vec2(),
            scene: UVec2::from(sizes.scene).as_vec2(),
            lens: Vec2::new(camera.projection.x_axis.x, camera.projection.y_axis.y),
            scenery_sun: lighting.scenery_sun,
            padding: 0.0,
            ripples,
        }
    }
}

/// What the shadow map is drawn through.
pub fn sun_camera(lighting: &Lighting) -> Camera {
    let sun_direction = lighting.sun_direction.normalize();
    let (middle, radius) = lighting.shadow_ball;
    let diameter = 2.0 * radius;
    let up = sun_direction.any_orthonormal_vector();
    let pose = glam::camera::rh::view::look_to_mat4(middle, -sun_direction, up).inverse();
    Camera::orthographic(pose, diameter, 1.0, [-diameter, diameter])
}

/// A ripple as the shader takes it, unless it is behind the camera.
fn in_picture(ripple: &Ripple, camera: &Camera) -> Option<Vec4> {
    let clip = camera.matrix() * ripple.position.extend(1.0);
    let middle = Vec2::new(clip.x, -clip.y) / clip.w / 2.0 + 0.5;
    let radius = ripple.radius * camera.projection.y_axis.y / clip.w / 2.0;
    (clip.z > 0.0).then_some(Vec4::new(middle.x, middle.y, radius, ripple.strength))
}

#[cfg(test)]
mod tests {
    use std::mem::offset_of;

    use wgpu::naga::TypeInner;

    use super::*;
    use crate::shaders;

    #[test]
    fn each_field_is_where_the_shaders_read_it() {
        let module = shaders::tests::parse("", shaders::tests::every_setup()[0]);
        let (_, globals) = module.types.iter().find(|(_, ty)| ty.name.as_deref() == Some("Globals")).unwrap();
        let TypeInner::Struct { members, span } = &globals.inner else { panic!("Globals must be a struct") };
        let in_shader: Vec<_> =
            members.iter().map(|member| (member.name.as_deref().unwrap(), member.offset as usize)).collect();
        let in_rust = [
            ("to_clip", offset_of!(Globals, to_clip)),
            ("to_light", offset_of!(Globals, to_light)),
            ("eye", offset_of!(Globals, eye)),
            ("shadow_ball", offset_of!(Globals, shadow_ball)),
            ("sun_direction", offset_of!(Globals, sun_direction)),
            ("shadow_texel", offset_of!(Globals, shadow_texel)),
            ("sun", offset_of!(Globals, sun)),
            ("exposure", offset_of!(Globals, exposure)),
            ("ambient", offset_of!(Globals, ambient)),
            ("edges", offset_of!(Globals, edges)),
            ("background", offset_of!(Globals, background)),
            ("fog", offset_of!(Globals, fog)),
            ("underlight", offset_of!(Globals, underlight)),
            ("bloom", offset_of!(Globals, bloom)),
            ("scenery_tint", offset_of!(Globals, scenery_tint)),
            ("vignette", offset_of!(Globals, vignette)),
            ("screen", offset_of!(Globals, screen)),
            ("scene", offset_of!(Globals, scene)),
            ("lens", offset_of!(Globals, lens)),
            ("scenery_sun", offset_of!(Globals, scenery_sun)),
            ("padding", offset_of!(Globals, padding)),
            ("ripples", offset_of!(Globals, ripples)),
        ];
        assert_eq!(in_shader, in_rust);
        assert_eq!(*span as usize, size_of::<Globals>());
    }

    #[test]
    fn the_shadow_map_covers_the_shadow_ball_under_any_sun() {
        let middle = Vec3::new(10.0, -3.0, 7.0);
        for sun_direction in [Vec3::Y, Vec3::NEG_Z, Vec3::new(-4.0, 8.0, 3.0)] {
            let lighting = Lighting { sun_direction, shadow_ball: (middle, 5.0), ..Lighting::default() };
            let in_map = |offset: Vec3| sun_camera(&lighting).matrix().transform_point3(middle + offset);
            for axis in Vec3::AXES {
                for point in [in_map(axis * 4.99), in_map(axis * -4.99)] {
                    assert!(point.x.abs() < 1.0 && point.y.abs() < 1.0 && (0.0..1.0).contains(&point.z));
                }
            }
            assert!(in_map(sun_direction).z < in_map(Vec3::ZERO).z);
        }
    }
}
