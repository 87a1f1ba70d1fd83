//! The three kinds of bind group that the shaders take: globals, a texture and the shadow map.

use wgpu::{
    BindGroup, BindGroupLayout, BindingResource, BindingType, Device, FilterMode, SamplerBindingType,
    TextureSampleType, TextureView,
};

pub struct Bindings {
    pub globals_layout: BindGroupLayout,
    pub texture_layout: BindGroupLayout,
    pub shadow_layout: BindGroupLayout,
    device: Device,
    sampler: wgpu::Sampler,
}

impl Bindings {
    pub fn new(device: &Device) -> Self {
        let uniform = BindingType::Buffer {
            ty: wgpu::BufferBindingType::Uniform,
            has_dynamic_offset: false,
            min_binding_size: None,
        };
        let color = sampled(TextureSampleType::Float { filterable: true }, SamplerBindingType::Filtering);
        let depth = sampled(TextureSampleType::Depth, SamplerBindingType::Comparison);
        Self {
            globals_layout: layout(device, &[uniform]),
            texture_layout: layout(device, &color),
            shadow_layout: layout(device, &depth),
            device: device.clone(),
            sampler: smooth_sampler(device, None),
        }
    }

    pub fn globals(&self, buffer: &wgpu::Buffer) -> BindGroup {
        self.group(&self.globals_layout, [buffer.as_entire_binding()])
    }

    pub fn texture(&self, view: &TextureView) -> BindGroup {
        let resources = [BindingResource::TextureView(view), BindingResource::Sampler(&self.sampler)];
        self.group(&self.texture_layout, resources)
    }

    pub fn shadow_map(&self, view: &TextureView) -> BindGroup {
        let sampler = smooth_sampler(&self.device, Some(wgpu::CompareFunction::LessEqual));
        let resources = [BindingResource::TextureView(view), BindingResource::Sampler(&sampler)];
        self.group(&self.shadow_layout, resources)
    }

    fn group<const N: usize>(&self, layout: &BindGroupLayout, resources: [BindingResource; N]) -> BindGroup {
        let mut entries = Vec::new();
        for (binding, resource) in (0..).zip(resources) {
            entries.push(wgpu::BindGroupEntry { binding, resource });
        }
        self.device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries: &entries })
    }
}

/// A texture and its sampler.
fn sampled(sample_type: TextureSampleType, sampler: SamplerBindingType) -> [BindingType; 2] {
    let view_dimension = wgpu::TextureViewDimension::D2;
    [BindingType::Texture { sample_type, view_dimension, multisampled: false }, BindingType::Sampler(sampler)]
}

fn layout(device: &Device, types: &[BindingType]) -> BindGroupLayout {
    let visibility = wgpu::ShaderStages::VERTEX_FRAGMENT;
    let mut entries = Vec::new();
    for (binding, &ty) in (0..).zip(types) {
        entries.push(wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None });
    }
    device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries: &entries })
}

fn smooth_sampler(device: &Device, compare: Option<wgpu::CompareFunction>) -> wgpu::Sampler {
    device.create_sampler(&wgpu::SamplerDescriptor {
        mag_filter: FilterMode::Linear,
        min_filter: FilterMode::Linear,
        compare,
        ..Default::default()
    })
}
