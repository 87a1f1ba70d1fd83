//! The game's own stages, bosses and ships, from `assets-src/`.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::{Arc, LazyLock};

use voxcade_defs::{Choice, Difficulty, EntityId, Name};
use voxcade_sim::{Carried, Content, Input, Outcome, Setup, TICK_RATE, World, autopilot};

use crate::rig::load_folder;

static GAME: LazyLock<Arc<Content>> = LazyLock::new(|| {
    Arc::new(load_folder(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../../assets-src")).unwrap())
});

fn stages() -> Vec<Name> {
    let campaign = GAME.levels().into_iter().filter(|(_, level)| level.order.is_some());
    let stages: Vec<_> = campaign.map(|(name, _)| name.clone()).collect();
    assert_eq!(stages.len(), 5);
    stages
}

fn with_spare_lives(stage: &Name, difficulty: Difficulty, seed: u64) -> Setup {
    let carried = Carried { lives: 50, ..Carried::default() };
    Setup { level: stage.clone(), seed, difficulty, carried, ..Setup::default() }
}

/// Lets the autopilot clear a stage, choosing a move every `reflex` ticks. `watch` sees each tick.
fn clear(setup: &Setup, reflex: u32, mut watch: impl FnMut(&World)) -> World {
    let mut world = World::new(GAME.clone(), setup).unwrap();
    let mut input = Input::default();
    while world.progress.outcome == Outcome::Running && world.progress.tick < 600 * TICK_RATE {
        if world.progress.tick.is_multiple_of(reflex) {
            input = autopilot(&world);
        }
        world.step(input).unwrap();
        watch(&world);
    }
    assert_eq!(world.progress.outcome, Outcome::Cleared, "{setup:?}");
    world
}

/// Plays every stage in turn, with the lives that are left and no continue.
fn win_the_campaign(difficulty: Difficulty) {
    let mut carried = Carried::default();
    for stage in stages() {
        let setup = Setup { level: stage, seed: 1, difficulty, carried, ..Setup::default() };
        let mut warnings = Warnings::default();
        carried = clear(&setup, 1, |world| warnings.watch(world)).carry();
        assert!(warnings.checked > 50, "the boss fired {} shots in {setup:?}", warnings.checked);
    }
}

#[test]
fn on_every_difficulty_the_autopilot_wins_the_campaign_and_bosses_wind_up_before_they_fire() {
    std::thread::scope(|scope| {
        for &difficulty in Difficulty::ALL {
            scope.spawn(move || win_the_campaign(difficulty));
        }
    });
}

/// A few runs of the measure in docs/performance.md. Any change of rules draws them anew, so it compares only
/// stages that three runs can tell apart: Cloudreach is too near its neighbours.
#[test]
fn later_stages_take_more_lives() {
    const REFLEX: u32 = 16;
    let lives_lost = |stage: &Name| -> u32 {
        let runs =
            (1..=3).map(|seed| clear(&with_spare_lives(stage, Difficulty::Normal, seed), REFLEX, |_| {}));
        runs.map(|world| world.progress.tally.deaths).sum()
    };
    let stages = stages();
    let losses: Vec<u32> = std::thread::scope(|scope| {
        let threads: Vec<_> = stages.iter().map(|stage| scope.spawn(move || lives_lost(stage))).collect();
        threads.into_iter().map(|thread| thread.join().unwrap()).collect()
    });
    let [outpost, cloudreach, forge, glacier, hive] = losses[..] else { panic!("{losses:?}") };
    println!("lives lost: {losses:?}");
    assert!(outpost < forge && forge < glacier && glacier < hive, "{losses:?}");
    assert!(cloudreach < glacier, "{losses:?}");
}

/// Follows the clips of a stage, and checks each shot that a boss fires against them.
#[derive(Default)]
struct Warnings {
    /// For how many ticks each rig has been out of its idle.
    stirred: BTreeMap<EntityId, u32>,
    shots: BTreeSet<EntityId>,
    checked: usize,
}

impl Warnings {
    const IDLES: [&str; 7] = ["idle", "swim", "glow", "flex", "beat", "blaze", "throb"];
    const LEAST_TICKS: u32 = TICK_RATE / 4;

    fn watch(&mut self, world: &World) {
        let tables = &world.entities.tables;
        let mut stirred = BTreeMap::new();
        for (id, animation) in tables.animation.iter() {
            let is_posed = tables.mesh_renderer.get(id).is_some_and(|renderer| !renderer.pose.is_empty());
            if is_posed && !Self::IDLES.contains(&&*animation.clip) {
                stirred.insert(id, self.stirred.get(&id).map_or(1, |ticks| ticks + 1));
            }
        }
        self.stirred = stirred;
        for &id in tables.projectile.ids() {
            if self.shots.insert(id) {
                self.check(world, id);
            }
        }
    }

    fn check(&mut self, world: &World, shot: EntityId) {
        let identities = &world.entities.identities;
        let is_boss = |id: EntityId| world.entities.tables.health_bar.has(id);
        let shot = identities.get(shot).unwrap();
        let Some(gun) = identities.get(shot.owner) else { return };
        if !shot.prefab.starts_with("shot") || &*shot.prefab == "shot-sweeper" {
            return;
        }
        // A gun may warn by itself, by what it is mounted on, or by the armour around it.
        let movers = match world.entities.tables.animation.has(shot.owner) {
            true if is_boss(shot.owner) => gun.children.clone(),
            true => vec![shot.owner],
            false => vec![gun.parent],
        };
        if is_boss(shot.owner) || is_boss(gun.parent) {
            let warned = movers.iter().any(|id| self.stirred.get(id) >= Some(&Self::LEAST_TICKS));
            assert!(warned, "`{}` fires unannounced at tick {}", gun.prefab, world.progress.tick);
            self.checked += 1;
        }
    }
}

#[test]
fn every_ship_banks_into_a_turn_and_levels_out() {
    for ship in GAME.ships() {
        let setup = Setup { level: stages().remove(0), ship: ship.name.clone(), ..Setup::default() };
        let mut world = World::new(GAME.clone(), &setup).unwrap();
        for (steer, clip) in [(-1.0, "left"), (1.0, "right"), (0.0, "idle")] {
            for _ in 0..TICK_RATE / 2 {
                world.step(Input::new(steer, 0.0, 0)).unwrap();
            }
            let tables = &world.entities.tables;
            let pose = &tables.mesh_renderer.get(tables.player_control.ids()[0]).unwrap().pose;
            assert_eq!(pose.last().map(|layer| &*layer.clip), Some(clip), "{}", ship.name);
        }
    }
}
