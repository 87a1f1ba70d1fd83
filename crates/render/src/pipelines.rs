//! A render pipeline for each kind of thing that is drawn.

use wgpu::{
    BindGroupLayout, BlendComponent, BlendFactor, BlendState, Device, PrimitiveTopology, RenderPipeline,
    TextureFormat, VertexAttribute, VertexBufferLayout, VertexStepMode, vertex_attr_array,
};

use crate::bindings::Bindings;
use crate::doubler::PAIR_FORMAT;
use crate::quality::Quality;
use crate::setup::{DEPTH_FORMAT, Setup};
use crate::shaders;

const VERTEX: &[VertexAttribute] = &vertex_attr_array![0 => Uint16x4];
const INSTANCE: &[VertexAttribute] =
    &vertex_attr_array![1 => Float32x4, 2 => Float32x4, 3 => Float32x4, 4 => Unorm8x4, 5 => Float32x3];
const CUBE: &[VertexAttribute] = &vertex_attr_array![0 => Float32x4, 1 => Float32x3, 2 => Unorm8x4];
const LIGHT: &[VertexAttribute] = &vertex_attr_array![0 => Float32x4, 1 => Float32x4];
const LINE: &[VertexAttribute] = &vertex_attr_array![0 => Float32x3, 1 => Unorm8x4];
const QUAD: &[VertexAttribute] = &vertex_attr_array![
    0 => Float32x3, 1 => Float32x3, 2 => Float32x3, 3 => Float32x4, 4 => Unorm8x4, 5 => Float32
];

/// Premultiplied colour over what is there. What it covers glows less.
const OVER: BlendState = BlendState {
    color: BlendComponent::OVER,
    alpha: BlendComponent { src_factor: BlendFactor::Zero, ..BlendComponent::OVER },
};
const ADD: BlendComponent = BlendComponent { dst_factor: BlendFactor::One, ..BlendComponent::REPLACE };

/// What is there, times one more than the colour.
const BRIGHTEN: BlendState =
    BlendState { color: BlendComponent { src_factor: BlendFactor::Dst, ..ADD }, alpha: ADD };

pub struct Pipelines {
    pub shadow: RenderPipeline,
    pub cube_shadow: RenderPipeline,
    pub height: RenderPipeline,
    pub opaque: RenderPipeline,
    pub glass: RenderPipeline,
    pub cubes: RenderPipeline,
    /// Fills what is still empty of the scene from a picture of its size.
    pub backdrop: RenderPipeline,
    pub pools: RenderPipeline,
    pub lines: RenderPipeline,
    pub sprites: RenderPipeline,
    /// Sprites, in the bloom.
    pub haze: RenderPipeline,
    /// Takes what blooms from the scene.
    pub extract: RenderPipeline,
    pub shrink: RenderPipeline,
    pub grow: RenderPipeline,
    pub add_bloom: RenderPipeline,
    /// Lays the bloom over the scene and maps its tones, in the output.
    pub compose: RenderPipeline,
    /// The same, for a [`crate::doubler::Doubler`].
    pub compose_pairs: RenderPipeline,
    pub overlay: RenderPipeline,
}

