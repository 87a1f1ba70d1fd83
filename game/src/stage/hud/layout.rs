//! From a HUD's definition and a world to what is shown where. It needs no GPU.

use glam::{Vec2, vec2};
use voxcade_defs::{Anchor, EntityId, HudItem, HudList, Name};

use super::values::{Subject, Values};
use crate::stage::colors::{Rgba, WHITE};

/// A picture of fewer lines across than this is narrow.
const NARROW: f32 = 44.0;
/// What a narrow picture keeps clear beside a bar, in lines.
const BAR_MARGIN: f32 = 18.0;
/// Lists within lists multiply, so a frame looks at no more pieces than this.
const MOST_PIECES: usize = 4096;

/// One thing to draw. Its lengths are in lines.
#[derive(Debug, PartialEq)]
pub struct Mark {
    pub at: Vec2,
    /// The share of its width that lies left of `at`.
    pub align: f32,
    pub size: f32,
    pub color: Rgba,
    pub figure: Figure,
}

#[derive(Debug, PartialEq)]
pub enum Figure {
    Text(String),
    Bar { width: f32, share: f32 },
    Icons { sprite: Name, count: u32 },
}

/// What a group hands to its pieces.
#[derive(Clone, Copy)]
struct Place {
    at: Vec2,
    align: f32,
    color: Rgba,
    subject: Subject,
}

struct Layout<'a> {
    values: &'a Values<'a>,
    /// Of the picture, in lines.
    room: Vec2,
    marks: Vec<Mark>,
    pieces: usize,
}

/// `room` is the picture's size in lines.
pub fn lay_out<'a>(items: impl IntoIterator<Item = &'a HudItem>, values: &Values, room: Vec2) -> Vec<Mark> {
    let mut layout = Layout { values, room, marks: Vec::new(), pieces: 0 };
    let corner = Place { at: Vec2::ZERO, align: 0.0, color: WHITE, subject: values.first_player() };
    for item in items {
        layout.add(item, corner);
    }
    layout.marks
}

/// In shares of the picture.
fn point_of(anchor: Anchor) -> Vec2 {
    let place = anchor as usize;
    vec2((place % 3) as f32, (place / 3) as f32) / 2.0
}

