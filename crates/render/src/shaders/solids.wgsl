// Voxel meshes and loose cubes. Faces that look away are dropped here and not by their winding,
// so mirrored instances need no pipeline of their own.

@group(2) @binding(0) var shadow_map: texture_depth_2d;
@group(2) @binding(1) var shadow_sampler: sampler_comparison;

const OUT_OF_SIGHT = vec4f(2.0, 2.0, 2.0, 1.0);

struct MeshInput {
    // The position, then the colour and the face's bits.
    @location(0) vertex: vec4u,
    @location(1) row_x: vec4f,
    @location(2) row_y: vec4f,
    @location(3) row_z: vec4f,
    @location(4) tint: vec4f,
    @location(5) lit_and_flash: vec2f,
}

struct Surface {
    @builtin(position) clip: vec4f,
    // Colour without the sun, and opacity.
    @location(0) shade: vec4f,
    // What the sun adds, and how much it glows.
    @location(1) sunlit: vec4f,
    @location(2) in_light: vec3f,
    @location(3) on_face: vec2f,
}

fn place(input: MeshInput, local: vec4f) -> vec3f {
    return vec3f(dot(input.row_x, local), dot(input.row_y, local), dot(input.row_z, local));
}

fn face_normal(face: u32) -> vec3f {
    return vec3f(vec3u(face / 2u) == vec3u(0u, 1u, 2u)) * (1.0 - 2.0 * f32(face & 1u));
}

fn sky_light(normal: vec3f) -> vec3f {
    return globals.ambient * (1.05 + 0.3 * normal.y + 0.1 * normal.z);
}

fn sun_light(normal: vec3f) -> vec3f {
    return globals.sun * 0.72 * max(dot(normal, globals.sun_direction), 0.0);
}

@vertex
fn shadow_vertex(input: MeshInput) -> @builtin(position) vec4f {
    if dot(place(input, vec4f(face_normal((input.vertex.w >> 8u) & 7u), 0.0)), globals.sun_direction) <= 0.0 {
        return OUT_OF_SIGHT;
    }
    return globals.to_light * vec4f(place(input, vec4f(vec3f(input.vertex.xyz), 1.0)), 1.0);
}

@vertex
fn mesh_vertex(input: MeshInput) -> Surface {
    var out: Surface;
    let face = (input.vertex.w >> 8u) & 7u;
    let local = vec3f(input.vertex.xyz);
    let position = place(input, vec4f(local, 1.0));
    let normal = normalize(place(input, vec4f(face_normal(face), 0.0)));
    let looks_away = dot(normal, to_eye(position)) < 0.0;
    out.clip = select(globals.to_clip * vec4f(position, 1.0), OUT_OF_SIGHT, looks_away);
    out.on_face = select(select(local.xy, local.xz, face < 4u), local.yz, face < 2u);
    let in_light = globals.to_light * vec4f(position + normal * globals.shadow_texel * 2.0, 1.0);
    out.in_light = vec3f(in_light.xy * vec2f(0.5, -0.5) + 0.5, in_light.z);

    let index = i32(input.vertex.w & 255u) * 2;
    let swatch = textureLoad(picture, vec2i(index, 0), 0);
    let finish = textureLoad(picture, vec2i(index + 1, 0), 0);
    let emission = finish.x;
    let metal = finish.y;
    let roughness = finish.z;
    let color = to_linear(swatch.rgb) * to_linear(input.tint.rgb);
    let occlusion = (input.vertex.w >> 12u) & 3u;
    // OCCLUSION_LIGHT of the mesher.
    let open = dot(vec4f(1.0, 0.72, 0.52, 0.36), vec4f(vec4u(occlusion) == vec4u(0u, 1u, 2u, 3u)));
    let lit = input.lit_and_flash.x * (1.0 - saturate(emission * 3.0));
    let halfway = normalize(normalize(to_eye(position)) + globals.sun_direction);
    let gleam = pow(max(dot(normal, halfway), 1e-4), mix(24.0, 3.0, roughness)) * (1.0 - roughness) * 0.6;
    let shade = color * mix(vec3f(1.0), sky_light(normal) * open, lit);
    let diffuse = color * sun_light(normal) * (1.0 - 0.3 * metal);
    let specular = globals.sun * gleam * mix(vec3f(0.15), color, metal);
    let sunlit = (diffuse + specular) * open * lit;

    let flash = input.lit_and_flash.y;
    let clear = clarity(position.y);
    let opacity = max(swatch.a, 0.15) * input.tint.a;
    out.shade = vec4f(mix(globals.background, mix(shade, vec3f(1.0), flash), clear), opacity);
    out.sunlit = vec4f(sunlit, max(emission, flash * 0.4)) * clear;
    return out;
}

fn surface_color(surface: Surface) -> vec3f {
    if IS_PLAIN {
        return surface.shade.rgb + surface.sunlit.rgb;
    }
    let at = surface.in_light;
    let step = vec2f(0.5 * globals.shadow_step);
    var sun = textureSampleCompareLevel(shadow_map, shadow_sampler, at.xy + step, at.z);
    if IS_FINE {
        sun = 0.5 * (sun + textureSampleCompareLevel(shadow_map, shadow_sampler, at.xy - step, at.z));
    }
    sun = select(1.0, sun, all(abs(at - 0.5) < vec3f(0.5)));

    // Lines between voxels, which fade before they crowd.
    let pixel = fwidth(surface.on_face);
    let line = 1.0 - saturate((0.5 - abs(fract(surface.on_face) - 0.5)) / max(pixel, vec2f(1e-4)));
    let edge = max(line.x, line.y) * globals.edges * saturate(1.5 - 8.0 * max(pixel.x, pixel.y));
    return (surface.shade.rgb + surface.sunlit.rgb * sun) * (1.0 - edge);
}

@fragment
fn opaque_fragment(surface: Surface) -> @location(0) vec4f {
    return vec4f(surface_color(surface), surface.sunlit.a);
}

@fragment
fn glass_fragment(surface: Surface) -> @location(0) vec4f {
    return vec4f(surface_color(surface), 1.0) * surface.shade.a;
}

struct Flat {
    @builtin(position) clip: vec4f,
    @location(0) color: vec4f,
}

fn turned(vector: vec3f, turn: vec3f) -> vec3f {
    let angle = length(turn);
    let axis = turn / max(angle, 1e-6);
    return vector * cos(angle) + cross(axis, vector) * sin(angle) + axis * dot(axis, vector) * (1.0 - cos(angle));
}

// Only the three faces that look at the eye are drawn.
@vertex
fn cube_vertex(
    @builtin(vertex_index) index: u32,
    // Its middle, then its side.
    @location(0) cube: vec4f,
    @location(1) turn: vec3f,
    @location(2) color: vec4f,
) -> Flat {
    let axis = face_normal(index / 6u * 2u);
    let outward = turned(axis, turn);
    let normal = outward * select(-1.0, 1.0, dot(outward, to_eye(cube.xyz)) > 0.0);
    let corner = square_corner(index % 6u) - 0.5;
    let position = cube.xyz + (normal * 0.5 + turned(axis.yzx * corner.x + axis.zxy * corner.y, turn)) * cube.w;
    let light = mix(sky_light(normal) + sun_light(normal), vec3f(1.0), saturate(color.a * 3.0));
    let clear = clarity(position.y);
    let fogged = mix(globals.background, to_linear(color.rgb) * light, clear);
    return Flat(globals.to_clip * vec4f(position, 1.0), vec4f(fogged, color.a * clear));
}

@fragment
fn cube_fragment(cube: Flat) -> @location(0) vec4f {
    return cube.color;
}
