//! Finding a graphics adapter, and presenting to a window.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use wgpu::CurrentSurfaceTexture;

/// Why nothing can be drawn.
#[derive(Debug, thiserror::Error)]
pub enum GpuError {
    #[error(
        "no graphics adapter was found; install a Vulkan, Metal, DirectX 12 or OpenGL ES 3 driver \
         (on Debian and Ubuntu, mesa-vulkan-drivers works without a GPU)"
    )]
    NoAdapter,
    /// The adapter refused something.
    #[error("the graphics adapter failed: {0}")]
    Failed(String),
}

fn failed(cause: impl ToString) -> GpuError {
    GpuError::Failed(cause.to_string())
}

/// A graphics device.
#[derive(Clone)]
pub struct Gpu {
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    pub adapter: wgpu::Adapter,
}

impl Gpu {
    /// A device that draws to textures only.
    pub fn headless() -> Result<Self, GpuError> {
        let descriptor = wgpu::InstanceDescriptor::new_without_display_handle_from_env();
        pollster::block_on(async { Self::new(&instance(descriptor).await, None).await })
    }

    /// Waits until all that was submitted has been drawn.
    pub fn wait(&self) -> Result<(), GpuError> {
        self.device.poll(wgpu::PollType::wait_indefinitely()).map(drop).map_err(failed)
    }

    /// Whether the CPU does the drawing.
    pub fn is_software(&self) -> bool {
        let info = self.adapter.get_info();
        info.device_type == wgpu::DeviceType::Cpu || info.name.contains("SwiftShader")
    }

    /// Whether copying to the output is quicker than shading it. Through OpenGL or a browser, copies are not plain.
    pub(crate) fn can_double(&self) -> bool {
        self.is_software() && self.adapter.get_info().backend == wgpu::Backend::Vulkan
    }

    pub(crate) fn buffer(&self, size: u64, usage: wgpu::BufferUsages) -> wgpu::Buffer {
        self.device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size,
            usage,
            mapped_at_creation: false,
        })
    }

    pub(crate) fn texture(
        &self,
        [width, height]: [u32; 2],
        format: wgpu::TextureFormat,
        samples: u32,
        usage: wgpu::TextureUsages,
    ) -> wgpu::Texture {
        self.device.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: samples,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage,
            view_formats: &[],
        })
    }

    /// Writes the whole of a texture.
    pub(crate) fn fill_texture(&self, texture: &wgpu::Texture, bytes: &[u8]) {
        let bytes_per_row = Some(bytes.len() as u32 / texture.height());
        let layout = wgpu::TexelCopyBufferLayout { bytes_per_row, ..Default::default() };
        self.queue.write_texture(texture.as_image_copy(), bytes, layout, texture.size());
    }

    /// Reads the whole of a texture that has four bytes a texel, once all that was submitted has been drawn.
    pub(crate) fn read_texture(&self, texture: &wgpu::Texture) -> Result<Vec<u8>, GpuError> {
        let row = texture.width() * 4;
        let padded_row = row.next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let usage = wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ;
        let buffer = self.buffer(u64::from(padded_row * texture.height()), usage);
        let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(padded_row), ..Default::default() };
        let destination = wgpu::TexelCopyBufferInfo { buffer: &buffer, layout };
        let mut encoder = self.device.create_command_encoder(&Default::default());
        encoder.copy_texture_to_buffer(texture.as_image_copy(), destination, texture.size());
        self.queue.submit([encoder.finish()]);
        buffer.map_async(wgpu::MapMode::Read, .., drop);
        self.wait()?;
        let mapped = buffer.get_mapped_range(..).map_err(failed)?;
        let rows = mapped.chunks(padded_row as usize).map(|padded| &padded[..row as usize]);
        Ok(rows.flatten().copied().collect())
    }

    async fn new(
        instance: &wgpu::Instance,
        compatible_surface: Option<&wgpu::Surface<'_>>,
    ) -> Result<Self, GpuError> {
        let options = wgpu::RequestAdapterOptions {
            power_preference: wgpu::PowerPreference::HighPerformance,
            compatible_surface,
            ..Default::default()
        };
        let adapter = instance.request_adapter(&options).await.map_err(|_| GpuError::NoAdapter)?;
        let required_limits = wgpu::Limits::downlevel_webgl2_defaults().using_resolution(adapter.limits());
        let descriptor = wgpu::DeviceDescriptor { required_limits, ..Default::default() };
        let (device, queue) = adapter.request_device(&descriptor).await.map_err(failed)?;
        Ok(Self { device, queue, adapter })
    }
}

