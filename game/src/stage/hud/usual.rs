//! The HUD of a game that has none of its own.

use serde_json::json;
use voxcade_defs::{Field, Game, HudItem};

pub fn usual_hud(game: &Game) -> Vec<HudItem> {
    let [muted, gold, cyan, red] = ["#96c4d6", "#ffd65c", "#58e0f0", "#f44848"];
    let score = json!({"offset": [1, 1], "items": [
        {"text": "SCORE", "hide": "best", "color": muted},
        {"text": "BEST {best}", "show": "best", "hide": "newBest", "color": muted},
        {"text": "NEW BEST", "show": "newBest", "color": gold},
        {"text": "{score:7}", "offset": [0, 1.1], "size": 2},
        {"show": "chain", "above": 1, "color": gold, "items": [
            {"text": "x{multiplier}", "offset": [0, 3.4], "size": 1.5},
            {"text": "CHAIN {chain}", "offset": [2.6, 3.75]},
            {"bar": "chainLeft", "offset": [0, 5.2], "width": 8.4, "size": 0.2},
        ]},
    ]});
    let effect =
        json!([{"text": "{label}"}, {"bar": "effectLeft", "offset": [0, 1.15], "width": 6, "size": 0.2}]);
    let effects = json!({"each": "effect", "offset": [1, 7.8], "step": [0, 2], "most": 8, "items": [
        {"show": "effectSeconds", "above": 2, "color": cyan, "items": effect},
        {"hide": "effectSeconds", "above": 2, "color": gold, "items": effect},
    ]});
    let alone = json!({"when": {"players": [1]}, "anchor": "topRight", "offset": [-1, 1], "items": [
        {"icon": **game.life_icon, "count": "lives", "size": 1.8, "text": "LIVES {lives}"},
        {"icon": **game.bomb_icon, "count": "bombs", "size": 1.4, "text": "BOMBS {bombs}", "offset": [0, 2.3]},
    ]});
    let together = json!({"when": {"players": [2, 3, 4]}, "each": "player", "anchor": "bottom", "offset": [0, -3], "items": [
        {"text": "P{player} {playerScore}"},
        {"text": "LIVES {lives}", "offset": [0, 1.3]},
    ]});
    let bar = |color: &str, test: &str| json!({"bar": "healthLeft", "offset": [0, 1.2], "width": 20, "size": 0.4, "color": color, test: "Health.invulnerable"});
    let written = json!([
        {"show": "hasPlayer", "items": [score, effects, alone, together]},
        {"each": "healthBar", "anchor": "top", "offset": [0, 0.7], "narrowOffset": [0, 8], "step": [0, 2.2], "most": 4,
         "items": [{"text": "{label}"}, bar(red, "hide"), bar(muted, "show")]},
    ]);
    Field::from_value(&written).unwrap_or_default()
}