impl Layout<'_> {
    fn is_narrow(&self) -> bool {
        self.room.x < NARROW
    }

    fn add(&mut self, item: &HudItem, group: Place) {
        let Some(place) = self.place(item, group) else { return };
        let Some(list) = item.each else { return self.show(item, place) };
        let mut copies = self.copies(list, place);
        copies.truncate(item.most as usize);
        let count = copies.len() as f32;
        for (index, mut copy) in copies.into_iter().enumerate() {
            match item.step {
                Some(step) => copy.at += Vec2::from(step) * index as f32,
                None => copy.at.x += self.room.x * ((index as f32 + 0.5) / count - 0.5),
            }
            self.show(item, copy);
        }
    }

    fn place(&self, item: &HudItem, group: Place) -> Option<Place> {
        let world = self.values.world;
        if !item.when.holds(world.progress.mode()) {
            return None;
        }
        let mut place = group;
        if let Some(anchor) = item.anchor {
            place.at = point_of(anchor) * self.room;
            place.align = point_of(anchor).x;
        }
        place.at += Vec2::from(item.narrow_offset.filter(|_| self.is_narrow()).unwrap_or(item.offset));
        place.align = item.align.unwrap_or(place.align);
        if let Some(number) = item.player {
            let player =
                (number as usize).checked_sub(1).filter(|&player| player < world.progress.players())?;
            place = self.for_player(place, player);
        }
        if !item.entity.is_empty() {
            place.subject.entity = world.entities.named(&item.entity).next()?;
        }
        Some(place)
    }

    fn for_player(&self, place: Place, player: usize) -> Place {
        let world = self.values.world;
        let look = world.content().game.coop.players.get(player).filter(|_| world.progress.players() > 1);
        let subject = Subject { player: Some(player), entity: world.standing(player).entity };
        Place { subject, color: look.map_or(place.color, |look| look.color.0), ..place }
    }

    fn copies(&self, list: HudList, place: Place) -> Vec<Place> {
        let world = self.values.world;
        let entities = &world.entities;
        let for_entity = |entity: EntityId| Place { subject: Subject { entity, ..place.subject }, ..place };
        match list {
            HudList::Player => {
                (0..world.progress.players()).map(|player| self.for_player(place, player)).collect()
            }
            HudList::Effect => {
                let is_own =
                    |id| place.subject.player.is_none_or(|own| entities.player_above(id) == Some(own));
                let mut shown: Vec<(EntityId, &Name)> = Vec::new();
                for (id, effect) in entities.tables.timed_effect.iter().take(MOST_PIECES) {
                    // Partners who share an effect need not each be told of it.
                    let is_told = world.progress.players() > 1
                        && shown.iter().any(|(_, label)| **label == effect.label);
                    if !effect.label.is_empty() && is_own(id) && !is_told {
                        shown.push((id, &effect.label));
                    }
                }
                shown.into_iter().map(|(id, _)| for_entity(id)).collect()
            }
            HudList::HealthBar => {
                let bars = entities.tables.health_bar.ids().iter().copied();
                bars.filter(|&id| entities.tables.health.has(id)).map(for_entity).collect()
            }
        }
    }

    fn show(&mut self, item: &HudItem, mut place: Place) {
        self.pieces += 1;
        let holds = |name: &Name| self.values.holds(name, item.above, place.subject);
        let is_hidden =
            (!item.show.is_empty() && !holds(&item.show)) || (!item.hide.is_empty() && holds(&item.hide));
        if is_hidden || self.pieces > MOST_PIECES {
            return;
        }
        place.color = item.color.map_or(place.color, |color| color.0);
        if let Some((figure, size)) = self.figure(item, place.subject) {
            self.marks.push(Mark { at: place.at, align: place.align, size, color: place.color, figure });
        }
        for inner in &item.items {
            self.add(inner, place);
        }
    }

    /// With its height.
    fn figure(&self, item: &HudItem, subject: Subject) -> Option<(Figure, f32)> {
        let number_or_one =
            |name: &Name| if name.is_empty() { 1.0 } else { self.values.number(name, subject) };
        if !item.bar.is_empty() {
            let max = number_or_one(&item.max);
            let share = if max > 0.0 { self.values.number(&item.bar, subject) / max } else { 0.0 };
            let widest = if self.is_narrow() { (self.room.x - BAR_MARGIN).max(1.0) } else { self.room.x };
            return Some((Figure::Bar { width: item.width.min(widest), share }, item.size));
        }
        let count = number_or_one(&item.count).ceil() as u32;
        if count == 0 {
            return None;
        }
        if !item.icon.is_empty() && (count <= item.most || item.text.is_empty()) {
            return Some((
                Figure::Icons { sprite: (*item.icon).clone(), count: count.min(item.most) },
                item.size,
            ));
        }
        let size = if item.count.is_empty() { item.size } else { item.size.min(1.0) };
        (!item.text.is_empty()).then(|| (Figure::Text(self.values.write(&item.text, subject)), size))
    }
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};
    use voxcade_defs::Field;
    use voxcade_sim::{Input, Setup, World};

    use super::super::usual::usual_hud;
    use super::*;
    use crate::text::Text;

    fn world(players: usize) -> World {
        let partners = vec![Name::default(); players - 1];
        let setup = Setup { level: "outpost".into(), partners, ..Setup::default() };
        let mut world = World::new(crate::packs::built_in().unwrap(), &setup).unwrap();
        world.step(Input::default()).unwrap();
        world
    }

    fn marks(items: &[HudItem], world: &World, width: f32) -> Vec<Mark> {
        lay_out(items, &Values { world, text: &Text::default(), hints: &[], best: 50 }, vec2(width, 40.0))
    }

    fn written(items: Value) -> Vec<HudItem> {
        Field::from_value(&items).unwrap()
    }

    fn texts(marks: &[Mark]) -> Vec<&str> {
        marks
            .iter()
            .filter_map(|mark| if let Figure::Text(text) = &mark.figure { Some(&**text) } else { None })
            .collect()
    }

    #[test]
    fn the_usual_hud_shows_the_score_and_what_the_player_has() {
        let mut world = world(1);
        let mut game = world.content().game.clone();
        game.bomb_icon = Default::default();
        let usual = usual_hud(&game);
        let shown = marks(&usual, &world, 70.0);
        assert_eq!(texts(&shown), ["BEST 50", "0000000", "BOMBS 3"]);
        let lives = Figure::Icons { sprite: (*game.life_icon).clone(), count: 3 };
        assert_eq!(
            shown[2],
            Mark { at: vec2(69.0, 1.0), align: 1.0, size: 1.8, color: WHITE, figure: lives }
        );
        world.progress.score = 51;
        world.progress.chain = 7;
        assert_eq!(texts(&marks(&usual, &world, 70.0))[..4], ["NEW BEST", "0000051", "x2", "CHAIN 7"]);
    }

    #[test]
    fn pieces_read_players_entities_and_the_values_of_scripts() {
        let mut world = world(2);
        world.progress.values.insert("fuel".to_owned(), 2.25.into());
        let items = written(json!([
            {"each": "player", "anchor": "bottom", "narrowOffset": [0, -2], "text": "{player}: {PlayerControl.speed}"},
            {"player": 3, "text": "no third"},
            {"entity": "nobody", "text": "no such entity"},
            {"show": "fuel", "above": 3, "text": "plenty"},
            {"text": "{fuel:2} {unknown}", "items": [{"bar": "fuel", "max": "lives", "offset": [1, 2]}]},
        ]));
        let shown = marks(&items, &world, 40.0);
        assert_eq!(texts(&shown), ["1: 13", "2: 13", "03 {unknown}"]);
        assert_eq!(
            [shown[0].at, shown[1].at, shown[3].at],
            [vec2(10.0, 38.0), vec2(30.0, 38.0), vec2(1.0, 2.0)]
        );
        assert_eq!(shown[1].color, world.content().game.coop.players[1].color.0);
        assert_eq!(shown[3].figure, Figure::Bar { width: 10.0, share: 0.75 });
    }

    #[test]
    fn lists_within_lists_stay_within_bounds() {
        let nested =
            (0..30).fold(json!([{"text": "x"}]), |inner, _| json!([{"each": "player", "items": inner}]));
        assert!(marks(&written(nested), &world(4), 70.0).len() <= MOST_PIECES);
    }
}
