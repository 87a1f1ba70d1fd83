//! What lies around the chips: the ruler, the waits, the level's end and the graph of the threat.

use std::collections::BTreeMap;

use egui::{Align2, Color32, FontId, Painter, Rect, pos2};
use voxcade_sim::TICK_RATE;

use super::scale::Scale;
use crate::plan::Plan;
use crate::rehearsal::{Ending, Moment, Take};
use crate::ui::style::{FLOW, MISTAKE};

pub const SHOTS: Color32 = Color32::from_rgb(226, 96, 190);
const SECONDS_BETWEEN_NUMBERS: [u32; 9] = [1, 2, 5, 10, 20, 30, 60, 300, 1800];
const NUMBER_ROOM: f32 = 44.0;
/// Deaths are counted together over this many points.
const DEATH_BAR: f32 = 7.0;

fn small() -> FontId {
    FontId::proportional(10.5)
}

/// Seconds of the level's clock, under the comments that head the file's paragraphs.
pub fn ruler(painter: &Painter, rect: Rect, scale: Scale, plan: &Plan) {
    let room = |seconds: &u32| (seconds * TICK_RATE) as f32 * scale.points_per_tick() >= NUMBER_ROOM;
    let step = SECONDS_BETWEEN_NUMBERS.into_iter().find(room).unwrap_or(18_000);
    let [first, last] = [rect.left(), rect.right()].map(|x| scale.moment_at(x).clock / TICK_RATE / step);
    for seconds in (first..=last).map(|number| number * step) {
        let x = scale.x_of(Moment { clock: seconds * TICK_RATE, waited: 0 });
        painter.vline(x, rect.bottom() - 12.0..=rect.bottom(), (1.0, Color32::from_gray(90)));
        painter.text(
            pos2(x + 3.0, rect.bottom()),
            Align2::LEFT_BOTTOM,
            seconds,
            small(),
            Color32::from_gray(170),
        );
    }
    let mut headings: Vec<(f32, &str)> = Vec::new();
    for (index, heading) in &plan.headings {
        headings.extend(plan.events.get(*index).map(|planned| (scale.x_of_copy(planned, 0), &**heading)));
    }
    headings.sort_by(|(a, _), (b, _)| a.total_cmp(b));
    let ends = headings.iter().skip(1).map(|(x, _)| x - 6.0).chain([rect.right()]);
    for (&(x, heading), end) in headings.iter().zip(ends) {
        let painter = painter.with_clip_rect(rect.with_max_x(end));
        painter.text(
            pos2(x.max(rect.left()), rect.top()),
            Align2::LEFT_TOP,
            heading,
            small(),
            Color32::from_gray(135),
        );
    }
}

/// Shades each time that the clock stands still, and what comes after the level's end.
pub fn waits(painter: &Painter, rect: Rect, scale: Scale, take: &Take) {
    let across = |[first, last]: [u32; 2]| scale.x_of_tick(first)..=scale.x_of_tick(last);
    for wait in scale.axis.waits() {
        painter.rect_filled(
            Rect::from_x_y_ranges(across(wait), rect.y_range()),
            0.0,
            FLOW.gamma_multiply(0.09),
        );
    }
    let Some((ending, tick)) = &take.ending else { return };
    let x = scale.x_of(take.axis.moment_at(*tick));
    let (word, color) = match ending {
        Ending::Cleared => ("cleared", Color32::from_gray(150)),
        Ending::Endless => ("goes on", Color32::from_gray(150)),
        Ending::Lost => ("lost", MISTAKE),
        Ending::Stuck => ("never cleared", MISTAKE),
        Ending::Fault(_) => ("stopped", MISTAKE),
    };
    painter.rect_filled(rect.with_min_x(x), 0.0, Color32::from_black_alpha(70));
    painter.vline(x, rect.y_range(), (1.0, color));
    painter.text(pos2(x + 4.0, rect.bottom() - 2.0), Align2::LEFT_BOTTOM, word, small(), color);
}

/// Shots on the field as an area, and deaths as bars. Returns the most shots, which is the top.
pub fn threat(painter: &Painter, rect: Rect, scale: Scale, take: &Take) -> u32 {
    let most_shots = take.shots().map(|(_, count)| count).max().unwrap_or(0);
    let top_of =
        |count: u32, most: u32| rect.bottom() - (rect.height() - 3.0) * count as f32 / most.max(1) as f32;
    let mut left = scale.x_of_tick(0);
    for (tick, count) in take.shots() {
        let right = scale.x_of(take.axis.moment_at(tick));
        if count > 0 && right >= rect.left() && left <= rect.right() {
            let bar = Rect::from_x_y_ranges(left..=right, top_of(count, most_shots)..=rect.bottom());
            painter.rect_filled(bar, 0.0, SHOTS.gamma_multiply(0.5));
        }
        left = right;
    }
    let mut bars = BTreeMap::<i32, u32>::new();
    let origin = scale.x_of_tick(0);
    for &death in &take.deaths {
        *bars.entry(((scale.x_of(death) - origin) / DEATH_BAR) as i32).or_default() += 1;
    }
    let most_deaths = bars.values().copied().max().unwrap_or(0);
    for (bar, count) in bars {
        let x = origin + (bar as f32 + 0.5) * DEATH_BAR;
        let top = top_of(count, most_deaths.max(Take::SEEDS / 3));
        painter.vline(x, top..=rect.bottom(), (2.0, Color32::WHITE));
    }
    most_shots
}
