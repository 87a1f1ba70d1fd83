//! Issues and counts draw calls. Each gets its own slice of the buffer, as WebGL2 has no first instance.

use std::ops::Range;

use wgpu::{RenderPass, RenderPipeline};

use crate::batch::{MeshBatch, QuadBatch, Span};
use crate::frame::{Frame, Quad};
use crate::resources::GpuAtlas;

/// Two triangles.
const QUAD_VERTICES: u32 = 6;
/// Only the three faces that look at the eye are drawn.
const CUBE_VERTICES: u32 = 3 * QUAD_VERTICES;

pub struct DrawCalls<'a> {
    pub frame: &'a Frame,
    /// The buffer that the batches' spans are in.
    pub instances: &'a wgpu::Buffer,
    pub count: usize,
}

impl DrawCalls<'_> {
    /// Draws some of the indices of a batch's mesh, with the pipeline that is set.
    pub fn mesh(&mut self, pass: &mut RenderPass, batch: &MeshBatch, ranges: &[Range<u32>]) {
        if ranges.iter().all(Range::is_empty) {
            return;
        }
        let (mesh, _) = &self.frame.meshes[batch.first];
        pass.set_bind_group(1, &mesh.0.palette.binding, &[]);
        pass.set_vertex_buffer(0, mesh.0.vertices.slice(..));
        pass.set_vertex_buffer(1, self.instances.slice(batch.span.bytes.clone()));
        pass.set_index_buffer(mesh.0.indices.slice(..), wgpu::IndexFormat::Uint32);
        for indices in ranges.iter().filter(|indices| !indices.is_empty()) {
            pass.draw_indexed(indices.clone(), 0, 0..batch.span.count);
            self.count += 1;
        }
    }

    pub fn cubes(&mut self, pass: &mut RenderPass, pipeline: &RenderPipeline, cubes: &Span) {
        self.draw(pass, pipeline, cubes, CUBE_VERTICES, cubes.count);
    }

    pub fn pools(&mut self, pass: &mut RenderPass, pipeline: &RenderPipeline, lights: &Span) {
        self.draw(pass, pipeline, lights, QUAD_VERTICES, lights.count);
    }

    pub fn lines(&mut self, pass: &mut RenderPass, pipeline: &RenderPipeline, points: &Span) {
        self.draw(pass, pipeline, points, points.count, 1);
    }

    /// Draws the `batches` that were made from `quads`.
    pub fn quads(
        &mut self,
        pass: &mut RenderPass,
        pipeline: &RenderPipeline,
        quads: &[(GpuAtlas, Quad)],
        batches: &[QuadBatch],
    ) {
        for batch in batches {
            let (atlas, _) = &quads[batch.first];
            pass.set_bind_group(1, &atlas.0.binding, &[]);
            self.draw(pass, pipeline, &batch.span, QUAD_VERTICES, batch.span.count);
        }
    }

    fn draw(
        &mut self,
        pass: &mut RenderPass,
        pipeline: &RenderPipeline,
        span: &Span,
        vertices: u32,
        instances: u32,
    ) {
        if span.count == 0 {
            return;
        }
        pass.set_pipeline(pipeline);
        pass.set_vertex_buffer(0, self.instances.slice(span.bytes.clone()));
        pass.draw(0..vertices, 0..instances);
        self.count += 1;
    }
}
