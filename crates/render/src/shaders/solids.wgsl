// Voxel meshes and loose cubes. Faces that look away are dropped here and not by their winding,
// so mirrored instances need no pipeline of their own.

const OUT_OF_SIGHT = vec4f(2.0, 2.0, 2.0, 1.0);
const UP = vec3f(0.0, 1.0, 0.0);
// Even black gives back this much of a point light.
const SHEEN = 0.025;

struct MeshInput {
    // The position, then the colour and the face's bits.
    @location(0) vertex: vec4u,
    @location(1) row_x: vec4f,
    @location(2) row_y: vec4f,
    @location(3) row_z: vec4f,
    @location(4) tint: vec4f,
    @location(5) lit_flash_glow: vec3f,
}

struct CubeInput {
    @builtin(vertex_index) index: u32,
    // Its middle, then its side.
    @location(0) cube: vec4f,
    @location(1) turn: vec3f,
    @location(2) color: vec4f,
}

// A corner of a face, in the world.
struct Corner {
    position: vec3f,
    normal: vec3f,
}

struct Material {
    color: vec3f,
    opacity: f32,
    emission: f32,
    metal: f32,
    roughness: f32,
    // The share of light that its own mesh lets into this corner.
    open: f32,
    lit: f32,
    flash: f32,
    glow: f32,
}

struct Surface {
    @builtin(position) clip: vec4f,
    // The colour that no shadow changes, and opacity.
    @location(0) own: vec4f,
    // What the sun adds, and how much it glows.
    @location(1) sunlit: vec4f,
    @location(2) skylit: vec3f,
    // The share of a point light that it gives back.
    @location(3) albedo: vec3f,
    @location(4) position: vec3f,
    @location(5) normal: vec3f,
    @location(6) in_light: vec3f,
    @location(7) on_face: vec2f,
}

// A corner whose light is all worked out.
struct Flat {
    @builtin(position) clip: vec4f,
    @location(0) color: vec4f,
}

fn face_normal(face: u32) -> vec3f {
    return vec3f(vec3u(face / 2u) == vec3u(0u, 1u, 2u)) * (1.0 - 2.0 * f32(face & 1u));
}

fn place(input: MeshInput, local: vec4f) -> vec3f {
    return vec3f(dot(input.row_x, local), dot(input.row_y, local), dot(input.row_z, local));
}

fn mesh_corner(input: MeshInput) -> Corner {
    let normal = place(input, vec4f(face_normal((input.vertex.w >> 8u) & 7u), 0.0));
    return Corner(place(input, vec4f(vec3f(input.vertex.xyz), 1.0)), normalize(normal));
}

fn mesh_material(input: MeshInput) -> Material {
    let index = i32(input.vertex.w & 255u) * 2;
    let swatch = textureLoad(picture, vec2i(index, 0), 0);
    let finish = textureLoad(picture, vec2i(index + 1, 0), 0);
    let occlusion = (input.vertex.w >> 12u) & 3u;
    var material: Material;
    material.color = to_linear(swatch.rgb) * to_linear(input.tint.rgb);
    material.opacity = max(swatch.a, 0.15) * input.tint.a;
    material.emission = finish.x;
    material.metal = finish.y;
    material.roughness = finish.z;
    // OCCLUSION_LIGHT of the mesher.
    material.open = dot(vec4f(1.0, 0.72, 0.52, 0.36), vec4f(vec4u(occlusion) == vec4u(0u, 1u, 2u, 3u)));
    material.lit = input.lit_flash_glow.x;
    material.flash = input.lit_flash_glow.y;
    material.glow = input.lit_flash_glow.z;
    return material;
}

fn turned(vector: vec3f, turn: vec3f) -> vec3f {
    let angle = length(turn);
    let axis = turn / max(angle, 1e-6);
    return vector * cos(angle) + cross(axis, vector) * sin(angle) + axis * dot(axis, vector) * (1.0 - cos(angle));
}

// Only the three faces that look towards `viewer` are drawn.
fn cube_corner(input: CubeInput, viewer: vec3f) -> Corner {
    let axis = face_normal(input.index / 6u * 2u);
    let outward = turned(axis, input.turn);
    let normal = outward * select(-1.0, 1.0, dot(outward, viewer) > 0.0);
    let corner = square_corner(input.index % 6u) - 0.5;
    let on_face = turned(axis.yzx * corner.x + axis.zxy * corner.y, input.turn);
    return Corner(input.cube.xyz + (normal * 0.5 + on_face) * input.cube.w, normal);
}

fn cube_material(input: CubeInput) -> Material {
    let glow = select(0.0, 3.0 * input.color.a, IS_CINEMATIC);
    return Material(to_linear(input.color.rgb), 1.0, input.color.a, 0.0, 1.0, 1.0, 1.0, 0.0, glow);
}

