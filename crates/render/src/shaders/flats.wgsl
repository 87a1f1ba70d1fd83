// Sprites, lines and pools of light.

struct QuadInput {
    @builtin(vertex_index) index: u32,
    @location(0) corner: vec3f,
    @location(1) across: vec3f,
    @location(2) down: vec3f,
    @location(3) source: vec4f,
    @location(4) tint: vec4f,
    @location(5) additive: f32,
}

struct Sprite {
    @builtin(position) clip: vec4f,
    @location(0) texel: vec2f,
    @location(1) tint: vec4f,
    @location(2) additive: f32,
}

fn sprite(input: QuadInput) -> Sprite {
    let corner = square_corner(input.index);
    let position = input.corner + input.across * corner.x + input.down * corner.y;
    let texel = input.source.xy + input.source.zw * corner;
    let tint = vec4f(to_linear(input.tint.rgb) * select(input.additive, 1.0, input.additive == 0.0), input.tint.a);
    return Sprite(vec4f(position, 1.0), texel, tint, f32(input.additive > 0.0));
}

@vertex
fn sprite_vertex(input: QuadInput) -> Sprite {
    var out = sprite(input);
    out.clip = globals.to_clip * out.clip;
    return out;
}

@vertex
fn overlay_vertex(input: QuadInput) -> Sprite {
    var out = sprite(input);
    out.clip = vec4f((out.clip.xy / globals.screen.xy - 0.5) * vec2f(2.0, -2.0), 0.0, 1.0);
    return out;
}

// Enlarged texels stay square, with one soft pixel between them. Light that is added is smooth.
fn sprite_color(input: Sprite) -> vec4f {
    let softness = mix(clamp(fwidth(input.texel), vec2f(1e-3), vec2f(1.0)), vec2f(1.0), input.additive);
    let seam = round(input.texel);
    let texel = seam + clamp((input.texel - seam) / softness, vec2f(-0.5), vec2f(0.5));
    return textureSampleLevel(picture, smooth_sampler, texel / vec2f(textureDimensions(picture)), 0.0) * input.tint;
}

@fragment
fn sprite_fragment(input: Sprite) -> @location(0) vec4f {
    let color = sprite_color(input);
    return vec4f(to_scene(color.rgb * color.a), (1.0 - input.additive) * color.a);
}

@fragment
fn haze_fragment(input: Sprite) -> @location(0) vec4f {
    let color = sprite_color(input);
    return vec4f(color.rgb * color.a, 0.0);
}

@fragment
fn overlay_fragment(input: Sprite) -> @location(0) vec4f {
    let color = sprite_color(input);
    return vec4f(to_output(color.rgb), 1.0 - input.additive) * color.a;
}

struct Line {
    @builtin(position) clip: vec4f,
    @location(0) color: vec4f,
}

// Lines are drawn a little towards the eye, so that one on a face shows.
@vertex
fn line_vertex(@location(0) position: vec3f, @location(1) color: vec4f) -> Line {
    let nudge = to_eye(position) * mix(0.1, 0.002, globals.eye.w);
    return Line(globals.to_clip * vec4f(position + nudge, 1.0), vec4f(to_linear(color.rgb), 1.0) * color.a);
}

@fragment
fn line_fragment(line: Line) -> @location(0) vec4f {
    return line.color;
}

struct Pool {
    @builtin(position) clip: vec4f,
    // From the light's middle, in radii.
    @location(0) way: vec2f,
    @location(1) color: vec3f,
}

// At the low quality, a point light is a disc that brightens whatever is drawn behind it.
@vertex
fn pool_vertex(
    @builtin(vertex_index) index: u32,
    // Its position, then its radius.
    @location(0) ball: vec4f,
    // Its colour, then its strength.
    @location(1) light: vec4f,
) -> Pool {
    let way = 2.0 * square_corner(index) - 1.0;
    let middle = globals.to_clip * vec4f(ball.xyz, 1.0);
    // The rim of a light is too faint to be worth its pixels.
    let corner = middle.xy + way * globals.lens * ball.w * 0.7;
    // Pools multiply each other, so each is weaker than its light.
    return Pool(vec4f(corner, 0.0, middle.w), way, light.rgb * light.a / (1.2 + 0.45 * light.a));
}

@fragment
fn pool_fragment(pool: Pool) -> @location(0) vec4f {
    let window = saturate(1.0 - dot(pool.way, pool.way));
    return vec4f(pool.color * window * window * window, 0.0);
}
