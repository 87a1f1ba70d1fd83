//! Save and replay files: whole, cut, changed, and from other releases.

use std::sync::Arc;

use serde_json::{Value, json};
use voxcade_defs::Difficulty;
use voxcade_sim::{Content, Playback, RULES_VERSION, Recorder, Replay, Save, StoredError, World};

use crate::rig::{EVERYTHING, Play, play, random_inputs};

/// A replay of random input, and the state hash before each tick and after the last.
/// `meddle` can change the world after each tick, as other rules would.
fn record(content: &Arc<Content>, ticks: usize, meddle: impl Fn(&mut World)) -> (Vec<u8>, Vec<u64>) {
    let mut world = Play::new(content, 7, Difficulty::Easy).world;
    let mut recorder = Recorder::new(&world, 1_800_000_000);
    let mut hashes = vec![world.state_hash()];
    for input in random_inputs(7).take(ticks) {
        world.step(input).unwrap();
        meddle(&mut world);
        recorder.record(input, &world);
        hashes.push(world.state_hash());
    }
    (recorder.finish(&world), hashes)
}

fn small() -> Arc<Content> {
    play(r#"{"name": "me", "prefab": "ship"}, {"name": "it", "prefab": "target"}"#).content().clone()
}

fn open(file: &[u8], content: &Arc<Content>) -> Playback {
    Playback::new(Replay::read(file).unwrap(), content.clone()).unwrap()
}

/// The same file with a changed header, and the right checks for that.
fn with_header(file: &[u8], change: impl FnOnce(&mut Value)) -> Vec<u8> {
    let length = u32::from_le_bytes(file[13..17].try_into().unwrap()) as usize;
    let bytes = miniz_oxide::inflate::decompress_to_vec_zlib(&file[20..][..length]).unwrap();
    let mut header: Value = ciborium::from_reader(&bytes[..]).unwrap();
    let mut bytes = Vec::new();
    change(&mut header);
    ciborium::into_writer(&header, &mut bytes).unwrap();
    let body = miniz_oxide::deflate::compress_to_vec_zlib(&bytes, 3);
    let head = [&b"H"[..], &(body.len() as u32).to_le_bytes()].concat();
    let [head_check, body_check] = [&head, &body].map(|bytes| *blake3::hash(bytes).as_bytes());
    [&file[..12], &head, &head_check[..3], &body, &body_check[..8], &file[28 + length..]].concat()
}

#[test]
fn a_replay_says_what_it_is_of_and_seeking_equals_playing() {
    let (file, hashes) = record(&EVERYTHING, 1300, |_| {});
    let mut playback = open(&file, &EVERYTHING);
    let header = &playback.replay().header;
    assert_eq!(
        (&*header.level, header.seed, header.difficulty, header.date),
        ("test", 7, Difficulty::Easy, 1_800_000_000)
    );
    assert_eq!((&header.packs, header.rules), (&EVERYTHING.pack_hashes(), RULES_VERSION));
    while playback.step().unwrap() {
        assert_eq!(playback.world().state_hash(), hashes[playback.position()]);
    }
    for position in [1300, 0, 601, 599, 1200, 600, 1, 1299, 9999] {
        playback.seek(position).unwrap();
        assert_eq!(playback.world().state_hash(), hashes[position.min(1300)], "at {position}");
    }
}

#[test]
fn a_replay_cut_at_any_byte_plays_up_to_the_cut_or_is_refused() {
    let content = small();
    let mut lengths = Vec::new();
    let (file, hashes) = record(&content, 200, |_| {});
    for cut in 0..file.len() {
        match Replay::read(&file[..cut]) {
            Ok(replay) => {
                assert!(!replay.is_whole);
                let mut playback = Playback::new(replay, content.clone()).unwrap();
                while playback.step().unwrap() {}
                assert_eq!(playback.world().state_hash(), hashes[playback.position()]);
                lengths.push(playback.position());
            }
            Err(error) => assert_eq!((error, lengths.len()), (StoredError::Truncated, 0), "at {cut}"),
        }
    }
    lengths.dedup();
    assert_eq!(lengths, [0, 60, 120, 180, 200]);
}

#[test]
fn every_changed_byte_of_a_replay_or_a_save_and_every_cut_of_a_save_is_refused() {
    let content = small();
    let (replay, _) = record(&content, 130, |_| {});
    let mut play = Play::new(&content, 1, Difficulty::Normal);
    let checkpoint = play.to(5).world.clone();
    let save = Save::write(play.to(30), Some(&checkpoint), 0);
    let (world, kept) = Save::read(&save).unwrap().resume(&content).unwrap();
    assert_eq!(
        [world.state_hash(), kept.unwrap().state_hash()],
        [play.state_hash(), checkpoint.state_hash()]
    );
    for flip in [0x01, 0x80, 0xff] {
        let changed = |file: &[u8], at: usize| [&file[..at], &[file[at] ^ flip], &file[at + 1..]].concat();
        (0..replay.len()).for_each(|at| assert!(Replay::read(&changed(&replay, at)).is_err(), "at {at}"));
        (0..save.len()).for_each(|at| assert!(Save::read(&changed(&save, at)).is_err(), "at {at}"));
    }
    (0..save.len()).for_each(|cut| assert_eq!(Save::read(&save[..cut]).err(), Some(StoredError::Truncated)));
    assert_eq!(Save::read(&replay).err(), Some(StoredError::Foreign("save")));
    assert_eq!(Replay::read(&save).err(), Some(StoredError::Foreign("replay")));
}

fn hurt_at_tick_77(world: &mut World) {
    if world.progress.tick == 77 {
        let target = world.entities.named(&"it".into()).next().unwrap();
        world.entities.tables.health.get_mut(target).unwrap().health = 2.0;
    }
}

#[test]
fn a_desync_names_the_first_bad_tick_and_the_table_and_field() {
    let content = small();
    let mut playback = open(&record(&content, 200, hurt_at_tick_77).0, &content);
    assert_eq!(
        playback.seek(199).unwrap_err().0,
        "desync at tick 77: the state hash differs from the recorded one; \
         by tick 200 the difference is in table `Health`, entity [1,1], field `health` is 3.0, not 2.0"
    );
}

#[test]
fn a_replay_from_earlier_rules_plays_to_its_end_and_picks_up_at_each_snapshot() {
    let content = small();
    let (file, hashes) = record(&content, 700, hurt_at_tick_77);
    let mut playback =
        open(&with_header(&file, |header| header["rules"] = json!(RULES_VERSION - 1)), &content);
    let mut drifted = Vec::new();
    while playback.step().unwrap() {
        drifted.extend(Some(playback.position()).filter(|&at| playback.world().state_hash() != hashes[at]));
    }
    assert!(playback.has_old_rules() && playback.position() == 700 && drifted.into_iter().eq(77..600));
}

#[test]
fn files_from_newer_releases_are_refused_as_such() {
    let content = small();
    let replay = record(&content, 10, |_| {}).0;
    let save = Save::write(&Play::new(&content, 1, Difficulty::Easy), None, 0);
    let errors = |change: &dyn Fn(&[u8]) -> Vec<u8>| {
        [Replay::read(&change(&replay)).err(), Save::read(&change(&save)).err()].map(Option::unwrap)
    };
    let newer_format = errors(&|file| [&file[..8], &2_u32.to_le_bytes(), &file[12..]].concat());
    assert!(newer_format.iter().all(|error| *error == StoredError::TooNew("format", 2)));
    let newer_rules = errors(&|file| {
        with_header(file, |header| {
            header["rules"] = json!(RULES_VERSION + 1);
            header["weather"] = json!(2);
        })
    });
    assert!(newer_rules.iter().all(|error| *error == StoredError::TooNew("rules", RULES_VERSION + 1)));
    let newer_field = errors(&|file| with_header(file, |header| header["weather"] = json!(2)));
    assert!(
        newer_field.iter().all(|error| error.to_string().ends_with("a newer release may have written it"))
    );
}
