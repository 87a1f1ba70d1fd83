//! Reads and measures binary glTF, sharing no code with the exporter.

use glam::{IVec3, Mat4, Quat, Vec3};
use serde_json::Value;
use voxcade_voxel::linear_to_srgb;

type ReadComponent = fn(&[u8]) -> f32;

pub struct Glb {
    pub json: Value,
    buffer: Vec<u8>,
}

/// In the scene's space. It starts at its lowest corner, so that equal ones compare equal.
#[derive(Debug, PartialEq, PartialOrd)]
pub struct Triangle {
    pub corners: [[f32; 3]; 3],
    pub normal: [i32; 3],
    pub color: [u8; 3],
}

fn number(value: &Value) -> usize {
    value.as_u64().unwrap_or(0) as usize
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn vector<const N: usize>(value: &Value, default: [f32; N]) -> [f32; N] {
    std::array::from_fn(|lane| value[lane].as_f64().map_or(default[lane], |number| number as f32))
}

/// The low and high corners of the box around some triangles.
pub fn bounds(triangles: &[Triangle]) -> [[f32; 3]; 2] {
    let corners = || triangles.iter().flat_map(|triangle| triangle.corners).map(Vec3::from);
    [corners().reduce(Vec3::min), corners().reduce(Vec3::max)].map(|corner| corner.unwrap().into())
}

/// What they enclose, which is positive only if they face outwards.
pub fn volume(triangles: &[Triangle]) -> f64 {
    let six_volumes = |triangle: &Triangle| {
        let [a, b, c] = triangle.corners.map(|corner| Vec3::from(corner).as_dvec3());
        a.dot(b.cross(c))
    };
    triangles.iter().map(six_volumes).sum::<f64>() / 6.0
}

impl Glb {
    pub fn new(bytes: &[u8]) -> Self {
        let text_length = u32::from_le_bytes(bytes[12..16].try_into().unwrap());
        let (text, rest) = bytes[20..].split_at(text_length as usize);
        Self { json: serde_json::from_slice(text).unwrap(), buffer: rest.get(8..).unwrap_or_default().into() }
    }

    pub fn item(&self, list: &str, index: &Value) -> &Value {
        &self.json[list][index.as_u64().unwrap() as usize]
    }

    pub fn named(&self, list: &str, name: &str) -> &Value {
        self.json[list].as_array().unwrap().iter().find(|item| item["name"] == name).unwrap()
    }

    pub fn primitive(&self, node: &str) -> &Value {
        &self.item("meshes", &self.named("nodes", node)["mesh"])["primitives"][0]
    }

    fn stored(&self, place: &Value) -> &[u8] {
        &self.buffer[number(&place["byteOffset"])..][..number(&place["byteLength"])]
    }

    fn view_bytes(&self, view: &Value) -> Vec<u8> {
        fn items<const WORDS: usize>(bytes: &[u8], count: usize) -> Vec<u8>
        where
            [u32; WORDS]: Default + bytemuck::Pod,
        {
            bytemuck::pod_collect_to_vec(
                &meshopt::decode_vertex_buffer::<[u32; WORDS]>(bytes, count).unwrap(),
            )
        }
        let packed = &view["extensions"]["EXT_meshopt_compression"];
        if packed.is_null() {
            return self.stored(view).to_vec();
        }
        let bytes = self.stored(packed);
        let count = number(&packed["count"]);
        match (packed["mode"].as_str().unwrap(), number(&packed["byteStride"])) {
            ("TRIANGLES", 2) => {
                bytemuck::pod_collect_to_vec(&meshopt::decode_index_buffer::<u16>(bytes, count).unwrap())
            }
            ("TRIANGLES", 4) => {
                bytemuck::pod_collect_to_vec(&meshopt::decode_index_buffer::<u32>(bytes, count).unwrap())
            }
            ("ATTRIBUTES", 4) => items::<1>(bytes, count),
            ("ATTRIBUTES", 8) => items::<2>(bytes, count),
            ("ATTRIBUTES", 12) => items::<3>(bytes, count),
            ("ATTRIBUTES", 16) => items::<4>(bytes, count),
            other => panic!("unexpected compression {other:?}"),
        }
    }

    /// Every component of an accessor.
    pub fn floats(&self, accessor: &Value) -> Vec<f32> {
        let accessor = self.item("accessors", accessor);
        let view = self.item("bufferViews", &accessor["bufferView"]);
        let width =
            ["SCALAR", "VEC2", "VEC3", "VEC4"].iter().position(|&kind| accessor["type"] == kind).unwrap() + 1;
        let (size, highest, read): (usize, f32, ReadComponent) = match number(&accessor["componentType"]) {
            5120 => (1, 127.0, |bytes| f32::from(bytes[0] as i8)),
            5121 => (1, 255.0, |bytes| f32::from(bytes[0])),
            5123 => (2, 65535.0, |bytes| f32::from(bytemuck::pod_read_unaligned::<u16>(bytes))),
            5125 => (4, 1.0, |bytes| bytemuck::pod_read_unaligned::<u32>(bytes) as f32),
            _ => (4, 1.0, bytemuck::pod_read_unaligned::<f32>),
        };
        let divisor = if accessor["normalized"] == true { highest } else { 1.0 };
        let stride = number(&view["byteStride"]).max(size * width);
        let bytes = self.view_bytes(view);
        let items = bytes[number(&accessor["byteOffset"])..].chunks(stride).take(number(&accessor["count"]));
        items.flat_map(|item| item.chunks(size).take(width)).map(|bytes| read(bytes) / divisor).collect()
    }

    /// The times and values by which a clip drives a node.
    pub fn track(&self, clip: &str, node: &str, path: &str) -> [Vec<f32>; 2] {
        let animation = self.named("animations", clip);
        let drives = |channel: &&Value| {
            channel["target"]["path"] == path
                && self.item("nodes", &channel["target"]["node"])["name"] == node
        };
        let channel = list(&animation["channels"]).iter().find(drives).unwrap();
        let sampler = &animation["samplers"][number(&channel["sampler"])];
        ["input", "output"].map(|end| self.floats(&sampler[end]))
    }

    /// Moves the nodes to where a clip has them at a time, as the specification of glTF says.
    pub fn play(&mut self, clip: &str, time: f32) {
        let animation = self.named("animations", clip).clone();
        for channel in list(&animation["channels"]) {
            let path = channel["target"]["path"].as_str().unwrap();
            let value =
                self.sample(&animation["samplers"][number(&channel["sampler"])], path == "rotation", time);
            self.json["nodes"][number(&channel["target"]["node"])][path] = value.into();
        }
    }

    fn sample(&self, sampler: &Value, is_rotation: bool, time: f32) -> Vec<f32> {
        let [times, numbers] = ["input", "output"].map(|end| self.floats(&sampler[end]));
        assert!(times.is_sorted_by(|a, b| a < b));
        let items: Vec<_> = numbers.chunks(if is_rotation { 4 } else { 3 }).collect();
        let from = times.partition_point(|&own| own <= time) - 1;
        let to = (from + 1).min(times.len() - 1);
        let length = times[to] - times[from];
        let t = if to == from { 0.0 } else { (time - times[from]) / length };
        let item = |index: usize| Vec3::from_slice(items[index]);
        match sampler["interpolation"].as_str().unwrap() {
            "STEP" => items[from].to_vec(),
            "LINEAR" if is_rotation => {
                Quat::from_slice(items[from]).slerp(Quat::from_slice(items[to]), t).to_array().into()
            }
            "LINEAR" => item(from).lerp(item(to), t).to_array().into(),
            _ => {
                let ends = item(3 * from + 1).lerp(item(3 * to + 1), t * t * (3.0 - 2.0 * t));
                let pull = item(3 * from + 2) * t * (1.0 - t) * (1.0 - t) - item(3 * to) * t * t * (1.0 - t);
                (ends + pull * length).to_array().into()
            }
        }
    }

    /// Each node of the scene, with the way from its space to the scene's.
    fn placed_nodes(&self) -> Vec<(&Value, Mat4)> {
        let mut pending: Vec<_> =
            list(&self.json["scenes"][0]["nodes"]).iter().map(|root| (root, Mat4::IDENTITY)).collect();
        let mut placed = Vec::new();
        while let Some((index, parent)) = pending.pop() {
            let node = self.item("nodes", index);
            let own = Mat4::from_scale_rotation_translation(
                vector(&node["scale"], [1.0; 3]).into(),
                Quat::from_array(vector(&node["rotation"], [0.0, 0.0, 0.0, 1.0])),
                vector(&node["translation"], [0.0; 3]).into(),
            );
            pending.extend(list(&node["children"]).iter().map(|child| (child, parent * own)));
            placed.push((node, parent * own));
        }
        placed
    }

    pub fn placement(&self, name: &str) -> Mat4 {
        self.placed_nodes().into_iter().find(|(node, _)| node["name"] == name).unwrap().1
    }

    /// Those that show at rest, sorted.
    pub fn triangles(&self) -> Vec<Triangle> {
        let shown = self.placed_nodes().into_iter().filter(|(node, _)| node["extras"]["collider"].is_null());
        let mut all: Vec<_> =
            shown.flat_map(|(node, placement)| self.triangles_of(node, placement)).collect();
        all.sort_by(|a, b| a.partial_cmp(b).unwrap());
        all
    }

    /// The triangles of each node that Godot makes a convex shape of.
    pub fn solids(&self) -> Vec<Vec<Triangle>> {
        let is_solid =
            |node: &Value| node["name"].as_str().is_some_and(|name| name.ends_with("-convcolonly"));
        let solids = self.placed_nodes().into_iter().filter(|(node, _)| is_solid(node));
        solids.map(|(node, placement)| self.triangles_of(node, placement)).collect()
    }

    fn triangles_of(&self, node: &Value, placement: Mat4) -> Vec<Triangle> {
        let mut triangles = Vec::new();
        if node["mesh"].is_null() || placement.determinant() == 0.0 {
            return triangles;
        }
        // A quarter turn, as a quaternion, is not exact.
        let rounded = |point: Vec3| ((point * 4096.0).round() / 4096.0).to_array().map(|c| c + 0.0);
        for primitive in list(&self.item("meshes", &node["mesh"])["primitives"]) {
            let attribute =
                |name: &str| primitive["attributes"].get(name).map(|accessor| self.floats(accessor));
            let [positions, normals, colors, uvs] =
                ["POSITION", "NORMAL", "COLOR_0", "TEXCOORD_0"].map(attribute);
            let texture = uvs.as_ref().map(|_| self.texture_of(primitive));
            let at = |values: &[f32], index: f32| Vec3::from_slice(&values[3 * index as usize..]);
            for indices in self.floats(&primitive["indices"]).as_chunks::<3>().0 {
                let mut corners = indices
                    .map(|index| rounded(placement.transform_point3(at(positions.as_ref().unwrap(), index))));
                if placement.determinant() < 0.0 {
                    corners.reverse();
                }
                let lowest = (0..3).min_by(|&a, &b| corners[a].partial_cmp(&corners[b]).unwrap()).unwrap();
                corners.rotate_left(lowest);
                let normal = normals.as_ref().map_or(IVec3::ZERO, |normals| {
                    placement.transform_vector3(at(normals, indices[0])).normalize().round().as_ivec3()
                });
                let color = match (&uvs, &texture, &colors) {
                    (Some(uvs), Some(texture), _) => texel(texture, uvs, indices),
                    (.., Some(colors)) => at(colors, indices[0]).to_array().map(linear_to_srgb),
                    _ => [255; 3],
                };
                triangles.push(Triangle { corners, normal: normal.into(), color });
            }
        }
        triangles
    }

    fn texture_of(&self, primitive: &Value) -> image::RgbImage {
        let surface = &self.item("materials", &primitive["material"])["pbrMetallicRoughness"];
        let texture = self.item("textures", &surface["baseColorTexture"]["index"]);
        let view = self.item("bufferViews", &self.item("images", &texture["source"])["bufferView"]);
        image::load_from_memory(self.stored(view)).unwrap().into_rgb8()
    }
}

/// The one at the middle of a triangle.
fn texel(texture: &image::RgbImage, uvs: &[f32], indices: &[f32; 3]) -> [u8; 3] {
    let middle = |lane: usize| {
        indices.iter().map(|&index| f64::from(uvs[2 * index as usize + lane])).sum::<f64>() / 3.0
    };
    let x = middle(0) * f64::from(texture.width());
    let y = middle(1) * f64::from(texture.height());
    texture[(x as u32, y as u32)].0
}
