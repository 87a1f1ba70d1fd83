//! What everything is drawn on: a frame, and the renderer that will show it.

use std::ops::Range;
use std::rc::Rc;
use std::sync::Arc;

use glam::{Mat4, UVec2, Vec2, Vec3, Vec3Swizzles};
use voxcade_render::{Frame, Gpu, GpuAtlas, Instance, Quad, Quality, Renderer, Style};
use voxcade_sim::{Content, ModelView};
use voxcade_voxel::Affine;

use super::colors::{Rgba, WHITE, faded};
use super::gpu_cache::GpuCache;
use super::hotspot::Hotspot;
use super::lod::Lod;
use super::rect::Rect;
use super::tier::Tier;
use super::viewport::Viewport;
use crate::text::Text;

/// Across the picture of a trail.
pub const RIBBON_TEXELS: u32 = 17;

pub struct Stage {
    pub renderer: Renderer,
    pub frame: Frame,
    /// The language that all is written in.
    pub text: Rc<Text>,
    pub viewport: Viewport,
    /// Whether what can be pressed must be large enough for a finger.
    pub is_touched: bool,
    /// The topmost last.
    pub hotspots: Vec<Hotspot>,
    /// The pixels by which the panel can be scrolled.
    pub scroll_range: f32,
    /// The share of the picture, from its top, that the exhibit keeps to itself, if there is one.
    pub(super) exhibit_headroom: Option<f32>,
    /// Of the picture, in pixels.
    pub(super) size: Vec2,
    /// The rows of the picture that show the world.
    pub(super) band: Range<f32>,
    pub(super) cache: GpuCache,
    /// White, and clear at its sides.
    pub(super) ribbon: GpuAtlas,
    pub(super) white_pixel: GpuAtlas,
    /// Of the model that was drawn last, kept for its memory.
    deformations: Vec<Affine>,
}

impl Stage {
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat, tier: Tier) -> Self {
        let mut renderer =
            Renderer::with_style(gpu, format, Style { quality: tier.quality, is_cinematic: true });
        renderer.max_pixels = tier.max_pixels;
        let ribbon = renderer.atlas([RIBBON_TEXELS, 1], &ribbon_pixels());
        let white_pixel = renderer.atlas([1, 1], &[WHITE]);
        Self {
            renderer,
            frame: Frame::default(),
            text: Rc::default(),
            viewport: Viewport::default(),
            is_touched: false,
            hotspots: Vec::new(),
            scroll_range: 0.0,
            exhibit_headroom: None,
            size: Vec2::ZERO,
            band: 0.0..0.0,
            cache: GpuCache::default(),
            ribbon,
            white_pixel,
            deformations: Vec::new(),
        }
    }

    pub fn set_tier(&mut self, tier: Tier) {
        self.renderer.set_quality(tier.quality);
        self.renderer.max_pixels = tier.max_pixels;
    }

    pub(super) fn begin_frame(&mut self, content: &Arc<Content>, size: [u32; 2]) {
        self.frame.clear();
        self.hotspots.clear();
        self.scroll_range = 0.0;
        self.exhibit_headroom = None;
        self.size = UVec2::from(size).as_vec2();
        self.cache.begin_frame(content);
    }

    /// The part of the picture that no notch hides.
    pub(super) fn safe_area(&self) -> Rect {
        self.viewport.safe_area(self.size)
    }

    /// The least width and height of what can be pressed, in pixels.
    pub(super) fn least_target(&self) -> f32 {
        if self.is_touched { self.viewport.finger() } else { 0.0 }
    }

    /// Cuts off what lies outside `window` of the overlay's quads and the hotspots, from these indices on.
    pub(super) fn clip(&mut self, first_quad: usize, first_hotspot: usize, window: Rect) {
        for (atlas, quad) in self.frame.overlay.split_off(first_quad) {
            if let Some(quad) = clipped(quad, window) {
                self.frame.overlay.push((atlas, quad));
            }
        }
        for hotspot in self.hotspots.split_off(first_hotspot) {
            if let Some(area) = hotspot.area.intersection(window) {
                self.hotspots.push(Hotspot { area, ..hotspot });
            }
        }
    }

    /// Whether there are rows above and below the world, as in an upright picture.
    pub(super) fn is_letterboxed(&self) -> bool {
        self.band.start > 0.0
    }

    /// Draws a plain rectangle over the picture.
    pub(super) fn fill(&mut self, at: Vec2, extent: Vec2, tint: Rgba) {
        let quad = Quad {
            corner: at.round().extend(0.0),
            across: Vec3::X * extent.x.round(),
            down: Vec3::Y * extent.y.round(),
            source: [0.0, 0.0, 1.0, 1.0],
            tint,
            additive: 0.0,
        };
        self.frame.overlay.push((self.white_pixel.clone(), quad));
    }

    fn lod_at(&self, voxels_to_world: &Mat4) -> Lod {
        if self.renderer.quality() != Quality::Low {
            return Lod::Full;
        }
        let [_, rows] = self.renderer.scene_size(self.size.as_uvec2().into());
        Lod::at(voxels_to_world, &self.frame.camera, rows)
    }

    /// Draws a model at `pose`, whatever pose it has itself, with its rig as it is `time_offset` seconds later.
    pub(super) fn add_model(
        &mut self,
        content: &Content,
        model: &ModelView,
        pose: Mat4,
        time_offset: f32,
        flash: f32,
    ) {
        let component = &model.renderer;
        let Some(info) = content.model(&component.mesh) else { return };
        let to_world = pose * Mat4::from_scale(Vec3::splat(component.voxel_size));
        let from_origin = Mat4::from_translation(info.model.origin.into());
        let model_to_world = to_world * Mat4::from_translation(-Vec3::from(info.model.origin));
        info.pose_parts(component, time_offset * model.clip_speed, &mut self.deformations);
        let lod = self.lod_at(&to_world);
        for piece in self.cache.pieces(&self.renderer, info, model, lod).iter() {
            let to_world = match self.deformations.get(piece.part) {
                Some(own) => model_to_world * Mat4::from_cols_array_2d(&own.to_matrix()) * from_origin,
                None => to_world,
            };
            let instance = Instance {
                transform: to_world * piece.to_origin,
                tint: component.tint.0,
                lit: component.lit_amount,
                flash,
                glow: component.glow,
                shadow: component.shadow,
            };
            self.frame.meshes.push((piece.mesh.clone(), instance));
        }
    }
}

/// The part of an upright quad that is in `window`.
fn clipped(quad: Quad, window: Rect) -> Option<Quad> {
    let whole = Rect::new(quad.corner.xy(), (quad.across + quad.down).xy());
    let shown = whole.intersection(window)?;
    let [left, top, width, height] = quad.source;
    let texels_a_pixel = Vec2::new(width, height) / whole.extent;
    let skipped = (shown.corner - whole.corner) * texels_a_pixel;
    let kept = shown.extent * texels_a_pixel;
    Some(Quad {
        corner: shown.corner.extend(0.0),
        across: Vec3::X * shown.extent.x,
        down: Vec3::Y * shown.extent.y,
        source: [left + skipped.x, top + skipped.y, kept.x, kept.y],
        ..quad
    })
}

fn ribbon_pixels() -> Vec<Rgba> {
    let pixel = |texel: u32| {
        let from_middle = (2.0 * texel as f32 / (RIBBON_TEXELS - 1) as f32 - 1.0).abs();
        faded(WHITE, (1.0 - from_middle).powi(2))
    };
    (0..RIBBON_TEXELS).map(pixel).collect()
}