fn surface_of(corner: Corner, material: Material) -> Surface {
    let position = corner.position;
    let normal = corner.normal;
    let color = material.color;
    let shining = saturate(material.emission * 3.0);
    let lit = material.lit * (1.0 - shining);
    let scenery = scenery_share(position.y);
    let tint = mix(vec3f(1.0), globals.scenery_tint, scenery);

    var sunlit = color * sun_light(normal) * (1.0 - 0.3 * material.metal);
    if !IS_LOW {
        let halfway = normalize(normalize(to_eye(position)) + globals.sun_direction);
        let sharpness = mix(24.0, 3.0, material.roughness);
        let gleam = pow(max(dot(normal, halfway), 1e-4), sharpness) * (1.0 - material.roughness) * 0.6;
        sunlit += globals.sun * gleam * mix(vec3f(0.15), color, material.metal);
    }
    sunlit *= mix(1.0, globals.scenery_sun, scenery);
    let skylit = color * (sky_light(normal) * tint + under_light(normal, position.y));
    let own = color * (1.0 - lit) * mix(tint, vec3f(1.0 + material.emission * material.glow), shining);

    let clear = clarity(position.y);
    let reflected = material.open * lit * clear;
    var out: Surface;
    out.clip = globals.to_clip * vec4f(position, 1.0);
    out.own = vec4f(mix(globals.background, mix(own, vec3f(1.0), material.flash), clear), material.opacity);
    out.sunlit = vec4f(sunlit * tint * reflected, max(material.emission, material.flash * 0.4) * clear);
    out.skylit = skylit * reflected * (1.0 - material.flash);
    out.albedo = (color + SHEEN) * reflected;
    out.position = position;
    out.normal = normal;
    out.in_light = in_shadow_map(vec4f(position + normal * globals.shadow_texel * 2.0, 1.0));
    return out;
}

fn mesh_surface(input: MeshInput) -> Surface {
    let corner = mesh_corner(input);
    var out = surface_of(corner, mesh_material(input));
    out.clip = select(out.clip, OUT_OF_SIGHT, dot(corner.normal, to_eye(corner.position)) < 0.0);
    let face = (input.vertex.w >> 8u) & 7u;
    let local = vec3f(input.vertex.xyz);
    out.on_face = select(select(local.xy, local.xz, face < 4u), local.yz, face < 2u);
    return out;
}

fn surface_color(surface: Surface) -> vec3f {
    let pixel = surface.clip.xy;
    var sky = 1.0;
    var sun = sun_share(surface.in_light, surface.normal, pixel);
    if IS_FINE && IS_CINEMATIC {
        let hidden = contact_shade(surface.position, surface.normal, pixel);
        sky = 1.0 - 0.85 * hidden;
        sun *= 1.0 - 0.4 * hidden;
    }
    var color = surface.own.rgb + surface.skylit * sky + surface.sunlit.rgb * sun;
    if IS_CINEMATIC {
        color += surface.albedo * point_lights(surface.position, surface.normal, pixel);
    }

    // Lines between voxels, which fade before they crowd.
    let width = fwidth(surface.on_face);
    let line = 1.0 - saturate((0.5 - abs(fract(surface.on_face) - 0.5)) / max(width, vec2f(1e-4)));
    let edge = max(line.x, line.y) * globals.edges * saturate(1.5 - 8.0 * max(width.x, width.y));
    // At the edge of a face with several samples, values run on beyond its corners.
    return to_scene(max(color, vec3f(0.0)) * (1.0 - edge));
}

@vertex
fn mesh_vertex(input: MeshInput) -> Surface {
    return mesh_surface(input);
}

@fragment
fn opaque_fragment(surface: Surface) -> @location(0) vec4f {
    return vec4f(surface_color(surface), saturate(surface.sunlit.a));
}

@fragment
fn glass_fragment(surface: Surface) -> @location(0) vec4f {
    return vec4f(surface_color(surface), 1.0) * surface.own.a;
}

// Cubes, and at the low quality meshes too, have their corners lit and not their pixels.

fn flat_color(surface: Surface) -> vec3f {
    return to_scene(surface.own.rgb + surface.skylit + surface.sunlit.rgb);
}

@vertex
fn flat_opaque_vertex(input: MeshInput) -> Flat {
    let surface = mesh_surface(input);
    return Flat(surface.clip, vec4f(flat_color(surface), surface.sunlit.a));
}

@vertex
fn flat_glass_vertex(input: MeshInput) -> Flat {
    let surface = mesh_surface(input);
    return Flat(surface.clip, vec4f(flat_color(surface), 1.0) * surface.own.a);
}

@vertex
fn cube_vertex(input: CubeInput) -> Flat {
    let surface = surface_of(cube_corner(input, to_eye(input.cube.xyz)), cube_material(input));
    return Flat(surface.clip, vec4f(flat_color(surface), surface.sunlit.a));
}

@fragment
fn flat_fragment(corner: Flat) -> @location(0) vec4f {
    return corner.color;
}

// The shadow map and the height map.

@vertex
fn shadow_vertex(input: MeshInput) -> @builtin(position) vec4f {
    let corner = mesh_corner(input);
    let looks_away = dot(corner.normal, globals.sun_direction) <= 0.0;
    return select(globals.to_light * vec4f(corner.position, 1.0), OUT_OF_SIGHT, looks_away);
}

@vertex
fn cube_shadow_vertex(input: CubeInput) -> @builtin(position) vec4f {
    return globals.to_light * vec4f(cube_corner(input, globals.sun_direction).position, 1.0);
}

@vertex
fn height_vertex(input: MeshInput) -> @builtin(position) vec4f {
    let corner = mesh_corner(input);
    let at = in_height_map(corner.position);
    return select(vec4f((at.xy - 0.5) * vec2f(2.0, -2.0), at.z, 1.0), OUT_OF_SIGHT, dot(corner.normal, UP) <= 0.0);
}
