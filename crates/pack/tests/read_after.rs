//! A pack that is read after another, against the same one read whole.
#![allow(clippy::unwrap_used)]

use std::collections::BTreeMap;

use voxcade_pack::{Blob, Error, Kind, Pack, PackWriter, Page, Sprite, SpriteFrame};

fn write<'a>(entries: impl IntoIterator<Item = (Kind, &'a str, Blob)>) -> Vec<u8> {
    let mut writer = PackWriter::default();
    for (kind, name, blob) in entries {
        writer.add(kind, name, blob);
    }
    writer.finish().unwrap()
}

fn read_after(bytes: &[u8], earlier: &Pack) -> Result<Pack, Error> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, bytes).unwrap();
    Pack::read_after(&file, earlier)
}

fn verified(bytes: Vec<u8>) -> Pack {
    let pack = Pack::from_vec(bytes).unwrap();
    pack.verify().unwrap();
    pack
}

#[test]
fn after_random_edits_it_has_the_files_bytes_and_shares_the_unchanged_ones() {
    let mut seed = 1_u32;
    let mut below = |limit: usize| {
        seed = seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        (seed >> 16) as usize % limit
    };
    let mut texts = BTreeMap::<String, String>::new();
    let mut earlier = verified(write([]));
    let mut shared = 0;
    for _ in 0..200 {
        let name = format!("s{}", below(20));
        match below(5) {
            0 => texts.remove(&name),
            _ => texts.insert(name, ["a", "bc"][below(2)].repeat(below(40))),
        };
        let blob = |text: &String| match Blob::new(text.clone().into()) {
            blob if text.len().is_multiple_of(3) => blob.compressed(),
            blob => blob,
        };
        let bytes = write(texts.iter().map(|(name, text)| (Kind::Script, name.as_str(), blob(text))));
        let pack = read_after(&bytes, &earlier).unwrap();
        pack.verify().unwrap();
        assert_eq!(pack.to_vec().unwrap(), bytes);
        for (name, text) in &texts {
            let found = pack.text(Kind::Script, name).unwrap();
            assert_eq!(found, text);
            shared += usize::from(earlier.text(Kind::Script, name).is_ok_and(|old| std::ptr::eq(old, found)));
        }
        earlier = pack;
    }
    assert!(shared > 2000, "{shared}");
}

#[test]
fn damage_to_the_file_is_noticed_unless_it_is_in_what_is_shared() {
    let script = |name, text: &str| (Kind::Script, name, Blob::new(text.into()));
    let earlier = verified(write([script("kept", "as it was"), script("edited", "one")]));
    let bytes = write([script("kept", "as it was"), script("edited", "another")]);
    let mut unnoticed = 0;
    for index in 0..bytes.len() {
        let mut changed = bytes.clone();
        changed[index] ^= 1;
        if let Ok(pack) = read_after(&changed, &earlier)
            && pack.verify().is_ok()
        {
            assert_eq!(pack.to_vec().unwrap(), bytes);
            unnoticed += 1;
        }
        assert!(matches!(read_after(&bytes[..index], &earlier), Err(Error::Truncated { .. })));
    }
    assert_eq!(unnoticed, "as it was".len());
}

#[test]
fn nothing_is_taken_from_an_entry_that_has_failed_its_check() {
    let bytes = write([(Kind::Script, "a", Blob::new("text".into()))]);
    let mut damaged = bytes.clone();
    *damaged.last_mut().unwrap() = b'!';
    let earlier = Pack::from_vec(damaged).unwrap();
    assert!(earlier.verify().is_err());
    assert_eq!(read_after(&bytes, &earlier).unwrap().text(Kind::Script, "a").unwrap(), "text");
}

#[test]
fn an_unchanged_sprite_is_checked_again_when_its_page_changes() {
    let mut frame = SpriteFrame::default();
    frame.rect = [0, 0, 2, 2];
    let mut sprite = Sprite::default();
    sprite.frames.push(frame);
    let sprite = (Kind::Sprite, "a", sprite.encode());
    let page =
        |side: u32| (Kind::Page, "0", Page::new([side; 2], &vec![[0; 4]; (side * side) as usize]).encode());
    let earlier = verified(write([sprite.clone(), page(2)]));
    let verify = |bytes: Vec<u8>| read_after(&bytes, &earlier).unwrap().verify();
    assert!(verify(write([sprite.clone(), page(3)])).is_ok());
    assert!(verify(write([sprite.clone(), page(1)])).unwrap_err().to_string().contains("lies outside"));
    assert!(matches!(verify(write([sprite])), Err(Error::Missing(Kind::Page, _))));
}
