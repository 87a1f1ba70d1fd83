//! The values that the HUD and messages name.

use voxcade_defs::{Choice, ComponentKind, EntityId, HudValue, Value};
use voxcade_sim::{TICK, World};

use crate::controls::Hint;
use crate::text::{Text, fill_in};
use crate::words::{duration, level_title};

/// Whose values are meant.
#[derive(Clone, Copy)]
pub struct Subject {
    /// None unless a piece of the HUD says which; the first player's are then read.
    pub player: Option<usize>,
    pub entity: EntityId,
}

pub struct Values<'a> {
    pub world: &'a World,
    pub text: &'a Text,
    pub hints: &'a [Hint],
    /// The best score so far, or 0.
    pub best: u64,
}

impl Values<'_> {
    pub fn first_player(&self) -> Subject {
        Subject { player: None, entity: self.world.standing(0).entity }
    }

    /// A script's value comes first, so that a new built-in name changes no game.
    pub fn get(&self, name: &str, subject: Subject) -> Option<Value> {
        if let Some(value) = self.world.progress.values.get(name) {
            return Some(value.clone());
        }
        if let Some(&built_in) = HudValue::ALL.iter().find(|value| value.word() == name) {
            return Some(self.built_in(built_in, subject).unwrap_or_default());
        }
        let (component, field) = name.split_once('.')?;
        Some(
            self.world
                .entities
                .field(subject.entity, ComponentKind::parse(component)?, field)
                .unwrap_or_default(),
        )
    }

    pub fn number(&self, name: &str, subject: Subject) -> f32 {
        self.get(name, subject).and_then(|value| value.as_f64()).unwrap_or_default() as f32
    }

    /// Whether a value is true, has text, or is more than `above`.
    pub fn holds(&self, name: &str, above: f32, subject: Subject) -> bool {
        match self.get(name, subject) {
            Some(Value::Bool(flag)) => flag,
            Some(Value::String(text)) => !text.is_empty(),
            Some(Value::Number(number)) => number.as_f64().unwrap_or_default() > above.into(),
            _ => false,
        }
    }

    /// A text in the player's language, with its controls and values in it.
    pub fn write(&self, written: &str, subject: Subject) -> String {
        fill_in(self.text.get(written), |name| {
            if let Some(hint) = self.hints.iter().find(|hint| &*hint.name == name) {
                return Some(hint.keys.clone());
            }
            Some(match self.get(name, subject)? {
                Value::String(text) => self.text.get(&text).to_owned(),
                // A sliver of health or time that is left must not read as none.
                Value::Number(number) if number.is_f64() => (number.as_f64()?.ceil() + 0.0).to_string(),
                Value::Number(number) => number.to_string(),
                _ => String::new(),
            })
        })
    }

    fn built_in(&self, value: HudValue, Subject { player, entity }: Subject) -> Option<Value> {
        let world = self.world;
        let progress = &world.progress;
        let game = &world.content().game;
        let tables = &world.entities.tables;
        let player = player.unwrap_or(0);
        let effect = || tables.timed_effect.get(entity);
        let effect_seconds = || effect().map(|effect| effect.duration - effect.age as f32 * TICK);
        Some(match value {
            HudValue::Score => progress.score.into(),
            HudValue::Best => self.best.into(),
            HudValue::NewBest => (self.best > 0 && progress.score > self.best).into(),
            HudValue::Chain => progress.chain.into(),
            HudValue::Multiplier => progress.multiplier(game).into(),
            HudValue::ChainLeft => (progress.chain_wait / game.chain_time).into(),
            HudValue::Time => duration(progress.tick as usize).into(),
            HudValue::Level => level_title(&progress.level, world.level()).into(),
            HudValue::HasPlayer => progress.has_player.into(),
            HudValue::Player => (player + 1).into(),
            HudValue::PlayerScore => progress.score_of(player).into(),
            HudValue::Lives => world.standing(player).lives.into(),
            HudValue::Bombs => world.standing(player).bombs.into(),
            HudValue::Revival => tables.player_control.get(world.standing(player).entity)?.revival.into(),
            HudValue::HealthLeft => tables.health.get(entity).map(|own| own.health / own.max_health)?.into(),
            HudValue::Label => {
                let of_bar = tables.health_bar.get(entity).map(|bar| &bar.label);
                (**of_bar.or_else(|| Some(&effect()?.label))?).into()
            }
            HudValue::EffectSeconds => effect_seconds()?.into(),
            HudValue::EffectLeft => (effect_seconds()? / effect()?.duration).into(),
        })
    }
}
