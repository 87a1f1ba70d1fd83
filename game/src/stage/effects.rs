//! Debris, wrecks, particles and trails.

use glam::{Quat, Vec3};
use voxcade_render::{Cube, GpuAtlas, Quad, Quality};
use voxcade_sim::{Debris, Particle, Shape};

use super::canvas::{RIBBON_TEXELS, Stage};
use super::colors::faded;
use super::scene::{FLOOR, Scene, SpriteAxes};

/// The most debris, and the most particles that are cubes, that the low quality draws.
const LOW_QUALITY_CUBES: usize = 900;
/// Cubes that stand for some that are left out are enlarged, up to this much.
const MAX_ENLARGEMENT: f32 = 1.5;
/// The sRGB colours of what is barely glowing, hot, and white hot.
const EMBER_COLORS: [Vec3; 3] =
    [Vec3::new(200.0, 36.0, 6.0), Vec3::new(255.0, 128.0, 24.0), Vec3::new(255.0, 226.0, 150.0)];
/// Seconds before its burst in which a piece of a wreck heats up.
const HEATING: f32 = 0.35;

/// Which of many cubes are drawn, and how large.
struct Thinning {
    share: f32,
    enlargement: f32,
}

impl Thinning {
    fn new(count: usize, quality: Quality) -> Self {
        let most = if quality == Quality::Low { LOW_QUALITY_CUBES } else { usize::MAX };
        let share = (most as f32 / count as f32).min(1.0);
        Self { share, enlargement: share.cbrt().recip().min(MAX_ENLARGEMENT) }
    }
}

/// sRGB, then how much it glows.
fn color_of(debris: &Debris, glare: f32) -> [u8; 4] {
    let [r, g, b, _] = debris.swatch.color;
    let heat = debris.heat;
    if heat == 0.0 {
        return [r, g, b, debris.swatch.emission / 2];
    }
    let [dull, hot, white] = EMBER_COLORS;
    let ember = if heat < 0.5 { dull.lerp(hot, heat * 2.0) } else { hot.lerp(white, heat * 2.0 - 1.0) };
    let color = Vec3::from([r, g, b].map(f32::from)).lerp(ember, (heat * 5.0).min(1.0));
    let [r, g, b] = color.to_array().map(|channel| channel as u8);
    [r, g, b, (heat.sqrt() * glare * 220.0) as u8]
}

impl Scene<'_> {
    pub fn draw_debris(&self, stage: &mut Stage) {
        let all = &self.view.effects.debris;
        let thinning = Thinning::new(all.len(), stage.renderer.quality());
        let glare = self.glare();
        let time_offset = self.time_offset();
        let cubes = all.iter().filter(|debris| debris.lot < thinning.share).map(|debris| Cube {
            position: debris.position + debris.velocity * time_offset,
            size: debris.size() * thinning.enlargement,
            turn: debris.turn,
            color: color_of(debris, glare),
        });
        stage.frame.cubes.extend(cubes);
    }

    pub fn draw_wrecks(&self, stage: &mut Stage) {
        for fragment in &self.view.effects.fragments {
            let mut pose = fragment.model.pose;
            pose.position += fragment.velocity * self.time_offset();
            let flash = (1.0 - fragment.fuse / HEATING).max(0.0) * 0.6 * self.glare();
            stage.add_model(self.content, &fragment.model, pose.matrix(), 0.0, flash);
        }
    }

    pub fn draw_particles(&self, stage: &mut Stage, facing: SpriteAxes) {
        let all = &self.view.effects.particles;
        let is_cube = |particle: &&Particle| matches!(particle.shape, Shape::Cube);
        let thinning = Thinning::new(all.iter().filter(is_cube).count(), stage.renderer.quality());
        for particle in all.iter().filter(|particle| self.is_shown(particle.position)) {
            let (size, tint) = particle.look();
            let position = particle.position + particle.velocity * self.time_offset();
            if is_cube(&particle) {
                let [r, g, b, _] = tint;
                let color = [r, g, b, (150.0 * self.glare()) as u8];
                if particle.lot < thinning.share {
                    let size = size * thinning.enlargement;
                    stage.frame.cubes.push(Cube { position, size, turn: Vec3::ZERO, color });
                }
            } else if let Some((atlas, mut quad)) =
                self.particle_quad(stage, particle, position, size, facing)
            {
                quad.tint = tint;
                if let Some(glow) = particle.glow {
                    // At 0 it would cover what is behind it.
                    quad.additive = glow.max(f32::EPSILON);
                    if self.options.reduced_flashing && position.y > FLOOR {
                        quad.additive = quad.additive.min(1.0);
                        quad.tint = faded(tint, self.glare());
                    }
                }
                stage.frame.sprites.push((atlas, quad));
            }
        }
    }

    fn particle_quad(
        &self,
        stage: &mut Stage,
        particle: &Particle,
        position: Vec3,
        size: f32,
        facing: SpriteAxes,
    ) -> Option<(GpuAtlas, Quad)> {
        let sight = stage.frame.camera.pose.w_axis.truncate() - position;
        let beside = |way: Vec3| way.cross(sight).try_normalize().unwrap_or(facing.across) * size;
        match &particle.shape {
            Shape::Cube => None,
            Shape::Facing(sprite) => self.white_quad(stage, sprite, 0, position, facing.scaled(size)),
            Shape::Flat(sprite) => {
                self.white_quad(stage, sprite, 0, position, SpriteAxes::flat(Quat::IDENTITY).scaled(size))
            }
            Shape::Streak(sprite, seconds) => {
                let way = particle.velocity.normalize_or(facing.down);
                let down = particle.velocity * *seconds + way * size;
                self.white_quad(stage, sprite, 0, position, SpriteAxes { across: beside(way), down })
            }
            Shape::Ribbon(span) => {
                // The newest stretch ends where its entity is shown, which is short of the latest tick.
                let down = if particle.age == 0.0 { *span * self.share } else { *span };
                let across = beside(*span);
                let source = [0.5, 0.5, RIBBON_TEXELS as f32 - 1.0, 0.0];
                let quad = Quad {
                    corner: position - across / 2.0,
                    across,
                    down,
                    source,
                    tint: [255; 4],
                    additive: 0.0,
                };
                Some((stage.ribbon.clone(), quad))
            }
        }
    }
}
