//! Which target a homing shot turns to, in a crowd.

use glam::{Vec3, Vec3Swizzles};

use crate::rig::{play_with, random_inputs};

const SEEKER: &str =
    r#""prefabs": {"seeker": {"components": [{"type": "Homing", "turnRate": 100000, "range": 7}]}}"#;

/// The rule, plainly: the nearest in range, and of equals the first when looking outwards along X, left first.
fn nearest(line: &[Vec3], from: Vec3) -> Option<Vec3> {
    let (left, right) = line.split_at(line.partition_point(|target| target.x < from.x));
    let outwards = (0..line.len()).flat_map(|step| [left.iter().nth_back(step), right.get(step)]).flatten();
    let distance = |target: &Vec3| (*target - from).xz().length_squared();
    outwards
        .copied()
        .filter(|target| distance(target) <= 49.0)
        .min_by(|a, b| distance(a).total_cmp(&distance(b)))
}

#[test]
fn each_seeker_turns_to_the_target_that_a_plain_search_finds() {
    // In the last two, the columns are so long that the search soon goes by the tree.
    for (seed, count, coarseness) in [(1, 5, 16), (2, 60, 16), (3, 400, 16), (4, 900, 64), (5, 700, 127)] {
        // On a coarse grid, many targets are equally near.
        let mut places = random_inputs(seed).step_by(16).map(|input| {
            [input.players[0].axes[0][0] / coarseness, 0, input.players[0].axes[0][1] / 4].map(f32::from)
        });
        let mut targets: Vec<Vec3> =
            places.by_ref().take(count).map(|place| Vec3::from(place) * 2.0).collect();
        let seekers: Vec<Vec3> = places
            .take(600)
            .map(|place| Vec3::from(place) * 2.0 + Vec3::Z + Vec3::X * (place[2] % 2.0))
            .collect();
        let event = |prefab: &str, at: &Vec3| format!(r#"{{"prefab": "{prefab}", "position": {at}}}"#);
        let mut events: Vec<_> = targets.iter().map(|at| event("target", at)).collect();
        events.extend(seekers.iter().map(|at| event("seeker", at)));
        let mut play = play_with(SEEKER, &events.join(","));
        play.to(1);
        targets.sort_by(|a, b| a.x.total_cmp(&b.x));
        for (id, &from) in play.all("seeker").into_iter().zip(&seekers) {
            let wanted = nearest(&targets, from).and_then(|target| (target - from).try_normalize());
            let facing = play.entities.pose(id).rotation * Vec3::NEG_Z;
            assert!(facing.distance(wanted.unwrap_or(Vec3::NEG_Z)) < 1e-3, "seed {seed}, from {from}");
        }
    }
}

/// Work that grows with seekers times targets would take minutes here.
#[test]
fn crowds_of_seekers_find_their_targets_in_a_column_and_in_a_heap() {
    for offset in ["[0, 0, 0.5]", "[0, 0, 0]"] {
        let events = format!(
            r#"{{"prefab": "target", "count": 50000, "offset": {offset}}},
            {{"prefab": "seeker", "count": 50000, "position": [3, 0, 0], "offset": {offset}}}"#
        );
        let mut play = play_with(SEEKER, &events);
        play.to(3);
        let faces_left =
            |&id: &_| (play.entities.pose(id).rotation * Vec3::NEG_Z).distance(Vec3::NEG_X) < 1e-3;
        assert_eq!(play.all("seeker").into_iter().filter(faces_left).count(), 50_000);
    }
}
