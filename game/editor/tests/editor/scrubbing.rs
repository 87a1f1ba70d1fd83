//! The playhead shows what a run straight through would.

use glam::Vec3;
use voxcade_defs::Kind;
use voxcade_editor::{Ending, Moment, Player, Take};
use voxcade_sim::{Cause, Input, Recorder, Replay};

use crate::project::{Project, at, hashes, id, level_text, replaced, sources};

#[test]
fn every_seek_in_either_direction_is_exact() {
    let mut project = Project::new();
    let axis = project.editor.rehearsal().unwrap().take().axis.clone();
    let expected = hashes(&project.editor.baked().content, axis.last_tick());
    assert!(axis.waits().count() > 0);
    let jumps = (1..80).map(|round| 1 + round * 7919 % axis.last_tick());
    for tick in jumps.chain((900..1000).rev()).chain(1000..1100).chain([1, axis.last_tick()]) {
        let scene = project.seek(axis.moment_at(tick));
        assert_eq!((scene.tick(), scene.world.state_hash()), (tick, expected[tick as usize]));
    }
}

#[test]
fn after_an_edit_the_playhead_stays_with_its_wave_and_is_exact_again() {
    let mut project = Project::new();
    let before = project.seek(at(25)).tick();
    let turret = id(Kind::Prefab, "turret");
    let mut written = project.editor.written(&turret);
    written["components"][0]["maxHealth"] = 60.into();
    project.editor.set_definition(&turret, &written, None);
    project.settle();
    let scene = project.scene();
    assert!(scene.tick() > before + 60 && scene.moment() == at(25));
    assert_eq!(Some(&scene.world.state_hash()), hashes(scene.world.content(), scene.tick()).last());
}

#[test]
fn the_first_thing_shown_after_a_recent_edit_is_already_right() {
    let mut project = Project::new();
    project.seek(Moment { clock: 24 * 60 + 5, waited: 0 });
    let revision = project.editor.rehearsal().unwrap().revision();
    project.select(&[6]).move_selection(Vec3::X * 3.0, None);
    project.until("another picture", |editor| editor.rehearsal().unwrap().revision() != revision);
    let first = project.scene().world.state_hash();
    assert_eq!(project.places_of("drone"), [[-3.0, -6.0], [-1.0, -6.0]]);
    project.settle();
    assert_eq!(project.scene().world.state_hash(), first);
}

#[test]
fn what_was_played_from_the_playhead_can_be_scrubbed() {
    let mut project = Project::new();
    let from = project.seek(at(2)).tick();
    let mut world = project.editor.world_to_play().unwrap();
    let played = [Input::new(-1.0, -0.5, 0); 50];
    played.iter().for_each(|&input| world.step(input).unwrap());
    project.editor.keep_play(from, &played);
    let moment = Moment { clock: world.progress.clock, waited: 0 };
    assert_ne!(project.seek(moment).world.state_hash(), world.state_hash());
    project.editor.set_player(Player { is_recorded: true, ..project.editor.player() });
    assert_eq!(project.seek(moment).world.state_hash(), world.state_hash());
    assert_eq!(project.editor.rehearsal().unwrap().take().ending.as_ref().unwrap().0, Ending::Cleared);
}

#[test]
fn a_replay_of_the_game_serves_only_from_the_start_of_this_level() {
    let mut project = Project::new();
    let content = project.editor.baked().content.clone();
    let setup = voxcade_sim::Setup { level: "one".into(), seed: 77, ..Default::default() };
    let mut world = voxcade_sim::World::new(content, &setup).unwrap();
    let mut record = || {
        let mut recorder = Recorder::new(&world, 0);
        for _ in 0..30 {
            world.step(Input::new(1.0, 0.0, 0)).unwrap();
            recorder.record(Input::new(1.0, 0.0, 0), &world);
        }
        Replay::read(&recorder.finish(&world)).unwrap()
    };
    assert_eq!([record(), record()].map(|replay| project.editor.keep_replay(&replay)), [true, false]);
    project.editor.set_player(Player { is_recorded: true, ..project.editor.player() });
    assert_eq!(project.seek(Moment { clock: 30, waited: 0 }).world.progress.seed, 77);
    assert!((project.places_of("ship")[0][0] - 6.0).abs() < 0.01);
}

#[test]
fn the_threat_is_where_the_turret_is() {
    let mut project = Project::new();
    let editor = project.until("all seeds", |editor| editor.rehearsal().unwrap().take().seeds == Take::SEEDS);
    let take = editor.rehearsal().unwrap().take();
    let fight = at(14)..at(19);
    let busy: Vec<_> =
        take.shots().filter(|(_, count)| *count > 0).map(|(tick, _)| take.axis.moment_at(tick)).collect();
    assert!(!busy.is_empty() && busy.iter().all(|moment| fight.contains(moment)));
    assert!(!take.deaths.is_empty() && take.deaths.iter().all(|moment| fight.contains(moment)));
    let turret = take.fates.iter().find(|fate| fate.event == Some(4)).unwrap();
    assert_eq!((turret.cause, turret.moment.clock), (Cause::NoHealth, 16 * 60));
}

#[test]
fn trails_lead_to_where_things_then_are() {
    let mut project = Project::new();
    project.seek(at(1));
    let rehearsal = project.editor.rehearsal_mut().unwrap();
    while !rehearsal.forecast().unwrap().is_whole() {}
    let trails = &rehearsal.forecast().unwrap().trails;
    let flyers: Vec<_> = trails.values().filter(|trail| trail.event == Some(2)).collect();
    let ends: Vec<_> =
        flyers.iter().map(|trail| *trail.points.last().unwrap()).map(|end| [end.x, end.z]).collect();
    assert_eq!(ends.len(), 3);
    project.seek(at(4));
    assert!(project.places_of("flyer").iter().all(|place| ends.contains(place)));
}

#[test]
fn a_level_that_cannot_be_played_through_says_why() {
    let ending = |old: &str, new: &str| {
        let sandbox = sources();
        sandbox.write("src/bad.luau", "return { update = function() error('oh') end }");
        sandbox.write("src/one.json", replaced(&level_text(), &[(old, new)]));
        let mut project = Project::of(sandbox);
        assert!(project.seek(at(100)).moment() < at(17));
        project.editor.rehearsal().unwrap().take().ending.clone().unwrap().0
    };
    assert_eq!(
        ending("-6 ]", r#"-6 ], "components": [{"type": "Health", "invulnerable": true}]"#),
        Ending::Stuck
    );
    assert_eq!(ending(r#""time": 2,"#, r#""time": 2, "finish": "lost","#), Ending::Lost);
    let fault = ending("-6 ]", r#"-6 ], "components": [{"type": "Script", "script": "bad"}]"#);
    assert!(matches!(fault, Ending::Fault(fault) if fault.0.contains("bad:1: oh")));
}