/// The graphics interfaces to choose from. `WGPU_BACKEND` overrides it.
pub fn backends() -> wgpu::Backends {
    // Wine's DirectX 12 is only Vulkan underneath, and cannot compile our shaders.
    let is_wine = cfg!(windows) && std::env::var_os("WINECONFIGDIR").is_some();
    let usable = if is_wine { wgpu::Backends::all() - wgpu::Backends::DX12 } else { wgpu::Backends::all() };
    usable.with_env()
}

/// In a browser whose WebGPU has no adapter, this falls back to WebGL2.
async fn instance(descriptor: wgpu::InstanceDescriptor) -> wgpu::Instance {
    let flags = wgpu::InstanceFlags::empty().with_env();
    let descriptor = wgpu::InstanceDescriptor { backends: backends(), flags, ..descriptor };
    wgpu::util::new_instance_with_webgpu_detection(descriptor).await
}

/// A window's surface, with the device that draws to it.
pub struct WindowSurface {
    pub gpu: Gpu,
    surface: wgpu::Surface<'static>,
    config: wgpu::SurfaceConfiguration,
    /// Whether the surface must be configured before the next picture.
    is_stale: bool,
    is_lost: Arc<AtomicBool>,
}

impl WindowSurface {
    /// The surface of `window`, which is on `display`.
    pub async fn new(
        display: impl wgpu::wgt::WgpuHasDisplayHandle,
        window: impl Into<wgpu::SurfaceTarget<'static>>,
    ) -> Result<Self, GpuError> {
        let instance =
            instance(wgpu::InstanceDescriptor::new_with_display_handle_from_env(Box::new(display))).await;
        let surface = instance.create_surface(window).map_err(|_| GpuError::NoAdapter)?;
        let gpu = Gpu::new(&instance, Some(&surface)).await?;
        let mut config = surface.get_default_config(&gpu.adapter, 1, 1).ok_or(GpuError::NoAdapter)?;
        let capabilities = surface.get_capabilities(&gpu.adapter);
        if gpu.can_double() {
            config.usage |= capabilities.usages & wgpu::TextureUsages::COPY_DST;
        }
        if let Some(srgb) = capabilities.formats.into_iter().find(wgpu::TextureFormat::is_srgb) {
            config.format = srgb;
        }
        config.present_mode = wgpu::PresentMode::AutoVsync;
        let is_lost = Arc::new(AtomicBool::new(false));
        let flag = is_lost.clone();
        gpu.device.set_device_lost_callback(move |_, _| flag.store(true, Ordering::Relaxed));
        Ok(Self { gpu, surface, config, is_stale: true, is_lost })
    }

    pub fn format(&self) -> wgpu::TextureFormat {
        self.config.format
    }

    /// Whether the surface or the device is gone, so that a new `WindowSurface` is needed.
    pub fn is_lost(&self) -> bool {
        self.is_lost.load(Ordering::Relaxed)
    }

    /// Shows one picture that `draw` makes, at about `size`, and says whether it could.
    pub fn present(&mut self, size: [u32; 2], draw: impl FnOnce(&wgpu::TextureView, [u32; 2])) -> bool {
        let max_side = self.gpu.device.limits().max_texture_dimension_2d;
        let size @ [width, height] = size.map(|side| side.min(max_side));
        if size.contains(&0) || self.is_lost() {
            return false;
        }
        if self.is_stale || size != [self.config.width, self.config.height] {
            self.config.width = width;
            self.config.height = height;
            self.surface.configure(&self.gpu.device, &self.config);
        }
        let current = self.surface.get_current_texture();
        self.is_stale = !matches!(current, CurrentSurfaceTexture::Success(_));
        let picture = match current {
            CurrentSurfaceTexture::Success(picture) | CurrentSurfaceTexture::Suboptimal(picture) => picture,
            CurrentSurfaceTexture::Lost => {
                self.is_lost.store(true, Ordering::Relaxed);
                return false;
            }
            _ => return false,
        };
        draw(&picture.texture.create_view(&Default::default()), size);
        self.gpu.queue.present(picture);
        true
    }
}
