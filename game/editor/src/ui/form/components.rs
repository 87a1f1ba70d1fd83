//! The components of a prefab, a child or an event, with those that it inherits.

use egui::collapsing_header::CollapsingState;
use egui::{Label, RichText, Ui};
use serde_json::{Value, json};
use voxcade_defs::{ComponentKind, Step};

use super::{Form, Rows, remove_button};
use crate::baked::kind_of;
use crate::ui::style;

impl Form<'_> {
    /// An inherited component gets an entry in `own` with the first field that is set.
    pub(super) fn components(&mut self, ui: &mut Ui, own: &mut Vec<Value>, inherited: &[Value]) -> bool {
        style::heading(ui, "Components");
        self.show_mistakes(ui);
        let mut kinds: Vec<ComponentKind> = Vec::new();
        for kind in inherited.iter().chain(&*own).filter_map(kind_of) {
            if !kinds.contains(&kind) {
                kinds.push(kind);
            }
        }
        let mut changed = false;
        for &kind in &kinds {
            let inherited = inherited.iter().find(|component| kind_of(component) == Some(kind));
            changed |= ui.push_id(kind.name(), |ui| self.component(ui, kind, own, inherited)).inner;
        }
        ui.menu_button(RichText::new("+ component").weak(), |ui| {
            egui::ScrollArea::vertical().max_height(400.0).show(ui, |ui| {
                for kind in ComponentKind::ALL.iter().filter(|kind| !kinds.contains(kind)) {
                    if ui.button(kind.name()).on_hover_text(kind.record_info().doc).clicked() {
                        own.push(json!({"type": kind.name()}));
                        changed = true;
                    }
                }
            });
        });
        changed
    }

    fn component(
        &mut self,
        ui: &mut Ui,
        kind: ComponentKind,
        own: &mut Vec<Value>,
        inherited: Option<&Value>,
    ) -> bool {
        let place = own.iter().rposition(|component| kind_of(component) == Some(kind));
        let mut component = place.map_or_else(|| json!({"type": kind.name()}), |place| own[place].clone());
        let mut is_removed = false;
        let mut is_edited = false;
        self.path.push(Step::Index(place.unwrap_or(usize::MAX)));
        let state =
            CollapsingState::load_with_default_open(ui.ctx(), ui.scope_id().with("open"), place.is_some());
        let mut is_clicked = false;
        let mut header = state.show_header(ui, |ui| {
            let label = Label::new(self.title(kind.name(), place.is_some())).sense(egui::Sense::click());
            is_clicked = ui.add(label).on_hover_text(kind.record_info().doc).clicked();
            is_removed = place.is_some() && remove_button(ui, &format!("Remove {}", kind.name()));
        });
        if is_clicked {
            header.toggle();
        }
        header.body(|ui| {
            let inherited = inherited.unwrap_or(&Value::Null);
            is_edited = self.record(ui, kind.record_info(), &mut component, inherited, Rows::default());
        });
        self.path.pop();
        let is_idle = inherited.is_some() && component.as_object().is_some_and(|fields| fields.len() == 1);
        match place {
            Some(place) if is_removed || is_edited && is_idle => _ = own.remove(place),
            Some(place) if is_edited => own[place] = component,
            None if is_edited => own.push(component),
            _ => return false,
        }
        true
    }
}