impl Pipelines {
    pub fn new(device: &Device, bindings: &Bindings, setup: Setup) -> Self {
        let compile = |own: &str| {
            let source = wgpu::ShaderSource::Wgsl(shaders::source(own, setup).into());
            device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source })
        };
        let solids = compile(shaders::SOLIDS);
        let flats = compile(shaders::FLATS);
        let screen = compile(shaders::SCREEN);
        let globals = Some(&bindings.globals_layout);
        let texture = Some(&bindings.texture_layout);
        let output = setup.output;

        let mut opaque = Descriptor {
            module: &solids,
            vertex: "mesh_vertex",
            fragment: Some("opaque_fragment"),
            groups: &[globals, texture, Some(&bindings.light_layout)],
            buffers: &[buffer(VertexStepMode::Vertex, VERTEX), buffer(VertexStepMode::Instance, INSTANCE)],
            topology: PrimitiveTopology::TriangleList,
            format: setup.scene_format(),
            blend: None,
            depth: Depth::Written,
            samples: setup.style.samples(),
        };
        let mut glass = Descriptor {
            fragment: Some("glass_fragment"),
            blend: Some(OVER),
            depth: Depth::Tested,
            ..opaque
        };
        let cubes = Descriptor {
            vertex: "cube_vertex",
            fragment: Some("flat_fragment"),
            groups: &[globals],
            buffers: &[buffer(VertexStepMode::Instance, CUBE)],
            ..opaque
        };
        if setup.style.quality == Quality::Low {
            let fragment = Some("flat_fragment");
            opaque = Descriptor { vertex: "flat_opaque_vertex", fragment, ..opaque };
            glass = Descriptor { vertex: "flat_glass_vertex", fragment, ..glass };
        }

        let shadow =
            Descriptor { vertex: "shadow_vertex", fragment: None, groups: &[globals], samples: 1, ..opaque };
        let cube_shadow = Descriptor { vertex: "cube_shadow_vertex", buffers: cubes.buffers, ..shadow };
        let height = Descriptor { vertex: "height_vertex", ..shadow };

        let sprites = Descriptor {
            module: &flats,
            vertex: "sprite_vertex",
            fragment: Some("sprite_fragment"),
            groups: &[globals, texture],
            buffers: &[buffer(VertexStepMode::Instance, QUAD)],
            ..glass
        };
        let lines = Descriptor {
            vertex: "line_vertex",
            fragment: Some("line_fragment"),
            groups: &[globals],
            buffers: &[buffer(VertexStepMode::Vertex, LINE)],
            topology: PrimitiveTopology::LineList,
            ..sprites
        };
        let haze =
            Descriptor { fragment: Some("haze_fragment"), depth: Depth::Ignored, samples: 1, ..sprites };
        let pools = Descriptor {
            vertex: "pool_vertex",
            fragment: Some("pool_fragment"),
            groups: &[globals],
            buffers: &[buffer(VertexStepMode::Instance, LIGHT)],
            blend: Some(BRIGHTEN),
            ..sprites
        };
        let overlay = Descriptor {
            vertex: "overlay_vertex",
            fragment: Some("overlay_fragment"),
            format: output,
            blend: Some(BlendState::PREMULTIPLIED_ALPHA_BLENDING),
            depth: Depth::Ignored,
            samples: 1,
            ..sprites
        };

        let shrink = Descriptor {
            module: &screen,
            vertex: "fullscreen_vertex",
            fragment: Some("shrink"),
            buffers: &[],
            blend: None,
            depth: Depth::Ignored,
            samples: 1,
            ..sprites
        };
        let backdrop =
            Descriptor { fragment: Some("copy"), depth: Depth::Tested, samples: opaque.samples, ..shrink };
        let extract = Descriptor { fragment: Some("extract"), ..shrink };
        let grow = Descriptor {
            fragment: Some("grow"),
            blend: Some(BlendState { color: ADD, alpha: ADD }),
            ..shrink
        };
        let add_bloom = Descriptor { fragment: Some("enlarge"), ..grow };
        let compose = Descriptor {
            fragment: Some("compose"),
            groups: &[globals, texture, texture],
            format: output,
            ..shrink
        };
        let compose_pairs = Descriptor { fragment: Some("compose_pairs"), format: PAIR_FORMAT, ..compose };

        Self {
            shadow: shadow.build(device),
            cube_shadow: cube_shadow.build(device),
            height: height.build(device),
            opaque: opaque.build(device),
            glass: glass.build(device),
            cubes: cubes.build(device),
            backdrop: backdrop.build(device),
            pools: pools.build(device),
            lines: lines.build(device),
            sprites: sprites.build(device),
            haze: haze.build(device),
            extract: extract.build(device),
            shrink: shrink.build(device),
            grow: grow.build(device),
            add_bloom: add_bloom.build(device),
            compose: compose.build(device),
            compose_pairs: compose_pairs.build(device),
            overlay: overlay.build(device),
        }
    }
}

