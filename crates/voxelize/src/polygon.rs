//! Faces with any number of corners, and strips, as triangles.

use earcut::Earcut;
use earcut::utils3d::project3d_to_2d;
use glam::Vec3;

use crate::error::Error;

/// Cutting a face up can take time by the square of its corners.
const MAX_CORNERS: usize = 1 << 16;

/// Cuts faces into triangles, also concave ones. It keeps its buffers from face to face.
#[derive(Default)]
pub struct Triangulator {
    earcut: Earcut<f64>,
    corners: Vec<[f64; 3]>,
    flat: Vec<[f64; 2]>,
    indices: Vec<u32>,
}

impl Triangulator {
    /// The triangles of a face, each as three places in `face`. A point or a line has none.
    pub fn triangles(&mut self, face: &[u32], positions: &[Vec3]) -> Result<&[[u32; 3]], Error> {
        if face.len() > MAX_CORNERS {
            return Err(Error::TooManyCorners { limit: MAX_CORNERS });
        }
        self.corners.clear();
        for &vertex in face {
            let position = positions.get(vertex as usize).ok_or(Error::StrayVertex)?;
            if !position.is_finite() {
                return Err(Error::NotFinite);
            }
            self.corners.push(position.as_dvec3().to_array());
        }
        self.indices.clear();
        if face.len() > 3 && project3d_to_2d(&self.corners, face.len(), &mut self.flat) {
            self.earcut.earcut(self.flat.iter().copied(), &[], &mut self.indices);
        }
        // A bent face may look like less from above, or like nothing. A fan at least leaves no gap.
        let is_whole = self.indices.len() == 3 * face.len().saturating_sub(2);
        if self.indices.is_empty() || face.len() == 4 && !is_whole {
            self.indices.clear();
            for corner in 2..face.len() as u32 {
                self.indices.extend([0, corner - 1, corner]);
            }
        }
        Ok(self.indices.as_chunks().0)
    }
}

/// Every other triangle of a strip is turned round, so that all look the same way.
pub fn strip_triangles(strip: &[u32]) -> impl Iterator<Item = [u32; 3]> {
    strip.windows(3).enumerate().map(|(index, three)| [three[0], three[1 + index % 2], three[2 - index % 2]])
}
