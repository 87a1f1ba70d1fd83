// The glow is taken from the scene's alpha, blurred by shrinking and growing it, and laid over the scene.

@group(2) @binding(0) var glow: texture_2d<f32>;

struct Fullscreen {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec2f,
}

@vertex
fn fullscreen_vertex(@builtin(vertex_index) index: u32) -> Fullscreen {
    let uv = 2.0 * square_corner(index);
    return Fullscreen(vec4f((uv - 0.5) * vec2f(2.0, -2.0), 0.0, 1.0), uv);
}

fn tap(uv: vec2f, x: f32, y: f32) -> vec4f {
    return textureSampleLevel(picture, smooth_sampler, uv + vec2f(x, y) / vec2f(textureDimensions(picture)), 0.0);
}

fn around(uv: vec2f, reach: f32) -> vec4f {
    return (tap(uv, -reach, -reach) + tap(uv, reach, -reach) + tap(uv, -reach, reach) + tap(uv, reach, reach)) / 4.0;
}

@fragment
fn extract(input: Fullscreen) -> @location(0) vec4f {
    let scene = around(input.uv, 1.0);
    return vec4f(scene.rgb * scene.a * 0.4, 1.0);
}

@fragment
fn shrink(input: Fullscreen) -> @location(0) vec4f {
    return around(input.uv, 1.0);
}

@fragment
fn grow(input: Fullscreen) -> @location(0) vec4f {
    return around(input.uv, 0.6);
}

@fragment
fn compose(input: Fullscreen) -> @location(0) vec4f {
    let scene = textureSampleLevel(picture, smooth_sampler, input.uv, 0.0).rgb;
    let light = textureSampleLevel(glow, smooth_sampler, input.uv, 0.0).rgb;
    return vec4f(to_output(saturate(scene + light * 1.1 * (1.0 - scene))), 1.0);
}