/// A buffer whose items hold `attributes` with no padding.
fn buffer(step_mode: VertexStepMode, attributes: &[VertexAttribute]) -> Option<VertexBufferLayout<'_>> {
    let array_stride = attributes.iter().map(|attribute| attribute.format.size()).sum();
    Some(VertexBufferLayout { array_stride, step_mode, attributes })
}

#[derive(Clone, Copy, PartialEq)]
enum Depth {
    Ignored,
    Tested,
    /// Tested, and then written.
    Written,
}

/// What differs between the pipelines.
#[derive(Clone, Copy)]
struct Descriptor<'a> {
    module: &'a wgpu::ShaderModule,
    vertex: &'a str,
    /// Without one, only depth is drawn.
    fragment: Option<&'a str>,
    groups: &'a [Option<&'a BindGroupLayout>],
    buffers: &'a [Option<VertexBufferLayout<'a>>],
    topology: PrimitiveTopology,
    format: TextureFormat,
    blend: Option<BlendState>,
    depth: Depth,
    samples: u32,
}

impl Descriptor<'_> {
    fn build(self, device: &Device) -> RenderPipeline {
        let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            label: None,
            bind_group_layouts: self.groups,
            immediate_size: 0,
        });
        let targets = [Some(wgpu::ColorTargetState { blend: self.blend, ..self.format.into() })];
        let depth = wgpu::DepthStencilState {
            format: DEPTH_FORMAT,
            depth_write_enabled: Some(self.depth == Depth::Written),
            depth_compare: Some(wgpu::CompareFunction::LessEqual),
            stencil: Default::default(),
            bias: Default::default(),
        };
        device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: self.fragment,
            layout: Some(&layout),
            vertex: wgpu::VertexState {
                module: self.module,
                entry_point: Some(self.vertex),
                compilation_options: Default::default(),
                buffers: self.buffers,
            },
            primitive: wgpu::PrimitiveState { topology: self.topology, ..Default::default() },
            depth_stencil: if self.depth == Depth::Ignored { None } else { Some(depth) },
            multisample: wgpu::MultisampleState { count: self.samples, ..Default::default() },
            fragment: self.fragment.map(|name| wgpu::FragmentState {
                module: self.module,
                entry_point: Some(name),
                compilation_options: Default::default(),
                targets: &targets,
            }),
            multiview_mask: None,
            cache: None,
        })
    }
}

#[cfg(test)]
mod tests {
    use std::mem::offset_of;

    use voxcade_voxel::Vertex;

    use super::*;
    use crate::batch::MeshInstance;
    use crate::frame::{Cube, LinePoint, Quad};
    use crate::lighting::PointLight;

    fn assert_reads<T>(attributes: &[VertexAttribute], fields: &[usize]) {
        let offsets: Vec<_> = attributes.iter().map(|attribute| attribute.offset as usize).collect();
        assert_eq!(offsets, fields);
        let layout = buffer(VertexStepMode::Vertex, attributes).unwrap();
        assert_eq!(layout.array_stride as usize, size_of::<T>());
    }

    #[test]
    fn each_attribute_starts_at_its_field() {
        assert_reads::<Vertex>(VERTEX, &[offset_of!(Vertex, position)]);
        assert_reads::<MeshInstance>(
            INSTANCE,
            &[
                offset_of!(MeshInstance, row_x),
                offset_of!(MeshInstance, row_y),
                offset_of!(MeshInstance, row_z),
                offset_of!(MeshInstance, tint),
                offset_of!(MeshInstance, lit),
            ],
        );
        assert_reads::<Cube>(
            CUBE,
            &[offset_of!(Cube, position), offset_of!(Cube, turn), offset_of!(Cube, color)],
        );
        assert_reads::<PointLight>(LIGHT, &[offset_of!(PointLight, position), offset_of!(PointLight, color)]);
        assert_reads::<LinePoint>(LINE, &[offset_of!(LinePoint, position), offset_of!(LinePoint, color)]);
        assert_reads::<Quad>(
            QUAD,
            &[
                offset_of!(Quad, corner),
                offset_of!(Quad, across),
                offset_of!(Quad, down),
                offset_of!(Quad, source),
                offset_of!(Quad, tint),
                offset_of!(Quad, additive),
            ],
        );
    }
}
