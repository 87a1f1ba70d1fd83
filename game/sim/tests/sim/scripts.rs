//! What scripts can do.

use voxcade_sim::{Input, Outcome};

use crate::rig::{Play, play_scripts};

/// Runs `body` in a level script's `spawn`, among the entities of `events`.
#[track_caller]
fn run(body: &str, events: &str) -> Play {
    let source = format!("return {{ spawn = function(self) {body} end }}");
    let mut play =
        play_scripts(&[("rules", &source)], &format!(r#""script": "rules", "events": [{events}]"#));
    play.to(1);
    play
}

#[test]
fn handlers_run_in_order_and_properties_last() {
    let source = r#"return {
        properties = { ticks = 0, label = "plain", drift = vector.zero, friend = { type = "entity" } },
        spawn = function(self) print("spawn", self.label, self.drift, world.about(self.friend).name) end,
        update = function(self, dt) self.ticks += 1 end,
        hit = function(self, hit) print("hit", hit.damage, hit.velocity.z) end,
        signal = function(self, name) print(name, self.ticks) end,
        destroy = function(self, position) print("destroy", self.label, position, world.exists(self.entity)) end }"#;
    let events = r#""events": [{"prefab": "dot", "name": "pal"},
        {"prefab": "target", "name": "it", "position": [2, 0, 0], "components": [{"type": "Health", "health": 2},
          {"type": "Script", "script": "a", "properties": {"label": "set", "drift": [1, 2, 3], "friend": "pal"}}]},
        {"time": 0.5, "signal": "ping"}, {"time": 0.6, "target": "it", "components": [{"type": "Script", "properties": {"label": "later"}}]},
        {"time": 1, "prefab": "bolt", "position": [2, 0, 3], "count": 2, "interval": 0.5}]"#;
    let mut play = play_scripts(&[("a", source)], events);
    assert_eq!(
        play.to(120).printed(),
        ["spawn set 1, 2, 3 pal", "ping 30", "hit 1 -30", "destroy later 2, 0, 0 false"]
    );
}

#[test]
fn a_state_switches_the_script_and_its_properties_and_back() {
    let script = |name: &str| {
        format!("return {{ properties = {{ n = 0 }}, spawn = function(self) print('{name}', self.n) end }}")
    };
    let events = r#""events": [{"components": [{"type": "Script", "script": "a", "properties": {"n": 1}}, {"type": "StateMachine", "states": [
        {"name": "one", "transitions": [{"to": "two", "after": 0.1}]},
        {"name": "two", "components": [{"type": "Script", "script": "b", "properties": {"n": 2}}], "transitions": [{"to": "one", "after": 0.1}]}]}]}]"#;
    assert_eq!(
        play_scripts(&[("a", &script("a")), ("b", &script("b"))], events).to(15).printed(),
        ["a 1", "b 2", "a 1"]
    );
}

#[test]
fn any_component_can_be_added_read_written_and_removed() {
    let body = r#"local eye = world.spawn(nil, { name = "eye", position = vector.create(0, 9, 0), components = { { type = "Camera" } } })
        world.add(eye, "PlayerControl", { speed = 6 })
        world.Transform(eye).position += vector.create(1, 0, 0) * 2
        world.add(eye, "Sound", { sound = "ping" })
        world.add(eye, "Health")
        world.remove(eye, "Health")
        print(world.Camera(eye).fieldOfView, world.Health(eye), world.get(eye, "PlayerControl", "speed"), world.has(eye, "Sound"))"#;
    let mut play = run(body, "");
    assert_eq!((play.printed(), play.sounds()), (vec!["40 nil 6 true".to_owned()], vec!["ping"]));
    assert_eq!(play.hold(Input::new(1.0, 0.0, 0), 60).at("eye"), [8.0, 9.0, 0.0]);
}

