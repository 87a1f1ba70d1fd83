//! What the editor's panels get from the game: pictures, the painter, replays and a way into play.

use std::collections::BTreeMap;
use std::path::Path;
use std::process::{Child, Command, Stdio};

use egui::TextureId;
use voxcade_editor::ui::{Host, Picture, PictureOrder, Slot};
use voxcade_render::Gpu;
use voxcade_sim::{Content, Replay, World};

use crate::platform::files;
use crate::stage::{Hud, SceneOptions, Stage, Tier, draw_hud, draw_world};
use crate::store::replays;
use crate::store::saves::read_header;

/// The one that egui shows as it is.
const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

pub struct Studio {
    gpu: Gpu,
    stage: Stage,
    textures: BTreeMap<Slot, (wgpu::Texture, TextureId)>,
    painters: Vec<Child>,
    /// What the user has asked to play on from.
    pub world_to_play: Option<World>,
}

impl Studio {
    pub fn new(gpu: &Gpu) -> Self {
        let tier =
            if gpu.is_software() { Tier { max_pixels: 1280 * 720, ..Tier::LOW } } else { Tier::MEDIUM };
        Self {
            gpu: gpu.clone(),
            stage: Stage::new(gpu, FORMAT, tier),
            textures: BTreeMap::new(),
            painters: Vec::new(),
            world_to_play: None,
        }
    }
}

/// The studio in one frame.
pub struct StudioHost<'a> {
    pub studio: &'a mut Studio,
    pub renderer: &'a mut egui_wgpu::Renderer,
}

impl StudioHost<'_> {
    /// The slot's last one if it has this size, or else a new one.
    fn texture(&mut self, slot: Slot, size: [u32; 2]) -> (wgpu::Texture, TextureId) {
        let Studio { gpu, stage, textures, .. } = &mut *self.studio;
        match textures.get(&slot) {
            Some((texture, id)) if [texture.width(), texture.height()] == size => {
                return (texture.clone(), *id);
            }
            Some((_, id)) => self.renderer.free_texture(id),
            None => {}
        }
        let texture = stage.renderer.picture(size);
        let view = texture.create_view(&Default::default());
        let id = self.renderer.register_native_texture(&gpu.device, &view, wgpu::FilterMode::Linear);
        textures.insert(slot, (texture.clone(), id));
        (texture, id)
    }
}

impl Host for StudioHost<'_> {
    fn draw(&mut self, slot: Slot, order: &PictureOrder) -> Picture {
        let &PictureOrder { world, view, size, is_as_played } = order;
        let size = size.map(|side| side.min(self.studio.stage.renderer.max_side()));
        let (texture, id) = self.texture(slot, size);
        let stage = &mut self.studio.stage;
        let options = SceneOptions { reduced_shake: !is_as_played, ..SceneOptions::default() };
        draw_world(stage, world, view, 1.0, &options, size);
        if is_as_played {
            let hud = Hud::plain(world.content(), &stage.text);
            draw_hud(stage, world, view, &hud);
        }
        stage.renderer.draw(&stage.frame, &texture.create_view(&Default::default()), size);
        Picture { texture: id, to_clip: stage.frame.camera.matrix() }
    }

    fn play(&mut self, world: World) {
        self.studio.world_to_play = Some(world);
    }

    /// The painter stays open when the editor closes, since it may have unsaved work.
    fn open_in_painter(&mut self, model: &Path) -> std::io::Result<()> {
        let painters = &mut self.studio.painters;
        painters.retain_mut(|painter| matches!(painter.try_wait(), Ok(None)));
        let mut command = Command::new(voxcade_files::program("voxpaint"));
        painters.push(command.arg("--").arg(model).stdin(Stdio::null()).spawn()?);
        Ok(())
    }

    fn replays<'a>(&mut self, content: &Content, level: &'a str) -> Box<dyn Iterator<Item = Replay> + 'a> {
        let is_of_level = move |path: &Path| read_header(path).is_some_and(|header| *header.level == *level);
        let mut paths = replays::list(content);
        paths.retain(|path| is_of_level(path));
        paths.sort_by_cached_key(|path| {
            std::cmp::Reverse(path.metadata().and_then(|file| file.modified()).ok())
        });
        Box::new(paths.into_iter().filter_map(|path| Replay::read(&files::read(&path).ok()?).ok()))
    }
}
