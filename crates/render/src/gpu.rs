//! Finding a graphics adapter, and presenting to a window.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

/// Why nothing can be drawn.
#[derive(Debug, thiserror::Error)]
pub enum GpuError {
    /// There is no adapter.
    #[error(
        "no graphics adapter was found; install a Vulkan, Metal, DirectX 12 or OpenGL ES 3 driver (on Debian and Ubuntu, mesa-vulkan-drivers works without a GPU)"
    )]
    NoAdapter,
    /// The adapter refused something.
    #[error("the graphics adapter failed: {0}")]
    Failed(String),
}

pub(crate) fn failed(cause: impl ToString) -> GpuError {
    GpuError::Failed(cause.to_string())
}

/// A graphics device.
#[derive(Clone)]
pub struct Gpu {
    /// The device.
    pub device: wgpu::Device,
    /// Its queue.
    pub queue: wgpu::Queue,
    /// What it runs on.
    pub adapter: wgpu::Adapter,
}

impl Gpu {
    /// A device that draws to textures only.
    pub fn headless() -> Result<Self, GpuError> {
        pollster::block_on(async {
            Self::new(&instance(wgpu::InstanceDescriptor::new_without_display_handle_from_env()).await, None)
                .await
        })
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

    pub(crate) fn buffer(&self, size: u64, usage: wgpu::BufferUsages) -> wgpu::Buffer {
        self.device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size,
            usage,
            mapped_at_creation: false,
        })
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

/// In a browser whose WebGPU has no adapter, this falls back to WebGL2.
async fn instance(descriptor: wgpu::InstanceDescriptor) -> wgpu::Instance {
    let flags = wgpu::InstanceFlags::empty().with_env();
    wgpu::util::new_instance_with_webgpu_detection(wgpu::InstanceDescriptor { flags, ..descriptor }).await
}

/// A window's surface, with the device that draws to it.
pub struct Screen {
    /// The device.
    pub gpu: Gpu,
    surface: wgpu::Surface<'static>,
    config: wgpu::SurfaceConfiguration,
    is_stale: bool,
    is_lost: Arc<AtomicBool>,
}

impl Screen {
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
        config.format = surface
            .get_capabilities(&gpu.adapter)
            .formats
            .into_iter()
            .find(wgpu::TextureFormat::is_srgb)
            .unwrap_or(config.format);
        config.present_mode = wgpu::PresentMode::AutoVsync;
        let is_lost = Arc::new(AtomicBool::new(false));
        let flag = is_lost.clone();
        gpu.device.set_device_lost_callback(move |_, _| flag.store(true, Ordering::Relaxed));
        Ok(Self { gpu, surface, config, is_stale: true, is_lost })
    }

    /// The format of its pictures.
    pub fn format(&self) -> wgpu::TextureFormat {
        self.config.format
    }

    /// Whether the surface or the device is gone, so that a new `Screen` is needed.
    pub fn is_lost(&self) -> bool {
        self.is_lost.load(Ordering::Relaxed)
    }

    /// Shows one picture that `draw` makes, at about `size`, and says whether it could.
    pub fn present(&mut self, size: [u32; 2], draw: impl FnOnce(&wgpu::TextureView, [u32; 2])) -> bool {
        let size @ [width, height] =
            size.map(|side| side.min(self.gpu.device.limits().max_texture_dimension_2d));
        if size.contains(&0) || self.is_lost() {
            return false;
        }
        if std::mem::take(&mut self.is_stale) || size != [self.config.width, self.config.height] {
            (self.config.width, self.config.height) = (width, height);
            self.surface.configure(&self.gpu.device, &self.config);
        }
        let current = self.surface.get_current_texture();
        self.is_stale = !matches!(current, wgpu::CurrentSurfaceTexture::Success(_));
        self.is_lost.fetch_or(matches!(current, wgpu::CurrentSurfaceTexture::Lost), Ordering::Relaxed);
        let (wgpu::CurrentSurfaceTexture::Success(picture)
        | wgpu::CurrentSurfaceTexture::Suboptimal(picture)) = current
        else {
            return false;
        };
        draw(&picture.texture.create_view(&Default::default()), size);
        self.gpu.queue.present(picture);
        true
    }
}
