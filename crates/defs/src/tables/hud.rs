//! What is shown over the picture in play.

use super::condition::Condition;
use crate::{Choice, Color, Name, Record, Ref, to};

/// A piece of the HUD: a text, a bar, a row of icons, or a group of further pieces. Its lengths are in lines of
/// small text, of which a picture has at least 30 across and 34 down.
#[derive(Clone, Debug, Record)]
pub struct HudItem {
    /// The point of the picture's safe area that it is placed from; by default, its group's place.
    pub anchor: Option<Anchor>,
    /// To the right and down from there. Its top is at that place.
    pub offset: [f32; 2],
    /// The offset in a picture that is under 44 lines wide, if it differs.
    pub narrow_offset: Option<[f32; 2]>,
    /// The share of its width that lies left of its place; by default 0, 0.5 or 1, as suits its anchor.
    #[field(range = 0..=1)]
    pub align: Option<f32>,
    /// By default its group's, or in a co-op game its player's, or else white.
    pub color: Option<Color>,
    /// What it says. `{NAME}` stands for a value, and `{NAME:7}` pads that with zeros.
    pub text: Name,
    /// The height of its text, icons or bar.
    #[field(default = 1.0, range = 0..=100)]
    pub size: f32,
    /// The value that fills a bar, from 0 to `max`.
    #[field(names = Value)]
    pub bar: Name,
    /// The value of a full bar; by default 1.
    #[field(names = Value)]
    pub max: Name,
    /// The width of that bar.
    #[field(default = 10.0, range = 0..=1000)]
    pub width: f32,
    /// A sprite to show. Its `text` then shows only in place of more than `most` icons.
    pub icon: Ref<to::Sprite>,
    /// The value that says how many icons there are; by default there is one.
    #[field(names = Value)]
    pub count: Name,
    /// What it is repeated for. Each copy reads the values of its own player or entity.
    pub each: Option<HudList>,
    /// From one copy to the next. By default they share the picture's width evenly.
    pub step: Option<[f32; 2]>,
    /// The most copies or icons.
    #[field(default = 6, range = 1..=100)]
    pub most: u32,
    /// The entity whose values it reads; by default its player's. It is hidden while there is no such entity.
    #[field(names = Entity)]
    pub entity: Name,
    /// The player whose values it reads; by default its group's, or else the first.
    #[field(range = 1..=4)]
    pub player: Option<u32>,
    /// It shows only while this value is true, has text, or is more than `above`.
    #[field(names = Value)]
    pub show: Name,
    /// It is hidden while this one is.
    #[field(names = Value)]
    pub hide: Name,
    /// What a number must be more than, for `show` and `hide`.
    pub above: f32,
    /// The runs that it shows in.
    pub when: Condition,
    /// Its group.
    pub items: Vec<HudItem>,
}

/// A point of the picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Choice)]
pub enum Anchor {
    /// A corner.
    TopLeft,
    /// The middle of an edge.
    Top,
    /// A corner.
    TopRight,
    /// The middle of an edge.
    Left,
    /// The middle.
    Center,
    /// The middle of an edge.
    Right,
    /// A corner.
    BottomLeft,
    /// The middle of an edge.
    Bottom,
    /// A corner.
    BottomRight,
}

/// What a piece of the HUD can be repeated for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Choice)]
pub enum HudList {
    /// Each player.
    Player,
    /// Each `TimedEffect` with a label: those of one player, if the piece or its group is for one.
    Effect,
    /// Each entity with a `HealthBar`.
    HealthBar,
}

/// The values that a HUD can show without a script. So can `Component.field` of its entity, and any value that
/// a script has set.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Choice)]
pub enum HudValue {
    /// The points of all players.
    Score,
    /// The best score on the run's board, or 0.
    Best,
    /// Whether the score is past that.
    NewBest,
    /// The kills in the chain.
    Chain,
    /// What the chain multiplies points by.
    Multiplier,
    /// The share of the chain's time that is left.
    ChainLeft,
    /// The level's time so far, as minutes and seconds.
    Time,
    /// The level's title.
    Level,
    /// Whether the level has had a player, and so is no mere scene.
    HasPlayer,
    /// The player's number, from 1.
    Player,
    /// The player's own points.
    PlayerScore,
    /// The player's lives.
    Lives,
    /// The player's bombs.
    Bombs,
    /// How far a partner has come in reviving the player, from 0 to 1.
    Revival,
    /// The share of the entity's health that is left.
    HealthLeft,
    /// The label of the entity's `HealthBar` or `TimedEffect`.
    Label,
    /// The seconds that are left of the entity's `TimedEffect`.
    EffectSeconds,
    /// The same, as a share.
    EffectLeft,
}
