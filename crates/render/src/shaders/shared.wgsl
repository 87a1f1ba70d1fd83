struct Globals {
    to_clip: mat4x4f,
    to_light: mat4x4f,
    // A point, or with w = 0 a direction.
    eye: vec4f,
    // The middle of the ball within which shadows fall, then its radius.
    shadow_ball: vec4f,
    sun_direction: vec3f,
    // The width of a shadow texel in the world.
    shadow_texel: f32,
    sun: vec3f,
    exposure: f32,
    ambient: vec3f,
    edges: f32,
    background: vec3f,
    fog: f32,
    underlight: vec3f,
    bloom: f32,
    scenery_tint: vec3f,
    vignette: f32,
    // The pixels of the picture, and of the scene, which may be smaller.
    screen: vec2f,
    scene: vec2f,
    // How far a unit across and a unit up are in clip space.
    lens: vec2f,
    scenery_sun: f32,
    padding: f32,
    // Each has its middle in the picture, its radius in picture heights, and its strength.
    ripples: array<vec4f, 4>,
}

@group(0) @binding(0) var<uniform> globals: Globals;
@group(1) @binding(0) var picture: texture_2d<f32>;
@group(1) @binding(1) var smooth_sampler: sampler;

fn to_linear(color: vec3f) -> vec3f {
    return select(pow((color + 0.055) / 1.055, vec3f(2.4)), color / 12.92, color <= vec3f(0.04045));
}

fn to_srgb(color: vec3f) -> vec3f {
    return select(1.055 * pow(color, vec3f(1.0 / 2.4)) - 0.055, color * 12.92, color <= vec3f(0.0031308));
}

fn to_output(color: vec3f) -> vec3f {
    if OUTPUT_IS_SRGB {
        return color;
    }
    return to_srgb(color);
}

// Colours up to white stay as they are. Brighter ones burn towards white: red by way of yellow, and blue of cyan.
fn tone_map(color: vec3f) -> vec3f {
    let peak = max(max(color.r, color.g), max(color.b, 1.0));
    let hue = mix(color / peak, min(color, vec3f(1.0)), 0.55);
    return mix(vec3f(1.0), hue, 1.0 / (1.0 + vec3f(0.1, 0.22, 0.07) * (peak - 1.0)));
}

// A scene of bytes cannot hold light beyond white, so that is mapped before it is stored.
fn to_scene(color: vec3f) -> vec3f {
    if IS_CINEMATIC && !IS_HDR {
        return tone_map(color);
    }
    // Half floats end at 65504.
    return min(color, vec3f(1000.0));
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
