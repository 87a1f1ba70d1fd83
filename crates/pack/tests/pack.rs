//! The writer against the reader, whole and damaged.
#![allow(clippy::unwrap_used)]

use voxcade_pack::{Blob, Error, Kind, LoopPoints, Pack, PackWriter, Sound, Sprite, SpriteFrame};

const SAMPLES: [i16; 300] = [7; 300];

fn entries() -> Vec<(Kind, String, Blob)> {
    let sound = Sound::new(8000, 1, &SAMPLES).encode();
    let mut entries =
        vec![(Kind::Sound, "plain".into(), sound.clone()), (Kind::Sound, "small".into(), sound.compressed())];
    entries.extend((0..5).map(|index| (Kind::Script, format!("é{index}"), Blob::new(vec![b'a'; index % 3]))));
    entries
}

fn write(entries: impl IntoIterator<Item = (Kind, String, Blob)>) -> Vec<u8> {
    let mut writer = PackWriter::default();
    entries.into_iter().for_each(|(kind, name, blob)| writer.add(kind, &name, blob));
    writer.finish().unwrap()
}

#[test]
fn entries_come_back_from_memory_and_from_a_file() {
    let bytes = write(entries());
    let file = tempfile::NamedTempFile::new().unwrap();
    assert_eq!(bytes, write(entries().into_iter().rev().chain(entries())));
    std::fs::write(&file, &bytes).unwrap();
    for pack in [Pack::open(&file).unwrap(), Pack::from_vec(bytes).unwrap()] {
        pack.verify().unwrap();
        assert_eq!(pack.entries().unwrap().len(), 7);
        assert_eq!(pack.sound("small").unwrap().samples, SAMPLES);
        assert_eq!(pack.text(Kind::Script, "é2").unwrap(), "aa");
        assert!(matches!(pack.sound("é2"), Err(Error::Missing(Kind::Sound, _))));
    }
}

#[test]
fn bulk_data_is_borrowed_and_equal_entries_share_it() {
    let bytes = write(entries());
    let range = bytes.as_ptr_range();
    let pack = Pack::from_vec(bytes).unwrap();
    assert!(range.contains(&pack.sound("plain").unwrap().samples.as_ptr().cast()));
    assert_eq!(
        pack.bytes(Kind::Script, "é1").unwrap().as_ptr(),
        pack.bytes(Kind::Script, "é4").unwrap().as_ptr()
    );
}

#[test]
fn every_cut_extra_byte_and_changed_byte_is_noticed() {
    let bytes = write(entries());
    for index in 0..bytes.len() {
        assert!(
            matches!(Pack::from_vec(bytes[..index].to_vec()), Err(Error::Truncated { .. })),
            "cut at {index}"
        );
        let mut changed = bytes.clone();
        changed[index] ^= 1;
        assert!(Pack::from_vec(changed).and_then(|pack| pack.verify()).is_err(), "change at {index}");
    }
    assert!(matches!(Pack::from_vec([&bytes[..], &[0]].concat()), Err(Error::Damaged(_))));
}

#[test]
fn damage_to_one_entry_leaves_the_others_readable() {
    let mut bytes = write(entries());
    let place = bytes.windows(8).position(|window| window == [7, 0, 7, 0, 7, 0, 7, 0]).unwrap();
    bytes[place] = 9;
    let pack = Pack::from_vec(bytes).unwrap();
    assert!(pack.sound("plain").unwrap_err().to_string().contains("sound `plain`"));
    assert_eq!(pack.sound("small").unwrap().samples, SAMPLES);
}

#[test]
fn newer_and_foreign_files_and_clashing_names_are_refused() {
    let mut bytes = write(entries());
    bytes[8] = 200;
    assert!(matches!(Pack::from_vec(bytes), Err(Error::TooNew(200))));
    assert!(matches!(Pack::from_vec(b"PK\x03\x04".to_vec()), Err(Error::Foreign)));
    let mut writer = PackWriter::default();
    [1, 2].into_iter().for_each(|byte| writer.add(Kind::Script, "twice", Blob::new(vec![byte])));
    assert!(matches!(writer.finish(), Err(Error::Collision(..))));
}

#[test]
fn a_loop_is_kept_and_must_lie_within_its_sound() {
    let looped = |start, end| {
        let mut sound = Sound::new(8000, 2, &SAMPLES);
        sound.loop_points = Some(LoopPoints { start, end });
        Pack::from_vec(write([(Kind::Sound, "a".into(), sound.encode())])).unwrap()
    };
    assert_eq!(looped(10, 150).sound("a").unwrap().loop_points, Some(LoopPoints { start: 10, end: 150 }));
    assert!(matches!(looped(10, 151).sound("a"), Err(Error::Damaged(_))));
    assert!(matches!(looped(10, 10).sound("a"), Err(Error::Damaged(_))));
}

#[test]
fn what_has_no_loop_and_no_pivot_of_its_own_stores_neither() {
    let words = [2, 1, 8000, 1, 32, 2, 0, 0].map(u32::to_le_bytes);
    assert_eq!(Sound::new(8000, 1, &[7]).encode().bytes(), [words.as_flattened(), &[7, 0]].concat());
    let mut sprite = Sprite::default();
    sprite.frames.push(SpriteFrame::default());
    let frame = r#"{"page":0,"rect":[0,0,0,0],"offset":[0,0],"size":[0,0],"milliseconds":0}"#;
    assert!(str::from_utf8(sprite.encode().bytes()).unwrap().contains(frame));
}
