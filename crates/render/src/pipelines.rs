//! Shaders, layouts and pipelines.

use wgpu::{
    BindGroupLayout, BindingType, BlendComponent, BlendFactor, BlendState, Device, RenderPipeline,
    TextureFormat, VertexAttribute, VertexBufferLayout, VertexStepMode, vertex_attr_array,
};

use crate::Quality;

/// The scene's colour, with how much each pixel glows in alpha. WebGL2 cannot draw to floats.
pub const SCENE_FORMAT: TextureFormat = TextureFormat::Rgba8UnormSrgb;
pub const DEPTH_FORMAT: TextureFormat = TextureFormat::Depth32Float;

const VERTEX: &[VertexAttribute] = &vertex_attr_array![0 => Uint16x4];
const INSTANCE: &[VertexAttribute] =
    &vertex_attr_array![1 => Float32x4, 2 => Float32x4, 3 => Float32x4, 4 => Unorm8x4, 5 => Float32x2];
const CUBE: &[VertexAttribute] = &vertex_attr_array![0 => Float32x4, 1 => Float32x3, 2 => Unorm8x4];
const LINE: &[VertexAttribute] = &vertex_attr_array![0 => Float32x3, 1 => Unorm8x4];
const QUAD: &[VertexAttribute] = &vertex_attr_array![0 => Float32x3, 1 => Float32x3, 2 => Float32x3, 3 => Float32x4, 4 => Unorm8x4, 5 => Float32];

/// Premultiplied colour over what is there. What it covers glows less.
const OVER: BlendState = BlendState {
    color: BlendComponent::OVER,
    alpha: BlendComponent { src_factor: BlendFactor::Zero, ..BlendComponent::OVER },
};
const ADD: BlendComponent = BlendComponent { dst_factor: BlendFactor::One, ..BlendComponent::REPLACE };

pub struct Pipelines {
    pub globals_layout: BindGroupLayout,
    pub shadow_layout: BindGroupLayout,
    pub texture_layout: BindGroupLayout,
    pub sampler: wgpu::Sampler,
    pub shadow: RenderPipeline,
    pub opaque: RenderPipeline,
    pub glass: RenderPipeline,
    pub cubes: RenderPipeline,
    pub lines: RenderPipeline,
    pub sprites: RenderPipeline,
    pub extract: RenderPipeline,
    pub shrink: RenderPipeline,
    pub grow: RenderPipeline,
    pub compose: RenderPipeline,
    pub overlay: RenderPipeline,
}

pub fn bind<const N: usize>(
    device: &Device,
    layout: &BindGroupLayout,
    resources: [wgpu::BindingResource; N],
) -> wgpu::BindGroup {
    let entries: Vec<_> = resources
        .into_iter()
        .zip(0..)
        .map(|(resource, binding)| wgpu::BindGroupEntry { binding, resource })
        .collect();
    device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries: &entries })
}

fn layout(device: &Device, types: &[BindingType]) -> BindGroupLayout {
    let entry = |(&ty, binding)| wgpu::BindGroupLayoutEntry {
        binding,
        visibility: wgpu::ShaderStages::VERTEX_FRAGMENT,
        ty,
        count: None,
    };
    device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
        label: None,
        entries: &types.iter().zip(0..).map(entry).collect::<Vec<_>>(),
    })
}

fn buffer(
    step_mode: VertexStepMode,
    attributes: &'static [VertexAttribute],
) -> Option<VertexBufferLayout<'static>> {
    Some(VertexBufferLayout {
        array_stride: attributes.iter().map(|attribute| attribute.format.size()).sum(),
        step_mode,
        attributes,
    })
}

#[derive(Clone, Copy)]
struct Recipe<'a> {
    module: &'a wgpu::ShaderModule,
    entries: [&'a str; 2],
    groups: &'a [Option<&'a BindGroupLayout>],
    buffers: &'a [Option<VertexBufferLayout<'a>>],
    topology: wgpu::PrimitiveTopology,
    format: Option<TextureFormat>,
    blend: Option<BlendState>,
    /// Whether it writes depth, if it tests it.
    depth: Option<bool>,
    samples: u32,
}

impl Recipe<'_> {
    fn build(self, device: &Device) -> RenderPipeline {
        let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            label: None,
            bind_group_layouts: self.groups,
            immediate_size: 0,
        });
        let targets =
            [self.format.map(|format| wgpu::ColorTargetState { blend: self.blend, ..format.into() })];
        let (module, [vertex, fragment]) = (self.module, self.entries.map(Some));
        device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: fragment,
            layout: Some(&layout),
            vertex: wgpu::VertexState {
                module,
                entry_point: vertex,
                compilation_options: Default::default(),
                buffers: self.buffers,
            },
            primitive: wgpu::PrimitiveState { topology: self.topology, ..Default::default() },
            depth_stencil: self.depth.map(|writes| wgpu::DepthStencilState {
                format: DEPTH_FORMAT,
                depth_write_enabled: Some(writes),
                depth_compare: Some(wgpu::CompareFunction::LessEqual),
                stencil: Default::default(),
                bias: Default::default(),
            }),
            multisample: wgpu::MultisampleState { count: self.samples, ..Default::default() },
            fragment: self.format.map(|_| wgpu::FragmentState {
                module,
                entry_point: fragment,
                compilation_options: Default::default(),
                targets: &targets,
            }),
            multiview_mask: None,
            cache: None,
        })
    }
}

