//! Content that is loaded after other content, against the same loaded by itself.

use std::sync::Arc;

use voxcade_defs::{Difficulty, Kind};
use voxcade_pack::{Blob, Pack, PackWriter};
use voxcade_sim::Content;

use crate::rig::{EVERYTHING, Play, bake, random_inputs};

/// The pack of `content`, with what `edit` makes of the bytes of each entry.
fn edited(content: &Content, edit: impl Fn(Kind, &str, &[u8]) -> Option<Vec<u8>>) -> Arc<Pack> {
    let pack = &content.packs()[0];
    let mut writer = PackWriter::default();
    for entry in pack.entries().unwrap() {
        if let Some(bytes) = edit(entry.kind, &entry.name, pack.bytes(entry.kind, &entry.name).unwrap()) {
            writer.add(entry.kind, &entry.name, Blob::new(bytes));
        }
    }
    Arc::new(Pack::from_vec(writer.finish().unwrap()).unwrap())
}

fn hash_after_play(content: Content) -> u64 {
    let mut play = Play::new(&Arc::new(content), 3, Difficulty::Normal);
    for input in random_inputs(3).take(300) {
        play.hold(input, 1);
    }
    play.state_hash()
}

#[test]
fn an_edit_to_any_kind_of_definition_plays_as_if_all_were_loaded_afresh() {
    let unedited = hash_after_play(Content::load(EVERYTHING.packs().to_vec()).unwrap());
    let mut differences = 0;
    for edited_kind in [Kind::Prefab, Kind::Level, Kind::Pattern, Kind::Path] {
        let pack = edited(&EVERYTHING, |kind, _, bytes| {
            let quicker = || str::from_utf8(bytes).unwrap().replace(":2", ":3").replace(",2", ",3").into();
            Some(if kind == edited_kind { quicker() } else { bytes.to_vec() })
        });
        let afresh = hash_after_play(Content::load(vec![pack.clone()]).unwrap());
        assert_eq!(hash_after_play(Content::load_after(vec![pack], &EVERYTHING).unwrap()), afresh);
        differences += usize::from(afresh != unedited);
    }
    assert!(differences >= 2, "{differences}");
}

#[test]
fn an_unchanged_definition_is_refused_once_what_it_needs_has_gone() {
    let first = bake(&[r#"{"prefabs": {"gun": {}, "ship": {"children": [{"prefab": "gun"}]}}}"#]);
    let earlier = Content::load_after(first.packs().to_vec(), &first).unwrap();
    let without = |gone: &str| edited(&first, |_, name, bytes| (name != gone).then(|| bytes.to_vec()));
    let error = Content::load_after(vec![without("gun")], &earlier).err().unwrap();
    assert!(error.message.starts_with("prefab `ship`: it needs the prefab `gun`"), "{error}");
    let smaller = Content::load_after(vec![without("ship")], &earlier).unwrap();
    assert!(smaller.names(Kind::Prefab).eq(["gun"]));
}

#[test]
fn unchanged_models_are_shared_and_only_the_first_and_the_last_pack_stay_in_memory() {
    let mut content = Content::load(EVERYTHING.packs().to_vec()).unwrap();
    let models: Vec<String> = content.names(Kind::Model).cloned().collect();
    let (kept, others) = models.split_first().unwrap();
    let address = |content: &Content| std::ptr::from_ref(content.model(&kept.as_str().into()).unwrap());
    let first_address = address(&content);
    let mut packs = Vec::new();
    for model in others {
        let ending = |kind, name: &str| if (kind, name) == (Kind::Model, model) { &b" "[..] } else { b"" };
        let pack = edited(&content, |kind, name, bytes| Some([bytes, ending(kind, name)].concat()));
        packs.push(Arc::downgrade(&pack));
        content = Content::load_after(vec![pack.clone()], &content).unwrap();
        assert!(Arc::ptr_eq(&content.model(&model.as_str().into()).unwrap().pack, &pack));
        assert_eq!(address(&content), first_address);
    }
    assert!(packs.len() > 1);
    assert_eq!(packs.iter().filter(|pack| pack.strong_count() > 0).count(), 1);
}
