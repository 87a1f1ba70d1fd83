//! The models of a folder as thumbnails, to place, to stamp with or to open.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

use eframe::egui::{self, Align2, FontId, Rect, TextureHandle, Ui, Vec2, vec2};
use pipeline::formats::{Content, Format};

use super::icons;
use super::style::{SMALL_BUTTON, WARNING, choices, name_of, named};
use super::thumbnail::thumbnail;
use crate::job::Job;
use crate::{Progress, files};

const PICTURE_SIDE: f32 = 64.0;
const TILE: Vec2 = vec2(84.0, 86.0);
/// A listing older than this is made again when the window is next drawn.
const STALE: Duration = Duration::from_secs(2);
/// Past this many thumbnails, those of other folders are forgotten.
const MAX_KEPT: usize = 2000;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum ModelUse {
    #[default]
    Place,
    Stamp,
    Open,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Entry {
    /// Folders come first.
    is_model: bool,
    name: String,
    path: PathBuf,
    modified: Option<SystemTime>,
}

/// A picture, or why there is none.
type Thumbnail = Result<TextureHandle, String>;

#[derive(Default)]
pub struct Browser {
    pub is_open: bool,
    pub folder: Option<PathBuf>,
    typed: String,
    model_use: ModelUse,
    listing: Option<(Instant, Result<Vec<Entry>, String>)>,
    thumbnails: BTreeMap<Entry, Thumbnail>,
    drawing: Option<(Entry, Job<Thumbnail>)>,
}

fn list(folder: &Path) -> Result<Vec<Entry>, String> {
    let mut entries = Vec::new();
    for found in
        std::fs::read_dir(folder).map_err(|cause| format!("{}: {cause}", folder.display()))?.flatten()
    {
        let path = found.path();
        let name = name_of(&path);
        let is_voxels =
            Format::of_source(&files::extension(&path)).is_some_and(|format| format.holds(Content::Model));
        if !name.starts_with('.') && (path.is_dir() || is_voxels && path.is_file()) {
            let modified = files::modified(&path);
            entries.push(Entry { is_model: !path.is_dir(), name, path, modified });
        }
    }
    entries.sort_by_cached_key(|entry| (entry.is_model, entry.name.to_lowercase()));
    Ok(entries)
}

fn draw(path: &Path, context: &egui::Context) -> Thumbnail {
    let loaded = files::open(path).map_err(|problem| problem.to_string())?;
    let picture = thumbnail(&loaded.document.to_scene(), PICTURE_SIDE, context);
    picture.ok_or("It has no voxels, or too many for a picture.".to_owned())
}

impl Browser {
    pub fn go_to(&mut self, folder: PathBuf) {
        if self.thumbnails.len() > MAX_KEPT {
            self.thumbnails.clear();
        }
        self.typed = folder.to_string_lossy().into_owned();
        self.folder = Some(folder);
        self.listing = None;
    }

    /// Returns the model that was clicked, and what for.
    pub fn show(&mut self, ui: &mut Ui, patience: Duration) -> Option<(ModelUse, PathBuf)> {
        let folder = self.folder.clone().filter(|_| self.is_open)?;
        if let Some(result) = self.drawing.as_ref().and_then(|(_, job)| job.poll(patience))
            && let Some((entry, _)) = self.drawing.take()
        {
            self.thumbnails.insert(entry, result.unwrap_or_else(|crashed| Err(crashed.to_string())));
        }
        let (listed, listing) = match self.listing.take() {
            Some((listed, listing)) if listed.elapsed() < STALE => (listed, listing),
            _ => (Instant::now(), list(&folder)),
        };
        let mut clicked = None;
        let mut wanted_folder = None;
        egui::Panel::bottom("browser").default_size(132.0).min_size(128.0).resizable(true).show(ui, |ui| {
            ui.add_space(3.0);
            wanted_folder = ui.horizontal(|ui| self.header(ui, &folder)).inner;
            match &listing {
                Ok(entries) if entries.is_empty() => drop(ui.weak("There are no models in this folder.")),
                Ok(entries) => clicked = self.tiles(ui, entries),
                Err(problem) => drop(ui.colored_label(WARNING, voxcade_files::printable(problem))),
            }
            ui.take_available_space();
        });
        self.listing = Some((listed, listing));
        if self.drawing.is_some() {
            ui.ctx().request_repaint_after(Duration::from_millis(30));
        }
        if let Some(folder) =
            wanted_folder.or(clicked.take_if(|entry| !entry.is_model).map(|entry| entry.path))
        {
            self.go_to(folder);
        }
        clicked.map(|entry| (self.model_use, entry.path))
    }

    /// Returns another folder to show.
    fn header(&mut self, ui: &mut Ui, folder: &Path) -> Option<PathBuf> {
        let up = icons::button(ui, icons::UP, "", "Folder above", false, SMALL_BUTTON.into());
        let field = egui::TextEdit::singleline(&mut self.typed).desired_width(ui.available_width() - 200.0);
        let field = named(ui.add(field), "Folder");
        choices(
            ui,
            &mut self.model_use,
            [(ModelUse::Place, "Place"), (ModelUse::Stamp, "Stamp with"), (ModelUse::Open, "Open it")],
        );
        if field.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter)) {
            return std::path::absolute(self.typed.trim()).ok();
        }
        folder.parent().filter(|_| up.on_hover_text("Folder above").clicked()).map(Path::to_owned)
    }

    fn tiles(&mut self, ui: &mut Ui, entries: &[Entry]) -> Option<Entry> {
        let columns = ((ui.available_width() / (TILE.x + ui.spacing().item_spacing.x)) as usize).max(1);
        let rows: Vec<_> = entries.chunks(columns).collect();
        let mut clicked = None;
        let area = egui::ScrollArea::vertical().id_salt(&self.folder).auto_shrink(false);
        area.show_rows(ui, TILE.y, rows.len(), |ui, shown| {
            for row in &rows[shown] {
                ui.horizontal(|ui| {
                    for entry in *row {
                        if self.tile(ui, entry) {
                            clicked = Some(entry.clone());
                        }
                    }
                });
            }
        });
        clicked
    }

    /// Says whether it was clicked. Only tiles that are in view ask for their pictures.
    fn tile(&mut self, ui: &mut Ui, entry: &Entry) -> bool {
        let response = ui.add_sized(TILE, egui::Button::new(""));
        response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Button, true, &entry.name));
        let place =
            Rect::from_center_size(response.rect.center() - vec2(0.0, 8.0), Vec2::splat(PICTURE_SIDE));
        let color = ui.visuals().text_color();
        let mut hint = entry.name.clone();
        match self.thumbnails.get(entry) {
            _ if !entry.is_model => icons::paint(ui.painter(), icons::FOLDER, place.shrink(14.0), color),
            Some(Ok(picture)) => egui::Image::new(picture).paint_at(ui, place),
            Some(Err(problem)) => {
                icons::paint(ui.painter(), icons::CROSS, place.shrink(20.0), WARNING);
                hint = voxcade_files::printable(problem);
            }
            None if self.drawing.is_none() => {
                let path = entry.path.clone();
                let context = ui.ctx().clone();
                self.drawing =
                    Some((entry.clone(), Job::spawn(Progress::default(), move |_| draw(&path, &context))));
            }
            None => {}
        }
        let mut name =
            egui::text::LayoutJob::simple_singleline(entry.name.clone(), FontId::proportional(11.0), color);
        name.wrap = egui::text::TextWrapping::truncate_at_width(TILE.x - 6.0);
        let name = ui.painter().layout_job(name);
        let corner = Align2::CENTER_BOTTOM
            .anchor_size(response.rect.center_bottom() - vec2(0.0, 3.0), name.size())
            .min;
        ui.painter().galley(corner, name, color);
        response.on_hover_text(hint).clicked()
    }
}
