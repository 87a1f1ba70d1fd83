//! A state machine as a graph, with the state that it is in at the playhead.

use std::collections::VecDeque;

use egui::epaint::QuadraticBezierShape;
use egui::{
    Align2, Color32, FontId, Painter, Pos2, Rect, ScrollArea, Sense, Shape, Stroke, StrokeKind, Ui, Vec2,
    vec2,
};
use voxcade_defs::components::{StateMachine, Transition};
use voxcade_defs::{EntityId, Kind};
use voxcade_sim::TICK;

use super::desk::Desk;
use super::style::{self, ACCENT, WELL};
use crate::baked::component;

const NODE: Vec2 = vec2(92.0, 24.0);
const SPACING: Vec2 = vec2(124.0, 46.0);
const MARGIN: f32 = 16.0;
/// A long chain goes on in another band below, after so many columns.
const MOST_COLUMNS: usize = 4;
const FROM_ANY: &str = "any state";

struct Node<'a> {
    name: &'a str,
    transitions: &'a [Transition],
    /// Its column and its row.
    cell: [usize; 2],
}

pub fn show(ui: &mut Ui, desk: &Desk) {
    let Some((owner, machine)) = machine_in_view(desk) else {
        ui.weak("Click something that has a state machine, in the field or in the palette.");
        return;
    };
    ui.strong(match &machine.current {
        Some(state) => format!("{owner}: {state}, for {:.1} s", machine.age as f32 * TICK),
        None => format!("{owner}: none is alive at the playhead"),
    });
    let nodes = lay_out(&machine);
    let current = nodes.iter().position(|node| machine.current.as_deref() == Some(node.name));
    let told = ScrollArea::both().max_height(280.0).show(ui, |ui| graph(ui, &nodes, current)).inner;
    for transition in told.map_or(&[][..], |index| nodes[index].transitions) {
        ui.label(format!("to {}: {}", transition.to, conditions(transition)));
    }
}

/// That of the open prefab, or of the picked entity or what it is part of, or of the selected event.
fn machine_in_view(desk: &Desk) -> Option<(String, StateMachine)> {
    let editor = &*desk.editor;
    let scene = &editor.rehearsal()?.shown()?.scene;
    let entities = &scene.world.entities;
    let machines = &entities.tables.state_machine;
    let prefab_of = |id: EntityId| entities.identities.get(id).map_or("", |own| &own.prefab);
    let live = |id: EntityId| Some((prefab_of(id).to_owned(), machines.get(id)?.clone()));
    if let Some(prefab) = desk.focus_on(Kind::Prefab) {
        let alive = machines.ids().iter().find(|&&id| prefab_of(id) == prefab.name);
        let written = || component(&[&editor.baked().definition(Kind::Prefab, &prefab.name)]);
        return alive.and_then(|&id| live(id)).or_else(|| Some((prefab.name.clone(), written()?)));
    }
    let parent = |id: &EntityId| Some(entities.identities.get(*id)?.parent);
    std::iter::successors(Some(desk.choices.picked), parent).find_map(live).or_else(|| {
        let index = desk.only_selected()?;
        let planned = &editor.plan().events[index];
        let own = machines.ids().iter().filter(|&&id| scene.event_behind(id) == Some(index));
        let alive = own.min_by_key(|&&id| scene.event_that_made(id).is_none());
        let written = || component(&[&editor.baked().prefab_of(&planned.written), &planned.written]);
        alive.and_then(|&id| live(id)).or_else(|| Some((planned.label(), written()?)))
    })
}

/// Each state stands in the column of its distance from the first.
fn lay_out(machine: &StateMachine) -> Vec<Node<'_>> {
    let node = |name, transitions| Node { name, transitions, cell: [0, 0] };
    let mut nodes: Vec<_> =
        machine.states.iter().map(|state| node(&*state.name, &state.transitions[..])).collect();
    let mut roots: Vec<usize> = (0..nodes.len()).collect();
    if !machine.transitions.is_empty() {
        roots.insert(roots.len().min(1), nodes.len());
        nodes.push(node(FROM_ANY, &machine.transitions));
    }
    let mut depths = vec![None; nodes.len()];
    for root in roots {
        let mut queue = VecDeque::from([(root, 0)]);
        while let Some((index, depth)) = queue.pop_front() {
            if depths[index].is_none() {
                depths[index] = Some(depth);
                queue.extend(targets(&nodes, index).map(|target| (target, depth + 1)));
            }
        }
    }
    let depths: Vec<usize> = depths.into_iter().flatten().collect();
    let mut first_row = 0;
    for band in 0..=depths.iter().max().map_or(0, |deepest| deepest / MOST_COLUMNS) {
        let mut heights = [0; MOST_COLUMNS];
        for (node, depth) in nodes.iter_mut().zip(&depths).filter(|(_, depth)| *depth / MOST_COLUMNS == band)
        {
            // Every other band runs backwards, so that a chain turns at the edge.
            let step = depth % MOST_COLUMNS;
            let column = if band % 2 == 0 { step } else { MOST_COLUMNS - 1 - step };
            node.cell = [column, first_row + heights[column]];
            heights[column] += 1;
        }
        first_row += heights.into_iter().max().unwrap_or(0);
    }
    nodes
}

