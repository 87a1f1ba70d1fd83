//! A small game, with the editor open on it.

use std::sync::Arc;

use voxcade_defs::Kind;
use voxcade_editor::{AssetId, Editor, Moment, Options, Scene};
use voxcade_harness::{Sandbox, eventually};
use voxcade_sim::{Carried, Content, Setup, World, autopilot};

pub const THINGS: &str = r#"{
  "prefabs": {
    "ship": {"components": [
      {"type": "PlayerControl"}, {"type": "Health"}, {"type": "TargetHandler", "colliderMask": 2},
      {"type": "Weapon", "trigger": "player", "pattern": "gun", "cooldown": 0.2}
    ]},
    "bolt": {"components": [{"type": "Projectile"}, {"type": "AutoDestroy", "outside": 1}]},
    "sting": {"components": [{"type": "Projectile", "colliderMask": 2, "radius": 0.6}, {"type": "AutoDestroy", "outside": 1}]},
    "drone": {"components": [{"type": "Health", "maxHealth": 4}, {"type": "TargetHandler"}]},
    "turret": {"extends": "drone", "components": [
      {"type": "Health", "maxHealth": 30},
      {"type": "Weapon", "pattern": "fan", "cooldown": 0.3},
      {"type": "StateMachine", "states": [{"name": "calm", "transitions": [{"to": "angry", "after": 1}]}, {"name": "angry"}]}
    ]},
    "flyer": {"extends": "drone", "components": [{"type": "PathFollower", "path": "hook", "relative": false, "end": "destroy"}]},
    "gift": {"components": [{"type": "Pickup"}]}
  },
  "paths": {
    // In from the left.
    "hook": {"points": [[-10, 0, -14], [-8, 0, 0], [20, 0, 0]]}
  },
  "patterns": {
    "gun": {"steps": [{"fire": "bolt", "speed": 40}]},
    "fan": {"steps": [{"fire": "sting", "aim": "player", "count": 9, "spread": 70, "jitter": 20, "speed": 14}]}
  }
}
"#;

pub const LEVEL: &str = r#"{
  "levels": {
    "one": {
      "title": "One", "order": 1, "background": "black",
      "events": [
        {"prefab": "ship", "position": [0, 0, 9], "message": "Go"},

        // The first wave.
        {"time": 1, "prefab": "drone", "position": [ 4.0, 0, -6 ]}, // alone
        {"time": 2, "prefab": "flyer", "count": 3, "interval": 0.5},
        {"time": 4, "waitUntilCleared": true},
        {"time": 14, "prefab": "turret", "position": [-3, 0, -8]},
        {"time": 16, "waitUntilCleared": true, "checkpoint": true},
        {"time": 24, "prefab": "drone", "position": [-6, 0, -6], "count": 2, "offset": [2, 0, 0]}
      ]
    }
  }
}
"#;

pub fn level_text() -> String {
    LEVEL.replace("black", "#000000")
}

pub fn id(kind: Kind, name: &str) -> AssetId {
    AssetId { kind, name: name.to_owned() }
}

pub fn at(seconds: u32) -> Moment {
    Moment { clock: seconds * 60, waited: 0 }
}

pub fn sources() -> Sandbox {
    let sandbox = Sandbox::default();
    sandbox.write("src/things.json", THINGS);
    sandbox.write("src/one.json", level_text());
    sandbox
}

pub fn open(sandbox: &Sandbox) -> Editor {
    Editor::open(Options { dir: sandbox.path("src"), ..Options::default() }).unwrap()
}

pub fn is_settled(editor: &Editor) -> bool {
    let is_played = editor.rehearsal().is_none_or(|own| own.is_exact() && own.take().ending.is_some());
    editor.has_baked() && !editor.is_baking() && is_played
}

pub struct Project {
    pub editor: Editor,
    pub sandbox: Sandbox,
}

impl Project {
    pub fn new() -> Self {
        Self::of(sources())
    }

    pub fn of(sandbox: Sandbox) -> Self {
        let mut project = Self { editor: open(&sandbox), sandbox };
        project.settle();
        project
    }

    /// Waits until the last edit is baked and played to the end.
    pub fn settle(&mut self) -> &mut Editor {
        self.until("the editor to settle", is_settled)
    }

    pub fn until(&mut self, what: &str, holds: impl Fn(&Editor) -> bool) -> &mut Editor {
        eventually(what, || {
            self.editor.update();
            holds(&self.editor).then_some(())
        });
        &mut self.editor
    }

    pub fn select(&mut self, events: &[usize]) -> &mut Editor {
        self.editor.selection = events.iter().copied().collect();
        &mut self.editor
    }

    pub fn text(&self, file: &str) -> String {
        text(&self.sandbox, file)
    }

    /// That the level's file differs from the first by these replacements alone, and bakes.
    #[track_caller]
    pub fn assert_level(&mut self, replacements: &[(&str, &str)]) {
        assert_eq!(self.text("one.json"), replaced(&level_text(), replacements));
        self.assert_sound();
    }

    #[track_caller]
    pub fn assert_sound(&mut self) {
        let problems = self.settle().problems().iter().filter(|problem| problem.diagnostic.is_error());
        assert_eq!(problems.map(|problem| problem.diagnostic.to_string()).collect::<String>(), "");
    }

    pub fn seek(&mut self, moment: Moment) -> &Scene {
        self.settle().rehearsal_mut().unwrap().seek(moment);
        self.scene()
    }

    pub fn scene(&self) -> &Scene {
        &self.editor.rehearsal().unwrap().shown().unwrap().scene
    }

    /// The X and Z of each entity of a prefab at the playhead.
    pub fn places_of(&self, prefab: &str) -> Vec<[f32; 2]> {
        let entities = &self.scene().world.entities;
        let own = entities.identities.iter().filter(|(_, identity)| *identity.prefab == *prefab);
        own.map(|(id, _)| entities.position(id)).map(|place| [place.x, place.z]).collect()
    }
}

pub fn text(sandbox: &Sandbox, file: &str) -> String {
    String::from_utf8(sandbox.read(&format!("src/{file}"))).unwrap()
}

#[track_caller]
pub fn replaced(text: &str, replacements: &[(&str, &str)]) -> String {
    replacements.iter().fold(text.to_owned(), |text, (old, new)| {
        assert_eq!(text.matches(old).count(), 1, "{old}");
        text.replace(old, new)
    })
}

/// The state hash after each tick of the level `one`, played straight through as the editor sets it up.
pub fn hashes(content: &Arc<Content>, ticks: u32) -> Vec<u64> {
    let carried = Carried { lives: 99, alone: true, ..Carried::default() };
    let setup = Setup { level: "one".into(), seed: 1, carried, ..Setup::default() };
    let mut world = World::new(content.clone(), &setup).unwrap();
    let mut hashes = vec![world.state_hash()];
    for _ in 0..ticks {
        world.step(autopilot(&world)).unwrap();
        hashes.push(world.state_hash());
    }
    hashes
}
