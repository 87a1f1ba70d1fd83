//! Between the three angles of a key and the turn that they make.

use glam::{DQuat, DVec3, EulerRot, Vec3};
use voxcade_voxel::RotationOrder;

/// To a hundredth, so that fields and files show short numbers.
pub fn tidy(value: [f32; 3]) -> [f32; 3] {
    value.map(|number| ((f64::from(number) * 100.0).round() / 100.0) as f32 + 0.0)
}

pub fn turn_of(degrees: [f32; 3], order: RotationOrder) -> DQuat {
    let about =
        |axis: usize| DQuat::from_axis_angle(DVec3::AXES[axis], f64::from(degrees[axis]).to_radians());
    let [first, second, third] = order.axes().map(about);
    third * second * first
}

/// Of all angles that make `turn`, those nearest to `near`, so that no key spins on its way to the next.
pub fn angles_of(turn: DQuat, order: RotationOrder, near: [f32; 3]) -> [f32; 3] {
    if turn.normalize().dot(turn_of(near, order)).abs() > 1.0 - 1e-10 {
        return tidy(near);
    }
    let sequence = match order {
        RotationOrder::Xyz => EulerRot::XYZEx,
        RotationOrder::Xzy => EulerRot::XZYEx,
        RotationOrder::Yxz => EulerRot::YXZEx,
        RotationOrder::Yzx => EulerRot::YZXEx,
        RotationOrder::Zxy => EulerRot::ZXYEx,
        RotationOrder::Zyx => EulerRot::ZYXEx,
    };
    let found = <[f64; 3]>::from(turn.normalize().to_euler(sequence)).map(f64::to_degrees);
    let other_way = [found[0] + 180.0, 180.0 - found[1], found[2] + 180.0];
    let [one, other] = [found, other_way].map(|in_order| {
        let mut degrees = [0.0; 3];
        for (axis, angle) in order.axes().into_iter().zip(in_order) {
            let whole_turns = ((f64::from(near[axis]) - angle) / 360.0).round();
            degrees[axis] = (angle + 360.0 * whole_turns) as f32;
        }
        degrees
    });
    let distance = |degrees: [f32; 3]| (Vec3::from(degrees) - Vec3::from(near)).abs().element_sum();
    tidy(if distance(one) <= distance(other) { one } else { other })
}

/// The same turn, for a track whose angles combine in another order.
pub fn reordered(degrees: [f32; 3], from: RotationOrder, to: RotationOrder) -> [f32; 3] {
    if from == to { degrees } else { angles_of(turn_of(degrees, from), to, degrees) }
}
