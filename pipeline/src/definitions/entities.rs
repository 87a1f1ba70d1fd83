//! Finds what a definition gives to scripts, and the text that it shows.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use voxcade_pack::Kind;

use crate::json::{Pointer, items};
use crate::names::AssetId;

/// The entity that a component is for. It supplies the fields that the component leaves out.
#[derive(Clone, Serialize, Deserialize)]
pub enum Entity {
    OfPrefab(String),
    /// One that starts with no components.
    Empty,
    /// The target of an event or an effect.
    Unknown,
}

/// A script that a definition runs, with the values that it hands over.
#[derive(Serialize, Deserialize)]
pub struct ScriptUse {
    /// The object that names the script.
    pub pointer: Pointer,
    /// None if the entity's prefab names it.
    pub script: Option<String>,
    pub entity: Entity,
    pub is_system: bool,
    /// The `properties`, or a system's `fields`, as JSON.
    pub given: String,
}

/// Text that the menus or the HUD draw, in the game's font.
#[derive(Serialize, Deserialize)]
pub struct GameText {
    pub pointer: Pointer,
    /// As it is written, which is how it is looked up in the game's table.
    pub text: String,
}

/// A `Text` component that sets its text, its font or both.
#[derive(Serialize, Deserialize)]
pub struct TextComponent {
    pub pointer: Pointer,
    pub text: Option<String>,
    pub font: Option<String>,
    pub entity: Entity,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Findings {
    pub script_uses: Vec<ScriptUse>,
    pub game_texts: Vec<GameText>,
    pub text_components: Vec<TextComponent>,
}

impl Findings {
    /// The hangar shows the name of a ship that has no title, even by inheritance.
    pub fn note_untitled_ship(&mut self, name: &str, flattened: &Value) {
        let mut components = items(&flattened["components"]).iter();
        if components.any(|component| component["type"] == "Ship" && is_blank(&component["title"])) {
            self.game_texts.push(GameText { pointer: Pointer::default(), text: name.to_owned() });
        }
    }
}

/// `value` has full names in its references, and is not flattened: what it inherits is checked where that
/// is written.
pub fn find(id: &AssetId, value: &Value) -> Findings {
    let mut finder = Finder::default();
    match id.kind {
        Kind::Prefab => finder.visit(value, &Entity::OfPrefab(id.name.clone()), ""),
        Kind::Level => {
            finder.level(&id.name, value);
            finder.visit(value, &Entity::Empty, "");
        }
        Kind::Game => finder.game(value),
        _ => {}
    }
    finder.found
}

/// The text at `key`, if there is any.
pub fn text_at(object: &Value, key: &str) -> Option<String> {
    object[key].as_str().map(str::to_owned)
}

fn is_blank(text: &Value) -> bool {
    text.as_str().is_none_or(str::is_empty)
}

#[derive(Default)]
struct Finder {
    pointer: Pointer,
    found: Findings,
}

impl Finder {
    fn show(&mut self, pointer: Pointer, text: Option<&str>) {
        if let Some(text) = text {
            self.found.game_texts.push(GameText { pointer, text: text.to_owned() });
        }
    }

    fn show_field(&mut self, object: &Value, key: &str) {
        self.show(self.pointer.key(key), object[key].as_str());
    }

    fn hud(&mut self, pointer: &Pointer, pieces: &Value) {
        for (index, piece) in items(pieces).iter().enumerate() {
            let pointer = pointer.index(index);
            self.show(pointer.key("text"), piece["text"].as_str());
            self.hud(&pointer.key("items"), &piece["items"]);
        }
    }

    fn game(&mut self, game: &Value) {
        // With a logo, the title is only the window's.
        if is_blank(&game["logo"]) {
            self.show_field(game, "title");
        }
        for (index, line) in items(&game["credits"]).iter().enumerate() {
            self.show(Pointer::to_key("credits").index(index), line.as_str());
        }
        for list in ["axes", "actions"] {
            for (index, control) in items(&game[list]).iter().enumerate() {
                let key = if is_blank(&control["title"]) { "name" } else { "title" };
                self.show(Pointer::to_key(list).index(index).key(key), control[key].as_str());
            }
        }
        self.hud(&Pointer::to_key("hud"), &game["hud"]);
    }

    fn level(&mut self, name: &str, level: &Value) {
        let is_stage = level["role"].as_str().is_none_or(|role| role == "stage");
        if is_stage && is_blank(&level["title"]) && is_blank(&level["extends"]) {
            self.show(Pointer::default(), Some(name));
        }
        self.show_field(level, "title");
        self.show_field(level, "description");
        for (index, rank) in items(&level["ranks"]).iter().enumerate() {
            self.show(Pointer::to_key("ranks").index(index).key("name"), rank["name"].as_str());
        }
        self.hud(&Pointer::to_key("hud"), &level["hud"]);
    }

    /// `list` is the key of the list that `value` is an item of, if it is one.
    fn visit(&mut self, value: &Value, outer: &Entity, list: &str) {
        let Value::Object(fields) = value else { return };
        let own = entity_of(value, list);
        let entity = own.as_ref().unwrap_or(outer);
        self.note_script(value, entity);
        self.note_text(value, entity, list);
        // What scripts are handed is any JSON, and means nothing here.
        for (key, inner) in fields.iter().filter(|(key, _)| !matches!(key.as_str(), "properties" | "fields"))
        {
            self.pointer.push_key(key);
            self.visit(inner, entity, "");
            for (index, item) in items(inner).iter().enumerate().filter(|(_, item)| item.is_object()) {
                self.pointer.push_index(index);
                self.visit(item, entity, key);
                self.pointer.pop();
            }
            self.pointer.pop();
        }
    }

    fn note_script(&mut self, object: &Value, entity: &Entity) {
        let is_script = object["script"].is_string() || object["type"] == "Script";
        let is_system = !is_script && object["system"].is_string();
        if is_script || is_system {
            self.found.script_uses.push(ScriptUse {
                pointer: self.pointer.clone(),
                script: text_at(object, if is_system { "system" } else { "script" }),
                entity: entity.clone(),
                is_system,
                given: object[if is_system { "fields" } else { "properties" }].to_string(),
            });
        }
    }

    fn note_text(&mut self, object: &Value, entity: &Entity, list: &str) {
        match object["type"].as_str() {
            None if list == "events" => self.show_field(object, "message"),
            Some("Pickup") => self.show_field(object, "message"),
            Some("HealthBar" | "TimedEffect") => self.show_field(object, "label"),
            Some("Ship") => {
                self.show_field(object, "title");
                self.show_field(object, "description");
            }
            Some("Text") if object["text"].is_string() || object["font"].is_string() => {
                self.found.text_components.push(TextComponent {
                    pointer: self.pointer.clone(),
                    text: text_at(object, "text"),
                    font: text_at(object, "font"),
                    entity: entity.clone(),
                });
            }
            _ => {}
        }
    }
}

/// The entity that an object is about, unless that is the one around it.
fn entity_of(object: &Value, list: &str) -> Option<Entity> {
    if !is_blank(&object["prefab"]) {
        text_at(object, "prefab").map(Entity::OfPrefab)
    } else if object["type"] == "TimedEffect" || list == "events" && !is_blank(&object["target"]) {
        Some(Entity::Unknown)
    } else if object.get("prefab").is_some() || list == "children" {
        Some(Entity::Empty)
    } else {
        None
    }
}
