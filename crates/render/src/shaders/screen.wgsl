// Passes over the whole picture. The bloom is taken from what glows, which the scene's alpha tells, and from
// what is brighter than white. It is blurred by shrinking and growing it, and laid over the scene.

@group(2) @binding(0) var bloom: texture_2d<f32>;

struct Fullscreen {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec2f,
}

// One triangle, as far away as can be.
@vertex
fn fullscreen_vertex(@builtin(vertex_index) index: u32) -> Fullscreen {
    let uv = 2.0 * square_corner(index);
    return Fullscreen(vec4f((uv - 0.5) * vec2f(2.0, -2.0), 1.0, 1.0), uv);
}

fn tap(uv: vec2f, x: f32, y: f32) -> vec4f {
    return textureSampleLevel(picture, smooth_sampler, uv + vec2f(x, y) / vec2f(textureDimensions(picture)), 0.0);
}

fn around(uv: vec2f, reach: f32) -> vec4f {
    return (tap(uv, -reach, -reach) + tap(uv, reach, -reach) + tap(uv, -reach, reach) + tap(uv, reach, reach)) / 4.0;
}

@fragment
fn copy(input: Fullscreen) -> @location(0) vec4f {
    return textureLoad(picture, vec2i(input.clip.xy), 0);
}

fn blooming(scene: vec4f) -> vec3f {
    let color = min(scene.rgb, vec3f(8.0));
    let excess = 1.0 - 1.0 / max(max(color.r, color.g), max(color.b, 1.0));
    // At the low quality it is added to what is bright already, too.
    return color * select(0.44 * scene.a, max(0.3 * scene.a, 0.22 * excess), IS_HDR) * select(1.0, 0.8, IS_LOW);
}

@fragment
fn extract(input: Fullscreen) -> @location(0) vec4f {
    let upper = blooming(tap(input.uv, -1.0, -1.0)) + blooming(tap(input.uv, 1.0, -1.0));
    let lower = blooming(tap(input.uv, -1.0, 1.0)) + blooming(tap(input.uv, 1.0, 1.0));
    return vec4f((upper + lower) / 4.0 * globals.bloom, 1.0);
}

@fragment
fn shrink(input: Fullscreen) -> @location(0) vec4f {
    return around(input.uv, 1.0);
}

@fragment
fn grow(input: Fullscreen) -> @location(0) vec4f {
    return around(input.uv, 0.6) * select(1.0, 0.85, IS_HDR);
}

@fragment
fn enlarge(input: Fullscreen) -> @location(0) vec4f {
    return vec4f(textureSampleLevel(picture, smooth_sampler, input.uv, 0.0).rgb, 0.0);
}

// Where the scene is read for a point of the picture.
fn rippled(uv: vec2f) -> vec2f {
    let shape = vec2f(globals.screen.x / globals.screen.y, 1.0);
    var shift = vec2f(0.0);
    for (var index = 0; index < 4; index++) {
        let ripple = globals.ripples[index];
        let outward = (uv - ripple.xy) * shape;
        let width = 0.02 + 0.12 * ripple.z;
        let across = clamp((length(outward) - ripple.z) / width, -1.0, 1.0);
        let window = 1.0 - across * across;
        shift += outward / (length(outward) + 1e-4) * across * window * window * width * ripple.w;
    }
    return uv - shift / shape;
}

fn composed(input: Fullscreen) -> vec3f {
    var uv = input.uv;
    if IS_CINEMATIC && !IS_LOW {
        uv = rippled(uv);
    }
    var color = textureSampleLevel(picture, smooth_sampler, uv, 0.0).rgb;
    if !IS_LOW {
        color += textureSampleLevel(bloom, smooth_sampler, uv, 0.0).rgb * saturate(1.0 - color);
    }
    color *= globals.exposure;
    if IS_CINEMATIC {
        let from_middle = input.uv - 0.5;
        color = tone_map(color) * (1.0 - globals.vignette * smoothstep(0.08, 0.55, dot(from_middle, from_middle)));
    }
    return saturate(color);
}

@fragment
fn compose(input: Fullscreen) -> @location(0) vec4f {
    return vec4f(to_output(composed(input)), 1.0);
}

// The bytes of one pixel of the output, twice.
@fragment
fn compose_pairs(input: Fullscreen) -> @location(0) vec2u {
    let color = vec3u(to_srgb(composed(input)) * 255.0 + 0.5);
    let bytes = select(color, color.bgr, OUTPUT_IS_BGRA);
    return vec2u(bytes.x | (bytes.y << 8u) | (bytes.z << 16u) | 0xff000000u);
}
