//! Which point lights reach each tile of the picture, so that a pixel adds up only those. It needs no GPU.

use glam::{UVec2, Vec2, Vec3, Vec3Swizzles, Vec4Swizzles, uvec2, vec2};

use crate::frame::Camera;
use crate::lighting::PointLight;
use crate::quality::Quality;

/// Tiles across and down, as in `lighting.wgsl`.
pub const TILES: UVec2 = uvec2(32, 18);
/// The bytes of a tile: how many lights it has, then the number of each.
pub const TILE_BYTES: usize = 32;
/// The length of `lights` in `lighting.wgsl`. They fill half of the smallest uniform buffer of WebGL2.
pub const MAX_LIGHTS: usize = 256;

/// The tiles from `min` to `max`, both included.
#[derive(Clone, Copy)]
struct TileRect {
    min: UVec2,
    max: UVec2,
}

/// One is kept from frame to frame, so that its lists are allocated once.
#[derive(Default)]
pub struct LightTiles {
    /// The brightest of those that reach into the picture, brightest first.
    pub lights: Vec<PointLight>,
    /// Row by row from the top left.
    pub tiles: Vec<[u8; TILE_BYTES]>,
}

impl LightTiles {
    pub fn choose(&mut self, lights: &[PointLight], camera: &Camera, quality: Quality) {
        let most = match quality {
            Quality::Low => 24,
            Quality::Medium => 64,
            Quality::High => MAX_LIGHTS,
        };
        let output = |light: &PointLight| light.color.max_element() * light.strength * light.radius;
        let cover = cover_by(camera);
        self.lights.clear();
        self.lights.extend(lights.iter().filter(|light| output(light) > 0.0 && cover(light).is_some()));
        self.lights.sort_by(|a, b| output(b).total_cmp(&output(a)));
        self.lights.truncate(most);
    }

    /// Lists the chosen lights in their tiles. A full tile leaves out the dimmest.
    pub fn fill_tiles(&mut self, camera: &Camera) {
        self.tiles.clear();
        self.tiles.resize(TILES.element_product() as usize, [0; TILE_BYTES]);
        let cover = cover_by(camera);
        for (number, light) in self.lights.iter().enumerate() {
            let Some(TileRect { min, max }) = cover(light) else { continue };
            for y in min.y..=max.y {
                for x in min.x..=max.x {
                    let tile = &mut self.tiles[(y * TILES.x + x) as usize];
                    let next = usize::from(tile[0]) + 1;
                    if next < TILE_BYTES {
                        tile[next] = number as u8;
                        tile[0] += 1;
                    }
                }
            }
        }
    }
}

/// A function that gives the tiles which the box around a light covers, if any.
fn cover_by(camera: &Camera) -> impl Fn(&PointLight) -> Option<TileRect> {
    let to_view = camera.pose.inverse();
    let projection = camera.projection;
    move |light| {
        let middle = to_view.transform_point3(light.position);
        let depths = [middle.z - light.radius, middle.z + light.radius];
        let [far, near] = depths.map(|z| projection * middle.xy().extend(z).extend(1.0));
        if far.z < 0.0 {
            return None;
        }
        if near.w <= 0.0 {
            return Some(TileRect { min: UVec2::ZERO, max: TILES - 1 });
        }
        let reach = projection.transform_vector3(Vec3::new(1.0, 1.0, 0.0)).xy().abs() * light.radius;
        let low = ((far.xy() - reach) / far.w).min((near.xy() - reach) / near.w);
        let high = ((far.xy() + reach) / far.w).max((near.xy() + reach) / near.w);
        let is_seen = low.cmplt(Vec2::ONE).all() && high.cmpgt(Vec2::NEG_ONE).all();
        let tile_at =
            |x: f32, y: f32| ((vec2(x, -y) / 2.0 + 0.5) * TILES.as_vec2()).as_uvec2().min(TILES - 1);
        is_seen.then(|| TileRect { min: tile_at(low.x, high.y), max: tile_at(high.x, low.y) })
    }
}

#[cfg(test)]
mod tests {
    use glam::{Mat4, vec3};

    use super::*;

    fn camera() -> Camera {
        let pose = Mat4::from_translation(vec3(0.0, 30.0, 20.0)) * Mat4::from_rotation_x(-1.0);
        Camera::perspective(pose, 0.7, 16.0 / 9.0, [0.25, 1000.0])
    }

    fn light(position: Vec3, radius: f32, strength: f32) -> PointLight {
        PointLight { position, radius, color: Vec3::ONE, strength }
    }

    fn tiled(lights: &[PointLight], quality: Quality) -> LightTiles {
        let mut tiles = LightTiles::default();
        tiles.choose(lights, &camera(), quality);
        tiles.fill_tiles(&camera());
        tiles
    }

    #[test]
    fn every_point_that_a_light_reaches_is_in_a_tile_that_lists_it() {
        let to_clip = camera().matrix();
        let mut seen = 0;
        let steps = [-1.0, -0.4, 0.0, 0.7, 1.0];
        for (x, y, radius) in [(0.0, 0.0, 3.0), (-24.0, -5.0, 8.0), (15.0, 2.0, 1.0), (1.0, 27.0, 25.0)] {
            let middle = vec3(x, y, 2.0);
            let tiles = tiled(&[light(middle, radius, 1.0)], Quality::High).tiles;
            for index in 0..125 {
                let way = vec3(steps[index % 5], steps[index / 5 % 5], steps[index / 25]);
                let clip = to_clip * (middle + way.normalize_or_zero() * radius * 0.99).extend(1.0);
                let share = vec2(clip.x, -clip.y) / clip.w / 2.0 + 0.5;
                if clip.z > 0.0 && share.cmpge(Vec2::ZERO).all() && share.cmplt(Vec2::ONE).all() {
                    let tile = (share * TILES.as_vec2()).as_uvec2();
                    assert_eq!(tiles[(tile.y * TILES.x + tile.x) as usize][..2], [1, 0], "{middle} {way}");
                    seen += 1;
                }
            }
        }
        assert!(seen > 300, "{seen}");
    }

    #[test]
    fn a_small_light_takes_few_tiles_and_one_out_of_sight_takes_none() {
        let count = |position| {
            let tiles = tiled(&[light(position, 2.0, 1.0)], Quality::High).tiles;
            tiles.iter().filter(|tile| tile[0] > 0).count()
        };
        assert!((4..=25).contains(&count(Vec3::ZERO)));
        assert_eq!([vec3(80.0, 0.0, 0.0), vec3(0.0, 60.0, 40.0)].map(count), [0, 0]);
    }

    #[test]
    fn of_too_many_lights_the_brightest_are_kept() {
        let lights: Vec<_> = (0..1000).map(|number| light(Vec3::ZERO, 2.0, number as f32)).collect();
        for (quality, most) in [(Quality::Low, 24), (Quality::High, MAX_LIGHTS)] {
            let tiles = tiled(&lights, quality);
            assert_eq!(tiles.lights.len(), most);
            assert_eq!(tiles.lights[most - 1].strength, (1000 - most) as f32);
        }
        let tiles = tiled(&lights, Quality::High).tiles;
        let fullest = tiles.iter().max().unwrap();
        assert_eq!(fullest[..4], [31, 0, 1, 2]);
    }
}
