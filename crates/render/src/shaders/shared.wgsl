struct Globals {
    to_clip: mat4x4f,
    to_light: mat4x4f,
    // A point, or with w = 0 a direction.
    eye: vec4f,
    sun_direction: vec3f,
    // The width of a shadow texel in the world, and in the shadow map.
    shadow_texel: f32,
    sun: vec3f,
    shadow_step: f32,
    ambient: vec3f,
    edges: f32,
    background: vec3f,
    fog: f32,
    screen: vec4f,
}

@group(0) @binding(0) var<uniform> globals: Globals;
@group(1) @binding(0) var picture: texture_2d<f32>;
@group(1) @binding(1) var smooth_sampler: sampler;

fn to_linear(color: vec3f) -> vec3f {
    return select(pow((color + 0.055) / 1.055, vec3f(2.4)), color / 12.92, color <= vec3f(0.04045));
}

fn to_output(color: vec3f) -> vec3f {
    if OUTPUT_IS_SRGB {
        return color;
    }
    return select(1.055 * pow(color, vec3f(1.0 / 2.4)) - 0.055, color * 12.92, color <= vec3f(0.0031308));
}

fn to_eye(position: vec3f) -> vec3f {
    return globals.eye.xyz - position * globals.eye.w;
}

// How much of something at this height shows through the fog.
fn clarity(height: f32) -> f32 {
    return 1.0 - saturate(-height * globals.fog);
}

// The corners of two triangles that fill a unit square.
fn square_corner(index: u32) -> vec2f {
    return vec2f(f32((0x32u >> index) & 1u), f32((0x2cu >> index) & 1u));
}
