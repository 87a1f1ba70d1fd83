//! The passes of one picture: shadows and heights, the backdrop, the scene, bloom, and the overlay.

use std::slice;

use wgpu::{BindGroup, Color, CommandEncoder, LoadOp, RenderPass, RenderPipeline, TextureView};

use crate::batch::{Layer, Span};
use crate::doubler::Doubler;
use crate::draw_calls::DrawCalls;
use crate::light_maps::LightMaps;
use crate::pass::{color_pass, depth_pass, draw_fullscreen};
use crate::pipelines::Pipelines;
use crate::targets::{RenderTexture, Targets};

/// Among more cubes than this, the shadow of one is not missed.
const MAX_CUBE_SHADOWS: u32 = 10_000;

pub struct Passes<'a> {
    pub encoder: &'a mut CommandEncoder,
    pub calls: DrawCalls<'a>,
    pub pipelines: &'a Pipelines,
    pub targets: &'a Targets,
    pub light_maps: &'a LightMaps,
    pub globals: &'a BindGroup,
}

impl Passes<'_> {
    pub fn shadows(&mut self, layer: &Layer, with_cubes: bool) {
        let mut pass = depth_pass(self.encoder, &self.light_maps.shadows);
        pass.set_bind_group(0, self.globals, &[]);
        pass.set_pipeline(&self.pipelines.shadow);
        for batch in &layer.meshes {
            self.calls.mesh(&mut pass, batch, slice::from_ref(&batch.shadow));
        }
        if with_cubes {
            let casting = Span { count: layer.cubes.count.min(MAX_CUBE_SHADOWS), ..layer.cubes.clone() };
            self.calls.cubes(&mut pass, &self.pipelines.cube_shadow, &casting);
        }
    }

    pub fn heights(&mut self, layer: &Layer) {
        let mut pass = depth_pass(self.encoder, &self.light_maps.heights);
        pass.set_bind_group(0, self.globals, &[]);
        pass.set_pipeline(&self.pipelines.height);
        for batch in &layer.meshes {
            self.calls.mesh(&mut pass, batch, slice::from_ref(&batch.shadow));
        }
    }

    /// Draws `layer` to `target`, in front of the picture `behind`.
    pub fn scene(&mut self, layer: &Layer, target: &RenderTexture, behind: Option<&RenderTexture>) {
        let Self { pipelines, calls, .. } = self;
        let frame = calls.frame;
        let mut pass = self.targets.scene_pass(self.encoder, target, frame.lighting.background);
        pass.set_bind_group(0, self.globals, &[]);
        pass.set_bind_group(2, &self.light_maps.binding, &[]);

        pass.set_pipeline(&pipelines.opaque);
        for batch in layer.nearest_first() {
            calls.mesh(&mut pass, batch, &batch.opaque);
        }
        calls.cubes(&mut pass, &pipelines.cubes, &layer.cubes);
        if let Some(behind) = behind {
            pass.set_pipeline(&pipelines.backdrop);
            pass.set_bind_group(1, &behind.binding, &[]);
            draw_fullscreen(&mut pass);
        }

        pass.set_pipeline(&pipelines.glass);
        for batch in &layer.meshes {
            calls.mesh(&mut pass, batch, &batch.blended);
        }
        calls.pools(&mut pass, &pipelines.pools, &layer.pools);
        calls.lines(&mut pass, &pipelines.lines, &layer.lines);
        calls.quads(&mut pass, &pipelines.sprites, &frame.sprites, &layer.sprites);
    }

    /// Shrinks what blooms level by level, then adds each level to the larger one. The largest has the result.
    pub fn bloom(&mut self) {
        let Self { pipelines, targets, .. } = *self;
        let clear = LoadOp::Clear(Color::BLACK);
        self.filter(&pipelines.extract, &targets.scene, &targets.bloom[0], clear);
        for [larger, smaller] in targets.bloom.array_windows() {
            self.filter(&pipelines.shrink, larger, smaller, clear);
        }
        for [larger, smaller] in targets.bloom.array_windows().rev() {
            self.filter(&pipelines.grow, smaller, larger, LoadOp::Load);
        }
    }

    pub fn haze(&mut self, layer: &Layer) {
        if layer.haze.is_empty() {
            return;
        }
        let mut pass = color_pass(self.encoder, &self.targets.bloom[0].view, LoadOp::Load);
        pass.set_bind_group(0, self.globals, &[]);
        let frame = self.calls.frame;
        self.calls.quads(&mut pass, &self.pipelines.haze, &frame.sprites, &layer.haze);
    }

    /// At the low quality, reading the bloom for each pixel of the output would cost too much.
    pub fn add_bloom_to_scene(&mut self) {
        let Self { pipelines, targets, .. } = *self;
        self.filter(&pipelines.add_bloom, &targets.bloom[0], &targets.scene, LoadOp::Load);
    }

    fn filter(
        &mut self,
        pipeline: &RenderPipeline,
        from: &RenderTexture,
        to: &RenderTexture,
        load: LoadOp<Color>,
    ) {
        let mut pass = color_pass(self.encoder, &to.view, load);
        pass.set_pipeline(pipeline);
        pass.set_bind_group(0, self.globals, &[]);
        pass.set_bind_group(1, &from.binding, &[]);
        draw_fullscreen(&mut pass);
    }

    pub fn output(&mut self, layer: &Layer, output: &TextureView, doubler: Option<&Doubler>) {
        let Self { pipelines, targets, globals, .. } = *self;
        let clear = LoadOp::Clear(Color::BLACK);
        let compose = |pass: &mut RenderPass, pipeline: &RenderPipeline| {
            pass.set_pipeline(pipeline);
            pass.set_bind_group(0, globals, &[]);
            pass.set_bind_group(1, &targets.scene.binding, &[]);
            pass.set_bind_group(2, &targets.bloom[0].binding, &[]);
            draw_fullscreen(pass);
        };
        let mut pass;
        if let Some(doubler) = doubler {
            compose(&mut color_pass(self.encoder, &doubler.view, clear), &pipelines.compose_pairs);
            doubler.copy_to(self.encoder, output.texture());
            pass = color_pass(self.encoder, output, LoadOp::Load);
            pass.set_bind_group(0, globals, &[]);
        } else {
            pass = color_pass(self.encoder, output, clear);
            compose(&mut pass, &pipelines.compose);
        }
        let frame = self.calls.frame;
        self.calls.quads(&mut pass, &pipelines.overlay, &frame.overlay, &layer.overlay);
    }
}
