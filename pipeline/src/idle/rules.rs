//! Rules that change no file.

use std::sync::Arc;

use foldhash::HashSet;

use crate::diagnostic::Diagnostic;
use crate::formats::Content;
use crate::job::FrameName;
use crate::manifest::Plan;
use crate::select::{Input, Selection};

/// What a rule does, from least to most. Its best over all files and keys counts.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Effect {
    MatchesNothing,
    /// Its keys are for other kinds of file.
    Misplaced,
    /// The rule with this index sets the same keys otherwise.
    Overridden(usize),
    Works,
}

pub fn idle_rules(plan: &Plan, selection: &Selection) -> Vec<Diagnostic> {
    let inputs = || selection.assets.iter().chain(&selection.definitions).chain(&selection.excluded);
    let mut file_counts = vec![0; plan.rules.len()];
    for &rule in inputs().flat_map(|input| &input.settings.matched) {
        file_counts[rule] += 1;
    }
    let mut effects = vec![Effect::MatchesNothing; plan.rules.len()];
    let mut seen = HashSet::default();
    for input in inputs().filter(|input| !input.settings.matched.is_empty()) {
        // Files that agree in these fare alike.
        if !seen.insert((Arc::as_ptr(&input.settings), input.source.format.name, is_numbered(input))) {
            continue;
        }
        for &rule in &input.settings.matched {
            if effects[rule] != Effect::Works {
                effects[rule] = effects[rule].max(effect_on(input, rule, plan, &file_counts));
            }
        }
    }
    effects.into_iter().enumerate().filter_map(|(rule, effect)| warning(plan, rule, effect)).collect()
}

fn is_numbered(input: &Input) -> bool {
    FrameName::parse(input.source.name()).is_some()
}

fn effect_on(input: &Input, rule: usize, plan: &Plan, file_counts: &[usize]) -> Effect {
    let mut effect = Effect::Misplaced;
    for (key, value) in plan.rules[rule].iter().filter(|(key, _)| applies(key, input)) {
        let mut matched = input.settings.matched.iter().copied();
        let winner = matched.rfind(|&other| plan.rules[other].contains_key(key)).unwrap_or(rule);
        // A general rule is no mistake just because every file of today has an exception after it.
        let is_hidden = plan.rules[winner][key] != *value && file_counts[winner] > file_counts[rule];
        effect = effect.max(if is_hidden { Effect::Overridden(winner) } else { Effect::Works });
    }
    effect
}

/// Whether a key of a rule means anything for a file.
fn applies(key: &str, input: &Input) -> bool {
    let holds = |content| input.source.format.holds(content);
    let gives_model = holds(Content::Model) || holds(Content::Mesh);
    let is_picture = holds(Content::Picture) || holds(Content::Sprite);
    let gives_sprites = is_picture || gives_model && !input.settings.rule.render.is_empty();
    match key {
        "mesh" | "occlusion" | "render" => gives_model,
        "front" | "origin" | "scale" | "lods" | "collider" | "paletteTexture" | "compress" => gives_model,
        "voxelize" => holds(Content::Mesh),
        "bleed" => gives_sprites || holds(Content::Font),
        "trim" | "pivot" | "nineSlice" | "fps" => gives_sprites,
        "grid" => is_picture,
        "font" => is_picture || holds(Content::Font),
        "sequence" => holds(Content::Picture) && is_numbered(input),
        "stream" => holds(Content::Sound),
        "budget" => !holds(Content::Definitions),
        "notes" => holds(Content::Definitions),
        _ => true,
    }
}

fn warning(plan: &Plan, rule: usize, effect: Effect) -> Option<Diagnostic> {
    let keys: Vec<String> = plan.rules[rule].keys().map(|key| format!("`{key}`")).collect();
    let message = match effect {
        Effect::Works => return None,
        Effect::MatchesNothing => "this rule matches no file".to_owned(),
        Effect::Misplaced if keys.is_empty() => "this rule does nothing: it has no settings".to_owned(),
        Effect::Misplaced => {
            format!("this rule does nothing: no file that it matches takes {}", keys.join(" or "))
        }
        Effect::Overridden(_) => "this rule does nothing: a later one overrides it".to_owned(),
    };
    let help = match effect {
        Effect::Overridden(winner) => {
            Some(format!("move it after the rule at {}", plan.error(&Plan::rule_pointer(winner), "").place()))
        }
        Effect::Misplaced if plan.rules[rule].contains_key("sequence") => {
            Some("a sequence is of numbered pictures, such as `walk_1.png` or `walk (1).png`".to_owned())
        }
        Effect::MatchesNothing if plan.rules[rule].contains_key("font") => {
            Some("a TTF or OTF file is read only if `font` has `size` or `sizes`".to_owned())
        }
        _ => None,
    };
    Some(plan.error(&Plan::rule_pointer(rule), message).into_warning().with_help(help))
}
