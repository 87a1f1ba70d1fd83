//! The three kinds of bind group that the shaders take: globals, a texture and the light maps.

use wgpu::{
    BindGroup, BindGroupLayout, BindingResource, BindingType, Device, FilterMode, SamplerBindingType,
    TextureSampleType, TextureView,
};

pub struct Bindings {
    pub globals_layout: BindGroupLayout,
    pub texture_layout: BindGroupLayout,
    pub light_layout: BindGroupLayout,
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
        let color = texture(TextureSampleType::Float { filterable: true });
        let depth = texture(TextureSampleType::Depth);
        let numbers = texture(TextureSampleType::Uint);
        let smooth = BindingType::Sampler(SamplerBindingType::Filtering);
        let comparing = BindingType::Sampler(SamplerBindingType::Comparison);
        Self {
            globals_layout: layout(device, &[uniform]),
            texture_layout: layout(device, &[color, smooth]),
            light_layout: layout(device, &[depth, depth, comparing, numbers, uniform]),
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

    /// `maps` are those of shadows, of heights and of the lights in each tile.
    pub fn light_maps(&self, maps: [&TextureView; 3], lights: &wgpu::Buffer) -> BindGroup {
        let [shadows, heights, tiles] = maps.map(BindingResource::TextureView);
        let sampler = smooth_sampler(&self.device, Some(wgpu::CompareFunction::LessEqual));
        let resources =
            [shadows, heights, BindingResource::Sampler(&sampler), tiles, lights.as_entire_binding()];
        self.group(&self.light_layout, resources)
    }

    fn group<const N: usize>(&self, layout: &BindGroupLayout, resources: [BindingResource; N]) -> BindGroup {
        let mut entries = Vec::new();
        for (binding, resource) in (0..).zip(resources) {
            entries.push(wgpu::BindGroupEntry { binding, resource });
        }
        self.device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries: &entries })
    }
}

fn texture(sample_type: TextureSampleType) -> BindingType {
    BindingType::Texture { sample_type, view_dimension: wgpu::TextureViewDimension::D2, multisampled: false }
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
        // No texture has smaller levels. Told so, a software adapter does not look for them.
        lod_max_clamp: 0.0,
        compare,
        ..Default::default()
    })
}