fn targets(nodes: &[Node], from: usize) -> impl Iterator<Item = usize> {
    nodes[from].transitions.iter().filter_map(|way| nodes.iter().position(|node| node.name == &*way.to))
}

/// Returns the state to tell of: the one under the pointer, or else the current one.
fn graph(ui: &mut Ui, nodes: &[Node], current: Option<usize>) -> Option<usize> {
    let corner = |node: &Node| vec2(node.cell[0] as f32, node.cell[1] as f32) * SPACING;
    let size = nodes.iter().map(corner).fold(Vec2::ZERO, Vec2::max) + NODE + Vec2::splat(2.0 * MARGIN);
    let (area, painter) = ui.allocate_painter(size, Sense::hover());
    let origin = area.rect.min + Vec2::splat(MARGIN);
    let rects: Vec<Rect> =
        nodes.iter().map(|node| Rect::from_min_size(origin + corner(node), NODE)).collect();
    let told = rects.iter().position(|rect| ui.rect_contains_pointer(*rect)).or(current);
    painter.rect_filled(area.rect, 3.0, WELL);
    for from in 0..nodes.len() {
        let stroke = if told == Some(from) {
            Stroke::new(1.8, ACCENT)
        } else {
            Stroke::new(1.0, Color32::from_gray(110))
        };
        for to in targets(nodes, from) {
            arrow(&painter, rects[from], rects[to], stroke);
        }
    }
    for (index, (node, &rect)) in nodes.iter().zip(&rects).enumerate() {
        let is_current = current == Some(index);
        let fill = if is_current { ui.visuals().selection.bg_fill } else { Color32::from_rgb(47, 51, 60) };
        let edge = if is_current { ACCENT } else { Color32::from_gray(90) };
        painter.rect(rect, 5.0, fill, (1.0, edge), StrokeKind::Inside);
        let font = FontId::proportional(11.5);
        painter.with_clip_rect(rect).text(
            rect.center(),
            Align2::CENTER_CENTER,
            node.name,
            font,
            Color32::WHITE,
        );
        let label = format!("{} {}", if is_current { "Current state" } else { "State" }, node.name);
        style::name(&ui.interact(rect, ui.scope_id().with(index), Sense::hover()), &label);
    }
    told
}

/// It bends to its left, so that the way back is another line.
fn arrow(painter: &Painter, from: Rect, to: Rect, stroke: Stroke) {
    let way = to.center() - from.center();
    let points = if way == Vec2::ZERO {
        [
            from.center_top() - vec2(12.0, 0.0),
            from.center_top() - vec2(0.0, 24.0),
            from.center_top() + vec2(12.0, 0.0),
        ]
    } else {
        let bend = from.center() + way / 2.0 + way.normalized().rot90() * (way.length() * 0.16).max(10.0);
        [edge_towards(from, bend), bend, edge_towards(to, bend)]
    };
    painter.add(QuadraticBezierShape::from_points_stroke(points, false, Color32::TRANSPARENT, stroke));
    let [_, bend, tip] = points;
    let back = (bend - tip).normalized() * 8.0;
    let head = vec![tip, tip + back + back.rot90() * 0.45, tip + back - back.rot90() * 0.45];
    painter.add(Shape::convex_polygon(head, stroke.color, Stroke::NONE));
}

fn edge_towards(rect: Rect, point: Pos2) -> Pos2 {
    let way = point - rect.center();
    let share = (rect.size() / 2.0 / way.abs()).min_elem();
    rect.center() + way * share
}

fn conditions(way: &Transition) -> String {
    let named = |words: &str, name: &str| (!name.is_empty()).then(|| format!("{words} {name}"));
    let lost: Vec<&str> = way.lost_parts.iter().map(|part| &**part).collect();
    let conditions = [
        (way.after > 0.0).then(|| format!("after {} s", way.after)),
        way.health_below.map(|share| format!("health below {:.0}%", share * 100.0)),
        way.player_within.map(|reach| format!("a player within {reach}")),
        way.player_beyond.map(|reach| format!("no player within {reach}")),
        named("without", &lost.join(", ")),
        named("on the signal", &way.signal),
        way.path_ended.then(|| "at the path's end".to_owned()),
        way.clip_ended.then(|| "at the clip's end".to_owned()),
        named("on pressing", &way.pressed),
        named("holding", &way.held),
        named("not holding", &way.not_held),
        (!way.when.difficulty.is_empty() || !way.when.players.is_empty()).then(|| "in some runs".to_owned()),
    ];
    let conditions: Vec<String> = conditions.into_iter().flatten().collect();
    if conditions.is_empty() { "at once".to_owned() } else { conditions.join(", ") }
}