#[test]
fn queries_find_entities_and_stale_ones_resolve_to_nothing() {
    let body = r#"local far, close = world.find("far"), world.find("close")
        local child = world.spawn("dot", { parent = far, position = vector.create(0, 0, 1) })
        print(#world.query("Health"), #world.query("Transform", "Health", "TargetHandler"), world.near(vector.zero, 9, "Health")[1] == close)
        print(world.position(child), world.about(child).parent == far, world.about(far).children[1] == child, #world.near(vector.zero, 2, "Health"))
        world.hurt(close, 1)
        world.Health(far).health = 0
        world.spawn("target")
        world.set(far, "Health", "health", 2)
        print(world.exists(far), world.exists(child), world.get(far, "Health", "health"), world.about(far))"#;
    let play = run(
        body,
        r#"{"prefab": "target", "name": "far", "position": [5, 0, 0]}, {"prefab": "target", "name": "close", "position": [1, 0, 0]}"#,
    );
    assert_eq!(play.printed(), ["2 2 true", "5, 0, 1 true true 1", "false false nil nil"]);
    assert_eq!((play.health("close"), play.count("target")), (2.0, 2));
}

#[test]
fn taking_more_health_than_is_left_kills_and_the_dead_read_as_the_manual_says() {
    let body = r#"local dead = world.find("far")
        local view = world.Health(dead)
        view.health -= 5
        print(world.exists(dead), world.has(dead, "Health"), world.position(dead), world.find("far"))
        print(view.health, world.Health(dead), world.about(dead), world.property(dead, "n"))
        view.health = 1
        world.hurt(dead, 1)
        world.add(dead, "Health")
        print(world.about(world.spawn("dot", { parent = dead })).parent)"#;
    let play = run(body, r#"{"prefab": "target", "name": "far", "position": [5, 0, 0]}"#);
    assert_eq!(play.printed(), ["false false 0, 0, 0 nil", "nil nil nil nil", "nil"]);
    assert_eq!(play.count("target"), 0);
}

#[test]
fn a_level_script_hears_input_gives_cues_and_ends_the_level() {
    let source = r#"return { update = function()
        local input = world.input()
        if input.pressed.fire then world.addScore(5) world.message("hi") world.music("bang") world.camera("eye") world.sound("ping") world.shake(0.5) end
        if input.move.x > 0 and world.level().isSpent then world.finish("cleared") end end }"#;
    let mut play = play_scripts(&[("rules", source)], r#""script": "rules", "events": [{"prefab": "ship"}]"#);
    let progress = play.hold(Input::new(0.0, 0.0, Input::FIRE), 30).progress.clone();
    assert_eq!(
        (progress.score, &*progress.message, &*progress.music, &*progress.camera),
        (5, "hi", "bang", "eye")
    );
    assert_eq!((play.to(200).progress.outcome, play.sounds()), (Outcome::Running, vec!["ping"]));
    assert_eq!(play.hold(Input::new(1.0, 0.0, 0), 1).progress.outcome, Outcome::Cleared);
}

#[test]
fn modules_are_required_and_pairs_is_sorted_and_random_is_seeded() {
    let rules = "local m = require('m') return { spawn = function() for k in pairs(m) do print(k) end print(math.random(1e6), 2 ^ 0.3) end }";
    let printed = || {
        play_scripts(
            &[("rules", rules), ("m", "return { pear = 1, apple = 2, [7] = 3, fig = 4 }")],
            r#""script": "rules""#,
        )
        .to(1)
        .printed()
    };
    assert_eq!(printed()[..4], ["7", "apple", "fig", "pear"]);
    assert_eq!(printed(), printed());
}

#[test]
fn systems_keep_a_row_for_each_member_and_batches_write_components() {
    let slide = r#"return { fields = { step = vector.create(1, 0, 0), done = 0 }, columns = { "Transform.position" },
        each = function(row) row.done += 1 end,
        batch = function(columns, count)
            local position = columns["Transform.position"]
            for at = 0, count * 12 - 4, 4 do buffer.writef32(position, at, buffer.readf32(position, at) + buffer.readf32(columns.step, at)) end
        end }"#;
    let rules = r#"return { signal = function()
        local b = world.find("b")
        print(world.row(b, "slide").done, world.row(world.find("a"), "slide"), world.property(world.find("level"), "none"))
        world.leave(b, "slide") world.join(world.find("c"), "slide", { step = vector.create(0, 1, 0) }) end }"#;
    let level = r#""script": "rules", "events": [
        {"name": "a", "components": [{"type": "Systems", "join": [{"system": "slide"}]}, {"type": "AutoDestroy", "lifeTime": 0.05}]},
        {"name": "b", "components": [{"type": "Systems", "join": [{"system": "slide", "fields": {"step": [0, 0, 2], "done": 100}}]}]},
        {"name": "c", "prefab": "dot"}, {"time": 0.1, "signal": "swap"}]"#;
    let mut play = play_scripts(&[("slide", slide), ("rules", rules)], level);
    assert_eq!(play.to(2).at("a"), [2.0, 0.0, 0.0]);
    assert_eq!((play.to(10).at("b"), play.at("c")), ([0.0, 0.0, 12.0], [0.0, 4.0, 0.0]));
    assert_eq!(play.printed(), ["106 nil nil"]);
}

#[test]
fn every_function_in_the_types_exists() {
    let functions = voxcade_script::WORLD_TYPES.split_once("WorldFunctions").unwrap().1.lines();
    let names: Vec<_> = functions.filter_map(|line| Some(line.trim().split_once(": (")?.0)).collect();
    assert!(names.len() > 20);
    let calls: String = names
        .iter()
        .chain(&["nothing"])
        .map(|name| format!("print(select(2, pcall(world.{name}, {{}}))) "))
        .collect();
    let missing: Vec<_> =
        run(&calls, "").printed().into_iter().filter(|said| said.contains("no such function")).collect();
    assert_eq!(missing, ["rules:1: world.nothing: there is no such function"]);
}

#[test]
fn a_field_that_is_set_is_only_written_and_a_definition_fills_health() {
    let body = r#"local set, added, over = world.spawn("target"), world.spawn("target"), world.spawn("target")
        world.set(set, "Health", "health", 0)
        world.hurt(added, 1)
        world.add(added, "Health", { health = 0 })
        world.set(over, "Health", "health", 9)
        print(world.exists(set), world.Health(added).health, world.Health(over).health)
        print(pcall(world.set, over, "Health", "type", "Score"))"#;
    assert_eq!(
        run(body, "").printed(),
        ["false 3 9", "false rules:7: world.set: `Health` has no key `type`"]
    );
}

#[test]
fn text_is_in_the_view() {
    let mut view = voxcade_sim::View::default();
    view.capture(&run(r#"world.spawn(nil, { position = vector.create(0, 0, 1), components = { { type = "Text", text = "hello" } } })"#, ""));
    assert_eq!(
        view.texts.iter().map(|shown| (&*shown.text.text, shown.pose.position.z)).collect::<Vec<_>>(),
        [("hello", 1.0)]
    );
}
