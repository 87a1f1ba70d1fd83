//! Baking definitions, playing them and looking at the result.

use std::path::Path;
use std::sync::{Arc, LazyLock};

use glam::Vec3;
use voxcade_defs::{Difficulty, EntityId};
use voxcade_pack::Pack;
use voxcade_sim::{Content, Cue, Input, LoadError, Setup, World};

use crate::art;

/// Prefabs and sounds that the events of any test can name.
pub const STOCK: &str = r#"{
  "prefabs": {
    "dot": {},
    "ship": {"components": [
      {"type": "PlayerControl", "speed": 6, "lives": 2, "respawnDelay": 0.5, "safeTime": 1},
      {"type": "Health"}, {"type": "TargetHandler", "colliderMask": 2}]},
    "target": {"components": [{"type": "Health", "maxHealth": 3}, {"type": "TargetHandler"}]},
    "bolt": {"components": [{"type": "Projectile"}, {"type": "LinearVelocity", "velocity": [0, 0, -30]}]},
    "sting": {"components": [{"type": "Projectile", "colliderMask": 2}]}
  },
  "sounds": {"ping": {"tones": [{"duration": 0.01}]}, "bang": {"tones": [{"duration": 0.02}]}}
}"#;

/// Content that uses every component, in the level `test`.
pub static EVERYTHING: LazyLock<Arc<Content>> = LazyLock::new(|| bake(&[include_str!("everything.json")]));

/// Bakes definition files together with the test models and scripts.
#[track_caller]
pub fn bake(definitions: &[&str]) -> Arc<Content> {
    bake_with(definitions, &[("hive", include_str!("hive.luau")), ("orbit", include_str!("orbit.luau"))])
}

/// The same, with these scripts instead, each as its name and source.
#[track_caller]
pub fn bake_with(definitions: &[&str], scripts: &[(&str, &str)]) -> Arc<Content> {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, bytes: &[u8]| std::fs::write(folder.path().join(name), bytes).unwrap();
    art::files().iter().for_each(|(name, bytes)| write(name, bytes));
    definitions.iter().zip(0..).for_each(|(text, index)| write(&format!("{index}.json"), text.as_bytes()));
    scripts.iter().for_each(|(name, source)| write(&format!("{name}.luau"), source.as_bytes()));
    Arc::new(load_folder(folder.path()).unwrap())
}

/// Bakes a source folder, which must have no errors, and loads its pack.
#[track_caller]
pub fn load_folder(folder: &Path) -> Result<Content, LoadError> {
    let outcome = pipeline::bake(&pipeline::Options { dir: folder.into(), ..Default::default() }, &|_, _| {});
    let errors: Vec<_> =
        outcome.diagnostics.iter().filter(|found| found.is_error()).map(ToString::to_string).collect();
    assert!(errors.is_empty(), "{}", errors.join("\n"));
    Content::load(vec![Arc::new(Pack::from_vec(outcome.packs[0].file.to_vec().unwrap()).unwrap())])
}

/// A level of these events, on the default field of 32 by 24.
#[track_caller]
pub fn play(events: &str) -> Play {
    play_with("", events)
}

/// The same, with more tables: `"patterns": {…}`.
#[track_caller]
pub fn play_with(tables: &str, events: &str) -> Play {
    let level = format!(r#"{{"levels": {{"test": {{"events": [{events}]}}}}}}"#);
    Play::new(&bake(&[STOCK, &format!("{{{tables}}}"), &level]), 1, Difficulty::Normal)
}

/// A level with scripts. `level` is what stands in its definition.
#[track_caller]
pub fn play_scripts(scripts: &[(&str, &str)], level: &str) -> Play {
    Play::new(
        &bake_with(&[STOCK, &format!(r#"{{"levels": {{"test": {{{level}}}}}}}"#)], scripts),
        1,
        Difficulty::Normal,
    )
}

/// A run, with all the cues that it has given.
pub struct Play {
    pub world: World,
    pub cues: Vec<Cue>,
}

impl std::ops::Deref for Play {
    type Target = World;

    fn deref(&self) -> &World {
        &self.world
    }
}

impl Play {
    pub fn new(content: &Arc<Content>, seed: u64, difficulty: Difficulty) -> Self {
        let setup = Setup { level: "test".into(), seed, difficulty, ..Setup::default() };
        Self { world: World::new(content.clone(), &setup).unwrap(), cues: Vec::new() }
    }

    /// Runs `ticks` more ticks with one input.
    #[track_caller]
    pub fn hold(&mut self, input: Input, ticks: u32) -> &mut Self {
        for _ in 0..ticks {
            self.world.step(input).unwrap();
            self.cues.extend_from_slice(self.world.cues());
        }
        self
    }

    /// Runs with no input until `tick` ticks have been run in all.
    #[track_caller]
    pub fn to(&mut self, tick: u32) -> &mut Self {
        self.hold(Input::default(), tick - self.progress.tick)
    }

    /// The entity with this name, or an id that resolves to nothing.
    pub fn id(&self, name: &str) -> EntityId {
        self.entities.named(&name.into()).next().unwrap_or_default()
    }

    pub fn has(&self, name: &str) -> bool {
        self.entities.identities.has(self.id(name))
    }

    /// The entities of a prefab.
    pub fn all(&self, prefab: &str) -> Vec<EntityId> {
        self.entities
            .identities
            .iter()
            .filter(|(_, identity)| *identity.prefab == *prefab)
            .map(|(id, _)| id)
            .collect()
    }

    pub fn count(&self, prefab: &str) -> usize {
        self.all(prefab).len()
    }

    /// Where a named entity is in the world, to a hundredth.
    #[track_caller]
    pub fn at(&self, name: &str) -> [f32; 3] {
        assert!(self.has(name), "there is no `{name}`");
        rounded(self.entities.position(self.id(name)))
    }

    #[track_caller]
    pub fn health(&self, name: &str) -> f32 {
        self.entities.tables.health.get(self.id(name)).unwrap().health
    }

    #[track_caller]
    pub fn velocity(&self, id: EntityId) -> Vec3 {
        self.entities.tables.linear_velocity.get(id).unwrap().velocity
    }

    /// The state that a named entity's machine is in.
    #[track_caller]
    pub fn state(&self, name: &str) -> &str {
        self.entities.tables.state_machine.get(self.id(name)).unwrap().current.as_deref().unwrap()
    }

    /// All that scripts have printed.
    pub fn printed(&self) -> Vec<String> {
        self.cues
            .iter()
            .filter_map(|cue| if let Cue::Print(line) = cue { Some(line.replace('\t', " ")) } else { None })
            .collect()
    }

    /// Every sound so far.
    pub fn sounds(&self) -> Vec<&str> {
        self.cues
            .iter()
            .filter_map(|cue| if let Cue::Sound { sound, .. } = cue { Some(&**sound) } else { None })
            .collect()
    }
}

/// A vector to a hundredth.
pub fn rounded(vector: Vec3) -> [f32; 3] {
    vector.to_array().map(|value| (value * 100.0).round() / 100.0)
}

/// Seeded input that changes every few ticks, as a person's does.
pub fn random_inputs(mut seed: u64) -> impl Iterator<Item = Input> {
    let bytes = std::iter::repeat_with(move || {
        seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        seed.to_be_bytes()
    });
    bytes.flat_map(|[x, z, buttons, ticks, ..]| {
        let mut input = Input::new(0.0, 0.0, u32::from(buttons % 8));
        input.players[0].axes[0] = [x as i8, z as i8];
        std::iter::repeat_n(input, usize::from(ticks % 16))
    })
}
