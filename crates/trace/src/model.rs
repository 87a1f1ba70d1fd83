//! What there is to trace.

use glam::{Affine3A, BVec3, UVec3, Vec3};
use voxcade_voxel::{Palette, Run};

/// The most runs in all of a model's instances.
const MAX_RUNS: usize = 1 << 26;
/// The most memory for a scene's voxels, and for what skips the space between them.
pub const MAX_BYTES: usize = 2 << 30;

/// Why a model cannot be traced.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum TooLarge {
    #[error("the model has more than the limit of {MAX_RUNS} runs of voxels for a traced picture")]
    Runs,
    #[error("the model needs more than the limit of {} GiB of memory for a traced picture", MAX_BYTES >> 30)]
    Memory,
}

/// Voxels in one pose.
#[derive(Clone)]
pub struct Model<'a> {
    /// The colours and materials.
    pub palette: &'a Palette,
    /// The voxels of each part.
    pub shapes: Vec<&'a [Run]>,
    /// Where they are. Of those that stay on the grid, a later one covers an earlier one.
    pub instances: Vec<Instance>,
}

/// A shape in its place.
#[derive(Clone, Copy, Debug)]
pub struct Instance {
    /// An index into [`Model::shapes`].
    pub shape: usize,
    /// From the shape's cells to the scene. It may turn, mirror, scale and shear. One that flattens hides the shape.
    pub transform: Affine3A,
}

impl Instance {
    pub(crate) fn is_visible(&self) -> bool {
        let inverse = self.transform.inverse();
        self.transform.is_finite() && inverse.is_finite() && self.transform.matrix3.determinant().abs() > 1e-9
    }
}

impl Model<'_> {
    /// Points whose hull is that of the voxels.
    pub fn corners(&self) -> impl Iterator<Item = Vec3> + Clone {
        self.visible_instances().flat_map(|instance| {
            let rows = self.shapes[instance.shape].chunk_by(|a, b| a.start[1..] == b.start[1..]);
            let corners = rows.flat_map(|row| {
                let [low, high] = box_of(row);
                corners_of(low.as_vec3(), high.as_vec3())
            });
            corners.map(|corner| instance.transform.transform_point3(corner))
        })
    }

    /// Refuses a model so large that even a walk over its runs would take minutes.
    pub fn check_size(&self) -> Result<(), TooLarge> {
        let runs: usize = self.instances.iter().map(|instance| self.shapes[instance.shape].len()).sum();
        if runs > MAX_RUNS { Err(TooLarge::Runs) } else { Ok(()) }
    }

    pub(crate) fn visible_instances(&self) -> impl Iterator<Item = &Instance> + Clone {
        self.instances
            .iter()
            .filter(|instance| !self.shapes[instance.shape].is_empty() && instance.is_visible())
    }
}

/// The lowest and highest corners of at least one run.
pub fn box_of(runs: &[Run]) -> [UVec3; 2] {
    let mut low = UVec3::MAX;
    let mut high = UVec3::ZERO;
    for run in runs {
        let start = UVec3::from(run.start.map(u32::from));
        low = low.min(start);
        high = high.max(start + UVec3::new(u32::from(run.extra) + 1, 1, 1));
    }
    [low, high]
}

pub fn corners_of(low: Vec3, high: Vec3) -> [Vec3; 8] {
    std::array::from_fn(|ends| {
        Vec3::select(BVec3::new(ends & 1 != 0, ends & 2 != 0, ends & 4 != 0), high, low)
    })
}

/// The lowest and highest corners of the box around `points`.
pub fn box_around(points: impl IntoIterator<Item = Vec3>) -> [Vec3; 2] {
    points.into_iter().fold([Vec3::MAX, Vec3::MIN], |[low, high], point| [low.min(point), high.max(point)])
}
