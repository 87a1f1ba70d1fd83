//! Reads and measures OBJ files, sharing no code with the exporter.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;

use glam::{I64Vec3, Vec2};
use image::RgbaImage;

pub struct Triangle {
    pub corners: [I64Vec3; 3],
    pub uvs: [Vec2; 3],
    pub normal: I64Vec3,
    pub color: [u8; 3],
}

#[derive(Default)]
pub struct Obj {
    pub objects: Vec<String>,
    pub triangles: Vec<Triangle>,
    /// The text of its material file.
    pub materials: String,
}

fn numbers<T: std::str::FromStr<Err: std::fmt::Debug>, const N: usize>(text: &str) -> [T; N] {
    let mut words = text.split(' ');
    std::array::from_fn(|_| words.next().unwrap().parse().unwrap())
}

#[derive(Default)]
struct Material {
    color: [f32; 3],
    texture: Option<RgbaImage>,
}

impl Material {
    /// What a reader shows that multiplies the two, as three.js does.
    fn color_at(&self, uv: Vec2) -> [u8; 3] {
        let texel = self.texture.as_ref().map_or([255; 4], |texture| {
            let x = (uv.x * texture.width() as f32) as u32;
            let y = ((1.0 - uv.y) * texture.height() as f32) as u32;
            texture[(x, y)].0
        });
        [0, 1, 2].map(|channel| (self.color[channel] * f32::from(texel[channel])).round() as u8)
    }
}

/// `path` is any file beside the textures.
fn materials(text: &str, path: &Path) -> HashMap<String, Material> {
    let mut all = HashMap::new();
    for block in text.split("newmtl ").skip(1) {
        let mut material = Material::default();
        for line in block.lines() {
            match line.split_once(' ') {
                Some(("Kd", text)) => material.color = numbers(text),
                Some(("map_Kd", file)) => {
                    material.texture = Some(image::open(path.with_file_name(file)).unwrap().into_rgba8());
                }
                _ => {}
            }
        }
        all.insert(block.lines().next().unwrap().to_owned(), material);
    }
    all
}

impl Triangle {
    /// Along its normal as its winding gives it, and as long as twice its area.
    fn cross(&self) -> I64Vec3 {
        let [a, b, c] = self.corners;
        (b - a).cross(c - a)
    }

    fn double_area(&self) -> i64 {
        self.cross().abs().element_sum()
    }

    fn six_volumes(&self) -> i64 {
        self.corners[0].dot(self.cross())
    }
}

impl Obj {
    /// Reads a file and its materials. Each triangle must be wound as its normal says.
    pub fn read(path: &Path) -> Self {
        let mut obj = Self::default();
        let mut by_name = HashMap::new();
        let mut material = String::new();
        let mut positions = Vec::new();
        let mut normals = Vec::new();
        let mut uvs = Vec::new();
        for line in std::fs::read_to_string(path).unwrap().lines() {
            match line.split_once(' ').unwrap() {
                ("mtllib", file) => {
                    obj.materials = std::fs::read_to_string(path.with_file_name(file)).unwrap();
                    by_name = materials(&obj.materials, path);
                }
                ("o", name) => obj.objects.push(name.to_owned()),
                ("usemtl", name) => material = name.to_owned(),
                ("v", text) => positions.push(I64Vec3::from(numbers::<_, 3>(text))),
                ("vn", text) => normals.push(I64Vec3::from(numbers::<_, 3>(text))),
                ("vt", text) => uvs.push(Vec2::from(numbers::<_, 2>(text))),
                ("f", text) => {
                    let mut indices =
                        text.split([' ', '/']).map(|index| index.parse().ok().map(|n: usize| n - 1));
                    let corners = [(); 3].map(|()| [(); 3].map(|()| indices.next().unwrap()));
                    let uvs = corners.map(|corner| corner[1].map_or(Vec2::ZERO, |index| uvs[index]));
                    let triangle = Triangle {
                        corners: corners.map(|corner| positions[corner[0].unwrap()]),
                        uvs,
                        normal: normals[corners[0][2].unwrap()],
                        color: by_name[&material].color_at(uvs.iter().sum::<Vec2>() / 3.0),
                    };
                    assert_eq!(triangle.cross().signum(), triangle.normal, "{}: {line}", path.display());
                    obj.triangles.push(triangle);
                }
                _ => panic!("{}: unexpected line {line:?}", path.display()),
            }
        }
        obj
    }

    pub fn area(&self) -> i64 {
        self.triangles.iter().map(Triangle::double_area).sum::<i64>() / 2
    }

    pub fn area_by_color(&self) -> BTreeMap<[u8; 3], i64> {
        let mut doubled = BTreeMap::<_, i64>::new();
        for triangle in &self.triangles {
            *doubled.entry(triangle.color).or_default() += triangle.double_area();
        }
        doubled.into_iter().map(|(color, area)| (color, area / 2)).collect()
    }

    /// What it encloses, which is positive only if its faces look outwards.
    pub fn volume(&self) -> i64 {
        self.triangles.iter().map(Triangle::six_volumes).sum::<i64>() / 6
    }

    /// The sum of the middles of the cells that it encloses, doubled.
    pub fn double_moment(&self) -> I64Vec3 {
        let moment = |triangle: &Triangle| triangle.corners.iter().sum::<I64Vec3>() * triangle.six_volumes();
        self.triangles.iter().map(moment).sum::<I64Vec3>() / 12
    }

    pub fn bounds(&self) -> [[i64; 3]; 2] {
        let corners = || self.triangles.iter().flat_map(|triangle| triangle.corners);
        [corners().reduce(I64Vec3::min), corners().reduce(I64Vec3::max)]
            .map(|end| end.unwrap_or_default().into())
    }

    /// Whether each edge has a twin that runs the other way, as none has at a T-junction.
    pub fn is_watertight(&self) -> bool {
        let mut balance = HashMap::<_, i32>::new();
        for Triangle { corners: [a, b, c], .. } in &self.triangles {
            for (from, to) in [(a, b), (b, c), (c, a)] {
                *balance.entry((from, to)).or_default() += 1;
                *balance.entry((to, from)).or_default() -= 1;
            }
        }
        balance.values().all(|&count| count == 0)
    }
}
