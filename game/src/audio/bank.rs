//! A game's sounds by name. Those that a pack holds as notes are synthesised ahead of their use.

use std::collections::HashMap;
use std::sync::Arc;

use voxcade_defs::{Kind, Name};
use voxcade_sim::Content;

use super::clip::{Clip, ClipKind};

#[derive(Default)]
pub struct Bank {
    content: Arc<Content>,
    /// By the hashes of their names.
    clips: HashMap<u64, Arc<Clip>>,
    effects_to_synthesise: Vec<Arc<Clip>>,
}

impl Bank {
    pub fn clip(&mut self, content: &Arc<Content>, name: &Name) -> Option<Arc<Clip>> {
        if !Arc::ptr_eq(content, &self.content) {
            self.switch_to(content);
        }
        self.clips.get(&name.hash()).cloned()
    }

    fn switch_to(&mut self, content: &Arc<Content>) {
        let old_clips = std::mem::take(&mut self.clips);
        self.effects_to_synthesise.clear();
        self.content = content.clone();
        for name in content.names(Kind::Sound) {
            let name = Name::from(name.as_str());
            let Some(holder) = content.holder(Kind::Sound, &name) else { continue };
            let Some(new) = Clip::new(content.packs()[holder].clone(), name.clone()) else { continue };
            let clip = match old_clips.get(&name.hash()) {
                // One that is the same in the new content stays, so that music plays on.
                Some(old) if old.hash == new.hash => old.clone(),
                _ => Arc::new(new),
            };
            if clip.kind == ClipKind::SynthEffect && !clip.is_loaded() {
                self.effects_to_synthesise.push(clip.clone());
            }
            self.clips.insert(name.hash(), clip);
        }
    }

    /// Starts on one more effect.
    pub fn warm_up(&mut self) {
        if let Some(effect) = self.effects_to_synthesise.pop() {
            effect.start_loading();
        }
    }

    /// Frees the samples of each piece that nothing else holds.
    pub fn forget_idle_music(&mut self) {
        for clip in self.clips.values_mut() {
            if clip.kind == ClipKind::SynthMusic
                && let Some(idle) = Arc::get_mut(clip)
            {
                idle.unload();
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_sound_of_the_game_can_be_heard_and_none_is_flattened_by_its_loudness() {
        let content = crate::packs::built_in().unwrap();
        let mut bank = Bank::default();
        for name in content.names(Kind::Sound) {
            let clip = bank.clip(&content, &name.as_str().into()).unwrap();
            let frames = &clip.wait_for_samples().unwrap().frames;
            let above = |level: f32| frames.iter().filter(|frame| frame.left.abs() > level).count();
            assert!(above(0.02) > 0, "{name}");
            assert!(above(0.99) * 100 < frames.len(), "{name}");
        }
    }
}
