//! Which handles show, and the steps that they snap to.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum GizmoKind {
    Move,
    Turn,
    Scale,
    /// The ends of limbs, which only a pose has.
    Reach,
}

#[derive(Clone, Copy)]
pub struct GizmoOptions {
    pub kind: GizmoKind,
    pub is_snapping: bool,
    pub cells: f32,
    pub degrees: f32,
    pub percent: f32,
}

impl GizmoOptions {
    pub const FOR_VOXELS: Self =
        Self { kind: GizmoKind::Move, is_snapping: true, cells: 1.0, degrees: 15.0, percent: 25.0 };
    pub const FOR_POSES: Self =
        Self { kind: GizmoKind::Turn, is_snapping: false, cells: 0.5, degrees: 15.0, percent: 10.0 };

    /// The steps of a drag. Without snapping, they only keep the numbers short.
    pub(super) fn steps(self, is_inverted: bool) -> Self {
        if self.is_snapping != is_inverted {
            self
        } else {
            Self { cells: 0.05, degrees: 0.5, percent: 1.0, ..self }
        }
    }

    pub fn next_kind(&mut self, has_reach: bool) {
        self.kind = match self.kind {
            GizmoKind::Move => GizmoKind::Turn,
            GizmoKind::Turn => GizmoKind::Scale,
            GizmoKind::Scale if has_reach => GizmoKind::Reach,
            GizmoKind::Scale | GizmoKind::Reach => GizmoKind::Move,
        };
    }
}
