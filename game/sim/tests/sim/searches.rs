//! Each search that has an index, beside a plain one.

use glam::{Vec3, Vec3Swizzles};
use voxcade_defs::{EntityId, Name};
use voxcade_sim::World;

use crate::rig::{Play, play, play_scripts, play_with, random_inputs};

/// Seeded places, up to `reach` from the origin along X and Z.
fn places(seed: u64, [x, z]: [f32; 2]) -> impl Iterator<Item = Vec3> {
    let axes = random_inputs(seed).step_by(16).map(|input| input.players[0].axes[0]);
    axes.map(move |[across, along]| Vec3::new(f32::from(across) * x, 0.0, f32::from(along) * z) / 128.0)
}

fn restored(play: &Play) -> World {
    World::restore(play.content().clone(), &play.snapshot()).unwrap()
}

#[test]
fn names_are_found_in_the_order_of_the_table_as_entities_come_and_go() {
    let event = |index: u32| {
        let (time, name, life) = (index % 5, ["a", "b", "c", ""][index as usize % 4], 1 + index * 7 % 11);
        format!(
            r#"{{"time": 0.0{time}, "name": "{name}", "components": [{{"type": "AutoDestroy", "lifeTime": {life}e-2}}]}}"#
        )
    };
    let mut play = play(&Vec::from_iter((0..90).map(event)).join(","));
    for tick in 1..10 {
        for world in [&restored(play.to(tick)), &play.world] {
            for name in ["a", "b", "c"].map(Name::from) {
                let plain = world.entities.identities.iter().filter(|(_, own)| own.name == name);
                assert!(world.entities.named(&name).eq(plain.map(|(id, _)| id)), "tick {tick}");
            }
            assert_eq!(world.entities.named(&"".into()).count(), 0);
        }
    }
}

