//! Pictures of models, drawn without a GPU. Only exactly rounded arithmetic and `libm` are used, so
//! every machine draws the same pixels.
//!
//! Every picture comes from [`draw`], which takes a [`Figure`] and a [`Camera`].

#[cfg(feature = "all-formats")]
mod animation;
mod camera;
mod figure;
mod film;
mod raster;
#[cfg(feature = "trace")]
mod traced;
mod tracing;

#[cfg(feature = "all-formats")]
pub use animation::Animation;
pub use camera::{Camera, Window};
pub use figure::Figure;
pub use film::Film;
use image::RgbaImage;
pub use tracing::Tracing;
use voxcade_pack::{Error, Model, ModelPose, Pack};

use crate::takes::PlaybackError;

/// The most triangles in the frame that is drawn. Those that face the view take up to 2 GB.
const MAX_TRIANGLES: usize = 1 << 26;
/// The most pixels in all the pictures of a film.
const MAX_FILM_PIXELS: u64 = 1 << 27;

/// Why a model cannot be drawn.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum RenderError {
    #[error(transparent)]
    Pack(#[from] Error),
    #[error("the model has more than the limit of {MAX_TRIANGLES} triangles for a picture of it")]
    TooManyTriangles,
    #[error(
        "{count} pictures of {size}×{size} are past the limit of {MAX_FILM_PIXELS} pixels; \
         choose a smaller size, or fewer clips, directions or frames a second"
    )]
    TooManyPixels { count: usize, size: u32 },
    #[error(transparent)]
    Playback(#[from] PlaybackError),
    #[cfg(feature = "trace")]
    #[error(transparent)]
    TooLargeToTrace(#[from] voxcade_trace::TooLarge),
    #[cfg(not(feature = "trace"))]
    #[error("this build has no path tracer; bake the folder with `voxbake`, or leave out `trace`")]
    NoTracer,
}

/// How to look at a model.
#[derive(Clone, Copy, Debug)]
pub struct View {
    /// The picture's width and height.
    pub size: u32,
    /// Degrees round from the model's front.
    pub yaw: f32,
    /// Degrees above the horizon.
    pub pitch: f32,
    /// The frame to draw, where no clip is chosen.
    pub frame: u32,
    /// Whether edges are smoothed.
    pub smooth: bool,
    /// The sRGB colour behind the model. Without one, that is clear.
    pub background: Option<[u8; 3]>,
    /// How many times as large the model is as would just fit.
    pub zoom: f32,
    /// Without it, faces are shaded flat, and there is no perspective.
    pub tracing: Option<Tracing>,
}

impl View {
    /// A three-quarter view of the first frame, from the side that MagicaVoxel shows first.
    pub fn thumbnail(size: u32) -> Self {
        Self {
            size,
            yaw: 215.0,
            pitch: 30.0,
            frame: 0,
            smooth: true,
            background: None,
            zoom: 1.0,
            tracing: None,
        }
    }

    /// The same from the face's side, for a model whose face someone has named.
    pub fn of_face(size: u32) -> Self {
        Self { yaw: 35.0, ..Self::thumbnail(size) }
    }

    /// One of `count` views that are evenly spaced round the model, of which this is the first.
    pub fn direction(&self, index: u32, count: u32) -> Self {
        Self { yaw: self.yaw + 360.0 * index as f32 / count as f32, ..*self }
    }
}

/// Draws a frame of a model of `pack`, as large as it fits.
pub fn render_model(pack: &Pack, model: &Model, view: &View) -> Result<RgbaImage, RenderError> {
    render_pose(pack, model, &ModelPose::at_frame(view.frame), view)
}

/// The same for any pose.
pub fn render_pose(
    pack: &Pack,
    model: &Model,
    pose: &ModelPose,
    view: &View,
) -> Result<RgbaImage, RenderError> {
    let figure = Figure::new(pack, model, pose)?;
    let window = Window::around(figure.reach(view), view);
    draw(&figure, &Camera { view: *view, window })
}

pub fn draw(figure: &Figure, camera: &Camera) -> Result<RgbaImage, RenderError> {
    match &camera.view.tracing {
        None => raster::draw(figure, camera),
        #[cfg(feature = "trace")]
        Some(tracing) => traced::draw(figure, camera, tracing),
        #[cfg(not(feature = "trace"))]
        Some(_) => Err(RenderError::NoTracer),
    }
}
