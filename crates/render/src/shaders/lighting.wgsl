// The light that reaches a point: the sky's, the sun's with its shadows, and that of point lights.

struct PointLight {
    position: vec3f,
    radius: f32,
    color: vec3f,
    strength: f32,
}

@group(2) @binding(0) var shadow_map: texture_depth_2d;
// How far the topmost thing is below the top of the shadow ball.
@group(2) @binding(1) var height_map: texture_depth_2d;
@group(2) @binding(2) var shadow_sampler: sampler_comparison;
// A row for each tile: how many lights it has, then the number of each.
@group(2) @binding(3) var light_tiles: texture_2d<u32>;
@group(2) @binding(4) var<uniform> lights: array<PointLight, 256>;

const TILES = vec2f(32.0, 18.0);
// Lights add up to no more than this, so that what is inside an explosion keeps its shape.
const MAX_POINT_LIGHT = 3.0;
// In shadow texels, the radius of the penumbra of what is far from its shadow.
const WIDE_PENUMBRA = 6.0;
// What is further than this many shadow texels from its shadow is far.
const FAR_BLOCKER = 50.0;
// In shares of the shadow ball's radius, how far to the side and above things shade a point.
const CONTACT_REACH = 0.03;
const CONTACT_HEIGHT = 0.13;

fn sky_light(normal: vec3f) -> vec3f {
    return globals.ambient * (1.05 + 0.3 * normal.y + 0.1 * normal.z);
}

fn sun_light(normal: vec3f) -> vec3f {
    return globals.sun * 0.72 * max(dot(normal, globals.sun_direction), 0.0);
}

fn under_light(normal: vec3f, height: f32) -> vec3f {
    return globals.underlight * (0.55 - 0.45 * normal.y) * clamp(1.0 - 0.15 * height, 0.0, 8.0);
}

// How far something at this height counts as scenery.
fn scenery_share(height: f32) -> f32 {
    return saturate(-0.5 - 0.5 * height);
}

// An angle that differs evenly between neighbouring pixels, so that few taps look like many.
fn twist_at(pixel: vec2f) -> f32 {
    return 6.2832 * fract(dot(floor(pixel), vec2f(0.7548777, 0.5698403)));
}

// One of `count` points that cover the unit disc evenly.
fn disc_point(index: i32, count: i32, twist: f32) -> vec2f {
    let angle = 2.39996 * f32(index) + twist;
    return vec2f(cos(angle), sin(angle)) * sqrt((f32(index) + 0.5) / f32(count));
}

fn in_shadow_map(point: vec4f) -> vec3f {
    let clip = (globals.to_light * point).xyz;
    return clip * vec3f(0.5, -0.5, 1.0) + vec3f(0.5, 0.5, 0.0) * point.w;
}

fn sun_tap(at: vec3f) -> f32 {
    return textureSampleCompareLevel(shadow_map, shadow_sampler, at.xy, at.z);
}

// The share of the sun that reaches `at` in the shadow map. Taps lie in the face's plane, so that it does not shade itself.
fn sun_share(at: vec3f, normal: vec3f, pixel: vec2f) -> f32 {
    var share = 0.0;
    if IS_FINE || IS_CINEMATIC {
        let tangent = normalize(cross(normal, select(vec3f(0.0, 1.0, 0.0), vec3f(1.0, 0.0, 0.0), abs(normal.y) > 0.7)));
        let across = in_shadow_map(vec4f(tangent * globals.shadow_texel, 0.0));
        let along = in_shadow_map(vec4f(cross(normal, tangent) * globals.shadow_texel, 0.0));
        let twist = twist_at(pixel);
        var radius = 1.2;
        var count = 4;
        if IS_FINE && IS_CINEMATIC {
            let sunward = in_shadow_map(vec4f(globals.sun_direction * globals.shadow_texel * FAR_BLOCKER, 0.0));
            var far_blockers = 0.0;
            for (var index = 0; index < 4; index++) {
                let offset = disc_point(index, 4, twist) * WIDE_PENUMBRA;
                far_blockers += 1.0 - sun_tap(at + sunward + across * offset.x + along * offset.y);
            }
            radius = mix(1.6, WIDE_PENUMBRA, saturate(far_blockers));
            count = 12;
        }
        for (var index = 0; index < count; index++) {
            let offset = disc_point(index, count, twist) * radius;
            share += sun_tap(at + across * offset.x + along * offset.y) / f32(count);
        }
    } else {
        share = sun_tap(at);
    }
    let from_middle = abs(at - 0.5);
    return mix(1.0, share, saturate(20.0 - 40.0 * max(max(from_middle.x, from_middle.y), from_middle.z)));
}

// From 0 to 1 across the shadow ball, and down from its top.
fn in_height_map(position: vec3f) -> vec3f {
    return ((position - globals.shadow_ball.xyz) * vec3f(1.0, -1.0, 1.0)).xzy / (2.0 * globals.shadow_ball.w) + 0.5;
}

// The share of the sky that things near a point hide from it. What flies high above does not count.
fn contact_shade(position: vec3f, normal: vec3f, pixel: vec2f) -> f32 {
    let reach = CONTACT_REACH * globals.shadow_ball.w;
    let twist = twist_at(pixel);
    let middle = in_height_map(position);
    var hidden = 0.0;
    for (var index = 0; index < 8; index++) {
        let offset = (disc_point(index, 8, twist) + normal.xz * 1.1) * reach;
        let rise = 0.1 * reach + 0.3 * length(offset) + max(-dot(offset, normal.xz), 0.0);
        let at = in_height_map(position + vec3f(offset.x, rise, offset.y));
        let is_clear_above = textureSampleCompareLevel(height_map, shadow_sampler, at.xy, at.z - CONTACT_HEIGHT / 2.0);
        hidden += is_clear_above - textureSampleCompareLevel(height_map, shadow_sampler, at.xy, at.z);
    }
    let from_middle = abs(middle - 0.5);
    return hidden / 8.0 * saturate(9.0 - 20.0 * max(max(from_middle.x, from_middle.y), from_middle.z));
}

// Light wraps a little round a corner, so that a shot beside a ship lights its top too.
fn point_lights(position: vec3f, normal: vec3f, pixel: vec2f) -> vec3f {
    let tile = vec2i(min(pixel / globals.scene * TILES, TILES - 1.0));
    let row = tile.y * i32(TILES.x) + tile.x;
    // Without a bound that it can see, llvmpipe takes ten times as long.
    let count = min(i32(textureLoad(light_tiles, vec2i(0, row), 0).x), 31);
    var sum = vec3f(0.0);
    for (var place = 1; place <= count; place++) {
        let light = lights[textureLoad(light_tiles, vec2i(place, row), 0).x];
        let way = (light.position - position) / light.radius;
        let squared = dot(way, way) + 1e-5;
        let window = saturate(1.0 - squared);
        let facing = saturate(0.35 + 0.65 * dot(normal, way) * inverseSqrt(squared));
        sum += light.color * light.strength * facing * window * window / (1.0 + 5.0 * squared);
    }
    return sum / (1.0 + max(max(sum.r, sum.g), sum.b) / MAX_POINT_LIGHT);
}
