//! The events as chips, in a row for each group of them.

use egui::{Color32, Rangef, Rect};

use super::scale::Scale;
use crate::baked::Sort;
use crate::plan::{Plan, PlannedEvent};
use crate::rehearsal::Moment;
use crate::ui::style::{FLOW, MESSAGE, color_of};

pub const LANE: f32 = 17.0;
/// A chip is cut to this width to make room for the next, and beyond that pushes it along.
const NARROWEST: f32 = 9.0;
const WIDEST_LABEL: f32 = 150.0;
/// Roughly, in points.
const LETTER_WIDTH: f32 = 5.6;

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Group {
    Flow,
    Messages,
    Enemies,
    Pickups,
    Others,
}

impl Group {
    pub const ALL: [Self; 5] = [Self::Flow, Self::Messages, Self::Enemies, Self::Pickups, Self::Others];

    pub fn title(self) -> &'static str {
        match self {
            Self::Flow => "Flow",
            Self::Messages => "Messages",
            Self::Enemies => "Enemies",
            Self::Pickups => "Pickups",
            Self::Others => "Others",
        }
    }

    pub fn lanes(self) -> usize {
        match self {
            Self::Messages | Self::Pickups => 1,
            Self::Flow | Self::Others => 2,
            Self::Enemies => 3,
        }
    }

    pub fn height(self) -> f32 {
        self.lanes() as f32 * LANE + 2.0
    }

    pub fn color(self) -> Color32 {
        match self {
            Self::Flow => FLOW,
            Self::Messages => MESSAGE,
            Self::Enemies => color_of(Sort::Enemy),
            Self::Pickups => color_of(Sort::Pickup),
            Self::Others => color_of(Sort::Other),
        }
    }

    /// What an event says in this row, if it belongs there. It can belong in several.
    fn label(self, planned: &PlannedEvent) -> Option<String> {
        let event = &planned.event;
        let of_sort = |sort: Sort| (planned.sort == Some(sort)).then(|| planned.label());
        match self {
            Self::Flow => match (event.wait_until_cleared, event.checkpoint) {
                (true, true) => Some("wait, checkpoint".to_owned()),
                (true, false) => Some("wait".to_owned()),
                (false, true) => Some("checkpoint".to_owned()),
                _ => (planned.sort.is_none() && event.message.is_empty()).then(|| planned.label()),
            },
            Self::Messages => (!event.message.is_empty()).then(|| event.message.replace('\n', " / ")),
            Self::Enemies => of_sort(Sort::Enemy),
            Self::Pickups => of_sort(Sort::Pickup),
            Self::Others => of_sort(Sort::Other),
        }
    }
}

pub struct Chip {
    pub event: usize,
    pub group: Group,
    pub label: String,
    pub rect: Rect,
}

/// The chips of one row, whose top is at `top`.
pub fn lay_out(group: Group, plan: &Plan, scale: Scale, top: f32) -> Vec<Chip> {
    let mut chips: Vec<Chip> = Vec::new();
    for (event, planned) in plan.events.iter().enumerate() {
        let Some(label) = group.label(planned) else { continue };
        let across = span(group, planned, &label, scale);
        chips.push(Chip { event, group, label, rect: Rect::from_x_y_ranges(across, 0.0..=0.0) });
    }
    chips.sort_by(|a, b| a.rect.left().total_cmp(&b.rect.left()));
    // The last chip of each lane.
    let mut lanes: Vec<Option<usize>> = vec![None; group.lanes()];
    for index in 0..chips.len() {
        let rect = chips[index].rect;
        let is_free = |last: &Option<usize>| last.is_none_or(|last| chips[last].rect.right() < rect.left());
        let start_of = |lane: &usize| lanes[*lane].map_or(0.0, |last| chips[last].rect.left());
        let earliest = (0..lanes.len()).min_by(|a, b| start_of(a).total_cmp(&start_of(b)));
        let lane = lanes.iter().position(is_free).or(earliest).unwrap_or(0);
        let mut left = rect.left();
        if let Some(last) = lanes[lane].map(|last| &mut chips[last].rect) {
            left = left.max(last.left() + NARROWEST + 1.0);
            last.max.x = last.max.x.min(left - 1.0);
        }
        let y = top + 1.0 + lane as f32 * LANE;
        chips[index].rect = Rect::from_x_y_ranges(left..=left + rect.width(), y + 0.5..=y + LANE - 0.5);
        lanes[lane] = Some(index);
    }
    chips.retain(|chip| chip.rect.x_range().intersects(scale.across));
    chips
}

/// A stream is as wide as it lasts, and so is a wait, unless their labels need more.
fn span(group: Group, planned: &PlannedEvent, label: &str, scale: Scale) -> Rangef {
    let label_width = (label.chars().count() as f32 * LETTER_WIDTH + 9.0).min(WIDEST_LABEL);
    let happens = scale.x_of_copy(planned, 0);
    let (start, end) = match group {
        Group::Flow if planned.event.wait_until_cleared => {
            (scale.x_of(Moment { clock: planned.clock(), waited: 0 }), happens)
        }
        Group::Flow | Group::Messages => (happens, happens),
        _ => (happens, scale.x_of_copy(planned, planned.last_copy())),
    };
    Rangef::new(start, end.max(start + label_width))
}
