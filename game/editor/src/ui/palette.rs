//! The prefabs, to be dragged into the field.

use std::collections::BTreeMap;

use egui::{
    Align2, Color32, FontId, Id, LayerId, Order, Rect, ScrollArea, Sense, TextureId, Ui, Vec2, pos2, vec2,
};
use pipeline::{AssetId, last_part};
use serde_json::json;
use voxcade_defs::Kind;

use super::desk::{Desk, DraggedPrefab};
use super::host::{Slot, draw_through};
use super::style::{self, ACCENT, WELL};
use crate::baked::Sort;
use crate::previews::Portrait;

const PICTURE: Vec2 = vec2(72.0, 54.0);
const TILE: Vec2 = vec2(72.0, 82.0);
/// Thumbnails that are drawn in one frame.
const MOST_DRAWN: u32 = 3;
pub const WHOLE_TEXTURE: Rect = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));

pub struct Palette {
    sort: Sort,
    /// Every prefab, as of the last bake.
    prefabs: Vec<(String, Sort)>,
    thumbnails: BTreeMap<String, Thumbnail>,
}

struct Thumbnail {
    /// `None` if there is nothing to see.
    texture: Option<TextureId>,
    art_revision: u64,
}

impl Default for Palette {
    fn default() -> Self {
        Self { sort: Sort::Enemy, prefabs: Vec::new(), thumbnails: BTreeMap::new() }
    }
}

impl Palette {
    pub fn follow_bake(&mut self, desk: &Desk) {
        let baked = desk.editor.baked();
        let mut names: Vec<_> = baked.content.names(Kind::Prefab).cloned().collect();
        names.sort();
        self.prefabs =
            names.into_iter().map(|name| (name.clone(), baked.sort_of(&json!({"prefab": name})))).collect();
    }

    pub fn forget_thumbnails(&mut self) {
        self.thumbnails.clear();
    }

    /// A search is through all sorts.
    pub fn show(&mut self, ui: &mut Ui, desk: &mut Desk, search: &str) {
        ui.add_enabled_ui(search.is_empty(), |ui| {
            ui.horizontal(|ui| {
                for (sort, label) in
                    [(Sort::Enemy, "Enemies"), (Sort::Pickup, "Pickups"), (Sort::Other, "Others")]
                {
                    ui.selectable_value(&mut self.sort, sort, label);
                }
            })
        });
        let is_listed = |(name, sort): &&(String, Sort)| {
            if search.is_empty() { *sort == self.sort } else { name.to_lowercase().contains(search) }
        };
        let listed: Vec<_> = self.prefabs.iter().filter(is_listed).cloned().collect();
        let gap = ui.spacing().item_spacing.x;
        let columns = (((ui.available_width() + gap) / (TILE.x + gap)) as usize).max(1);
        let rows: Vec<_> = listed.chunks(columns).collect();
        let mut drawn = 0;
        ScrollArea::vertical().auto_shrink(false).show_rows(ui, TILE.y, rows.len(), |ui, range| {
            for row in &rows[range] {
                ui.horizontal(|ui| {
                    for (name, sort) in *row {
                        self.renew_thumbnail(ui, desk, name, &mut drawn);
                        self.tile(ui, desk, name, *sort);
                    }
                });
            }
        });
    }

    fn renew_thumbnail(&mut self, ui: &Ui, desk: &mut Desk, name: &str, drawn: &mut u32) {
        let baked = desk.editor.baked();
        let art_revision = baked.art_revision;
        let Ok(level) = baked.content.find_level(None) else { return };
        if self.thumbnails.get(name).is_some_and(|thumbnail| thumbnail.art_revision == art_revision) {
            return;
        }
        ui.ctx().request_repaint();
        if *drawn == MOST_DRAWN || ui.input(|input| input.pointer.any_down()) {
            return;
        }
        *drawn += 1;
        // Twice the size, for smooth edges.
        let size = PICTURE * 2.0 * ui.ctx().pixels_per_point();
        let texture =
            Portrait::of(&baked.content, &level, name).map(|Portrait { world, mut view, camera }| {
                let slot = Slot::Thumbnail(name.to_owned());
                draw_through(desk.host, slot, &world, &mut view, Some(camera), [size.x as u32, size.y as u32])
                    .texture
            });
        self.thumbnails.insert(name.to_owned(), Thumbnail { texture, art_revision });
    }

    fn tile(&self, ui: &mut Ui, desk: &mut Desk, name: &str, sort: Sort) {
        let (_, rect) = ui.allocate_space(TILE);
        let tile = ui.interact(rect, Id::unique(("prefab", name)), Sense::click_and_drag());
        style::name(&tile, &format!("Prefab {name}"));
        let id = AssetId { kind: Kind::Prefab, name: name.to_owned() };
        let is_open = desk.choices.focus.as_ref() == Some(&id);
        let texture = self.thumbnails.get(name).and_then(|thumbnail| thumbnail.texture);
        let picture = Rect::from_min_size(rect.min, PICTURE);
        let painter = ui.painter_at(rect);
        painter.rect_filled(picture, 3.0, WELL);
        match texture {
            Some(texture) => _ = painter.image(texture, picture, WHOLE_TEXTURE, Color32::WHITE),
            None => _ = painter.circle_stroke(picture.center(), 6.0, (1.5, style::color_of(sort))),
        }
        if is_open || tile.hovered() {
            painter.rect_stroke(picture, 3.0, (1.5, ACCENT), egui::StrokeKind::Inside);
        }
        let color = ui.visuals().text_color();
        let caption = painter.layout(last_part(name).to_owned(), FontId::proportional(10.5), color, TILE.x);
        painter.galley(picture.left_bottom() + vec2(1.0, 2.0), caption, color);

        tile.dnd_set_drag_payload(DraggedPrefab(name.to_owned()));
        if tile.dragged()
            && let Some(pointer) = ui.ctx().pointer_latest_pos()
        {
            let painter = ui.ctx().layer_painter(LayerId::new(Order::Tooltip, tile.id));
            if let Some(texture) = texture {
                let place = Rect::from_min_size(pointer + vec2(12.0, 12.0), PICTURE * 0.7);
                painter.image(texture, place, WHOLE_TEXTURE, Color32::from_white_alpha(200));
            }
            painter.text(
                pointer + vec2(12.0, 10.0),
                Align2::LEFT_BOTTOM,
                name,
                FontId::default(),
                Color32::WHITE,
            );
        }
        if tile.double_clicked() {
            desk.paint_prefab(name);
        } else if tile.clicked() {
            desk.open(id);
        }
        tile.on_hover_text(format!(
            "{name}\nDrag it into the field. A double click opens its model in the painter."
        ));
    }
}