impl Pipelines {
    pub fn new(device: &Device, output: TextureFormat, quality: Quality) -> Self {
        let (samples, is_plain) = (quality.samples(), quality == Quality::Plain);
        let texture = |sample_type| BindingType::Texture {
            sample_type,
            view_dimension: wgpu::TextureViewDimension::D2,
            multisampled: false,
        };
        let uniform = BindingType::Buffer {
            ty: wgpu::BufferBindingType::Uniform,
            has_dynamic_offset: false,
            min_binding_size: None,
        };
        let globals_layout = layout(device, &[uniform]);
        let shadow_layout = layout(
            device,
            &[
                texture(wgpu::TextureSampleType::Depth),
                BindingType::Sampler(wgpu::SamplerBindingType::Comparison),
            ],
        );
        let texture_layout = layout(
            device,
            &[texture(Default::default()), BindingType::Sampler(wgpu::SamplerBindingType::Filtering)],
        );
        let module = |body: &str| {
            let source = format!(
                "const OUTPUT_IS_SRGB = {};\nconst IS_FINE = {};\nconst IS_PLAIN = {is_plain};\n{}{body}",
                output.is_srgb(),
                samples > 1,
                include_str!("shaders/shared.wgsl")
            );
            device.create_shader_module(wgpu::ShaderModuleDescriptor {
                label: None,
                source: wgpu::ShaderSource::Wgsl(source.into()),
            })
        };
        let [solids, flats, glow] = [
            include_str!("shaders/solids.wgsl"),
            include_str!("shaders/flats.wgsl"),
            include_str!("shaders/glow.wgsl"),
        ]
        .map(module);
        let (globals, picture) = (Some(&globals_layout), Some(&texture_layout));
        let opaque = Recipe {
            module: &solids,
            entries: ["mesh_vertex", "opaque_fragment"],
            groups: &[globals, picture, Some(&shadow_layout)],
            buffers: &[buffer(VertexStepMode::Vertex, VERTEX), buffer(VertexStepMode::Instance, INSTANCE)],
            topology: wgpu::PrimitiveTopology::TriangleList,
            format: Some(SCENE_FORMAT),
            blend: None,
            depth: Some(true),
            samples,
        };
        let blended = Recipe { blend: Some(OVER), depth: Some(false), ..opaque };
        let quads = [buffer(VertexStepMode::Instance, QUAD)];
        let sprites = Recipe {
            module: &flats,
            entries: ["sprite_vertex", "sprite_fragment"],
            groups: &[globals, picture],
            buffers: &quads,
            ..blended
        };
        let line_points = [buffer(VertexStepMode::Vertex, LINE)];
        let lines = Recipe {
            entries: ["line_vertex", "line_fragment"],
            groups: &[globals],
            buffers: &line_points,
            topology: wgpu::PrimitiveTopology::LineList,
            ..sprites
        };
        let filter = Recipe {
            module: &glow,
            entries: ["whole_vertex", "shrink"],
            buffers: &[],
            blend: None,
            depth: None,
            samples: 1,
            ..sprites
        };
        let overlay_blend = Some(BlendState::PREMULTIPLIED_ALPHA_BLENDING);
        let linear = wgpu::FilterMode::Linear;
        Self {
            shadow: Recipe {
                entries: ["shadow_vertex", ""],
                groups: &[globals],
                format: None,
                samples: 1,
                ..opaque
            }
            .build(device),
            opaque: opaque.build(device),
            glass: Recipe { entries: ["mesh_vertex", "glass_fragment"], ..blended }.build(device),
            cubes: Recipe {
                entries: ["cube_vertex", "cube_fragment"],
                groups: &[globals],
                buffers: &[buffer(VertexStepMode::Instance, CUBE)],
                ..opaque
            }
            .build(device),
            lines: lines.build(device),
            sprites: sprites.build(device),
            extract: Recipe { entries: ["whole_vertex", "extract"], ..filter }.build(device),
            shrink: filter.build(device),
            grow: Recipe {
                entries: ["whole_vertex", "grow"],
                blend: Some(BlendState { color: ADD, alpha: ADD }),
                ..filter
            }
            .build(device),
            compose: Recipe {
                entries: ["whole_vertex", "compose"],
                groups: &[globals, picture, picture],
                format: Some(output),
                ..filter
            }
            .build(device),
            overlay: Recipe {
                entries: ["overlay_vertex", "overlay_fragment"],
                format: Some(output),
                blend: overlay_blend,
                depth: None,
                samples: 1,
                ..sprites
            }
            .build(device),
            sampler: device.create_sampler(&wgpu::SamplerDescriptor {
                mag_filter: linear,
                min_filter: linear,
                ..Default::default()
            }),
            globals_layout,
            shadow_layout,
            texture_layout,
        }
    }
}