#[test]
fn a_long_list_of_children_keeps_its_order_and_shows_none_that_is_gone() {
    let rules = "return { spawn = function(self)
        local kept = {}
        for index = 1, 600 do
            table.insert(kept, world.spawn(nil, { parent = self.entity }))
            if index > 200 then world.destroy(table.remove(kept, math.random(#kept))) end
            assert(table.concat(world.about(self.entity).children, ' ') == table.concat(kept, ' '))
        end
        for _, child in kept do print(child % 200000) end end }";
    let mut play = play_scripts(&[("rules", rules)], r#""script": "rules""#);
    let printed = play.to(1).printed();
    let children = &play.entities.identities.get(play.id("level")).unwrap().children;
    assert_eq!(Vec::from_iter(children.iter().map(|child| child.index.to_string())), printed);
    assert_eq!((printed.len(), restored(&play).state_hash()), (200, play.state_hash()));
}

#[test]
fn a_member_s_row_is_found_after_any_joining_and_leaving() {
    let rules = "return { update = function()
        local all, phases = {}, {}
        for index = 1, 40 do all[index] = world.spawn() end
        for round = 1, 3000 do
            local entity = all[math.random(#all)]
            local row = world.row(entity, 'flock')
            assert((row and row.phase) == phases[entity])
            if math.random() < 0.1 then world.leave(entity, 'flock') phases[entity] = nil
            else world.join(entity, 'flock', { phase = round }) phases[entity] = round end
        end
        print('done') end }";
    let flock = "return { fields = { phase = 0 }, batch = function() end }";
    assert_eq!(
        play_scripts(&[("rules", rules), ("flock", flock)], r#""script": "rules""#).to(3).printed().len(),
        3
    );
}

#[test]
fn a_signal_to_all_reaches_a_script_that_an_earlier_listener_has_just_switched_on() {
    let first = "return { properties = { heard = 0 }, signal = function(self, name) self.heard += 1 print('first', name)
        if name == 'b' then world.add(world.find('late'), 'Script', { script = 'loud' }) end end }";
    let loud = "return { spawn = function() print('start') end, signal = function(_, name) print('loud', name) end }";
    let level = r#""events": [{"count": 3, "components": [{"type": "Script", "script": "deaf"}]},
        {"components": [{"type": "Script", "script": "first"}]},
        {"name": "late", "components": [{"type": "Script", "script": "deaf"}]},
        {"time": 0.1, "signal": "a"}, {"time": 0.1, "signal": "b"}, {"time": 0.1, "signal": "c"}]"#;
    let mut play = play_scripts(&[("first", first), ("loud", loud), ("deaf", "return {}")], level);
    assert_eq!(play.to(9).printed(), ["first a", "first b", "start", "loud b", "first c", "loud c"]);
}

#[test]
fn probes_find_the_same_from_an_index_as_after_a_change_and_see_each_change() {
    // A write makes the next search begin afresh.
    let rules = "local function look(at)
            local hit = world.raycast(at, at + vector.create(5, 0, 2))
            return `{table.concat(world.overlap(at, 2), ' ')}, {table.concat(world.near(at, 3, 'Health'), ' ')}, {hit and hit.entity}`
        end
        return { spawn = function(self)
            local places, seen = {}, {}
            for index = 1, 150 do
                places[index] = vector.create(math.random(-25, 25), 0, math.random(-25, 25))
                seen[index] = look(places[index])
            end
            for index, at in places do
                world.Transform(self.entity).scale = 1
                assert(look(at) == seen[index])
            end
            local far, it = vector.create(90, 0, 0), world.query('Health')[1]
            local function count() for _ = 1, 40 do look(far) end print(#world.overlap(far, 1), #world.near(far, 1, 'Health')) end
            count() world.Transform(it).position = far
            count() world.remove(it, 'Health')
            count() world.TargetHandler(it).colliderMask = 0
            count() world.add(it, 'Wall')
            count() world.destroy(it)
            count()
        end }";
    let event = |(at, index): (Vec3, u32)| match index % 5 {
        0 => format!(r#"{{"position": {at}, "components": [{{"type": "Wall"}}]}}"#),
        _ => format!(r#"{{"prefab": "target", "position": {}}}"#, at.round()),
    };
    let events = Vec::from_iter(places(1, [25.0; 2]).zip(0..300).map(event)).join(",");
    let mut play = play_scripts(&[("rules", rules)], &format!(r#""script": "rules", "events": [{events}]"#));
    assert_eq!(play.to(1).printed(), ["0 0", "1 1", "1 0", "0 0", "1 0", "0 0"]);
}

#[test]
fn shots_hit_just_the_targets_that_they_touch_in_a_row_in_far_fleets_and_in_a_heap() {
    let sturdy = r#""prefabs": {"sturdy": {"extends": "target", "components": [{"type": "Health", "maxHealth": 1000}]}}"#;
    for (reach, gap) in [([900.0, 0.0], 0.0), ([15.0, 15.0], 20_000.0), ([0.7, 0.7], 0.0)] {
        let spread =
            |seed| places(seed, reach).zip(0..900).map(|(at, index)| at + Vec3::X * gap * (index % 2) as f32);
        let targets: Vec<_> = spread(2).collect();
        let shots: Vec<_> = spread(3).map(|at| at + 0.013).zip((0..4).cycle()).collect();
        let mut events =
            Vec::from_iter(targets.iter().map(|at| format!(r#"{{"prefab": "sturdy", "position": {at}}}"#)));
        let mut wanted = vec![1000.0; targets.len()];
        for (at, hits) in shots {
            events.push(format!(
                r#"{{"position": {at}, "components": [{{"type": "Projectile", "hits": {hits}}}]}}"#
            ));
            let touched = (0..targets.len())
                .filter(|&index| targets[index].xz().distance_squared(at.xz()) <= 0.6 * 0.6);
            for index in touched.take(if hits == 0 { usize::MAX } else { hits }) {
                wanted[index] -= 1.0;
            }
        }
        let mut play = play_with(sturdy, &events.join(","));
        let health = play.to(1).entities.tables.health.iter().map(|(_, own)| own.health);
        assert_eq!(Vec::from_iter(health), wanted, "{reach:?}");
    }
}

#[test]
fn a_pickup_goes_to_the_first_of_a_heap_that_it_touches() {
    let mut play = play(
        r#"{"prefab": "target", "count": 20, "position": [1.3, 0, 1.3]},
        {"prefab": "target", "name": "first", "count": 20, "components": [{"type": "Health", "health": 1}]},
        {"components": [{"type": "Pickup", "colliderMask": 1, "heal": 1}]}"#,
    );
    assert_eq!(play.to(1).health("first"), 2.0);
}

#[test]
fn each_target_stops_at_its_own_wall_of_a_long_row() {
    let mut play = play(
        r#"{"count": 2000, "offset": [2, 0, 0], "components": [{"type": "Wall"}]},
        {"prefab": "target", "count": 4000, "position": [0, 0, 1.5], "offset": [1, 0, 0],
         "components": [{"type": "TargetHandler", "radius": 0.25}, {"type": "LinearVelocity", "velocity": [0, 0, -30]}]}"#,
    );
    play.to(4);
    let is_right = |(id, index): (EntityId, u32)| {
        (play.entities.position(id).z - if index % 2 == 0 { 0.75 } else { -0.5 }).abs() < 1e-3
    };
    assert_eq!(play.all("target").into_iter().zip(0..).filter(|&pair| is_right(pair)).count(), 4000);
}

#[test]
fn a_follower_sees_where_an_earlier_one_has_moved_its_target() {
    let follower = |name: &str, target: &str| {
        format!(
            r#"{{"name": "{name}", "components": [{{"type": "Follow", "target": "{target}", "lag": 0}}]}}"#
        )
    };
    let lead = r#"{"prefab": "dot", "name": "lead", "position": [4, 0, 0]}"#.to_owned();
    let events = [lead, follower("early", "middle"), follower("middle", "lead"), follower("late", "middle")];
    let mut play = play(&events.join(","));
    assert_eq!((play.to(1).at("early"), play.at("late")), ([0.0; 3], [4.0, 0.0, 0.0]));
}
