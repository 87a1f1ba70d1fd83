//! Baking a document into a mod of the game, from the templates in `assets-src/flight/`.

use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;
use voxcade_defs::Digest;
use voxcade_pack::{Kind, Pack};
use voxcade_voxel::{Bounds, vox};

use crate::{Document, Editor, files};

/// What the templates call the model and its prefab.
const PAINTED: &str = "painted";
/// What the name of a painted ship starts with.
const SHIP_PREFIX: &str = "hangar/";
const RANGE: &str = include_str!("../../../assets-src/flight/range.json");

/// What a model is in the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// The player's ship.
    Ship,
    /// A row of enemies.
    Enemy,
    /// One large enemy.
    Boss,
}

impl Role {
    /// What its template and its level are named after.
    pub fn word(self) -> &'static str {
        ["ship", "enemy", "boss"][self as usize]
    }

    /// Its template, the world units that the model is scaled to span, and the largest that a voxel gets.
    fn template(self) -> (&'static str, f32, f32) {
        match self {
            Self::Ship => (include_str!("../../../assets-src/flight/ship.json"), 2.8, 0.2),
            Self::Enemy => (include_str!("../../../assets-src/flight/enemy.json"), 2.8, 0.2),
            Self::Boss => (include_str!("../../../assets-src/flight/boss.json"), 11.0, 0.8),
        }
    }
}

/// Runs the game: the one beside this program, or else the one on the path.
pub fn game<T>(run: impl FnOnce(&mut Command) -> std::io::Result<T>) -> Result<T, String> {
    let program = voxcade_files::program("voxcade");
    run(&mut Command::new(&program)).map_err(|cause| {
        format!("{}: cannot run the game: {cause}. Install it beside voxpaint.", program.display())
    })
}

fn write(path: &Path, bytes: &[u8]) -> Result<(), String> {
    voxcade_files::write_unsynced(path, bytes).map_err(|error| error.to_string())
}

/// The document with the points that the templates need. One that is missing is put where the artist has
/// a point of a like name, or else at the nose or the tail.
fn with_points(document: Document, Bounds { min, max }: Bounds) -> Document {
    let points = |prefix: &str| {
        let is_like = |path: &&Vec<usize>| {
            document
                .node(path)
                .is_some_and(|node| node.is_attachment() && node.name().to_lowercase().starts_with(prefix))
        };
        let mut points: Vec<_> =
            document.paths().iter().filter(is_like).map(|path| document.pivot(path, 0)).collect();
        points.sort_by(|a, b| a[0].total_cmp(&b[0]));
        points
    };
    let ([x, _, z], side) =
        ([0, 1, 2].map(|axis| (min[axis] + max[axis] + 1) as f32 / 2.0), (max[0] - min[0]) as f32 / 6.0);
    let (muzzles, engines) = (points("muzzle"), points("engine"));
    let wanted = [
        ("muzzle", muzzles.get(muzzles.len() / 2).copied().unwrap_or([x, max[1] as f32 + 1.0, z])),
        ("engine-left", engines.first().copied().unwrap_or([x - side, min[1] as f32, z])),
        ("engine-right", engines.last().copied().unwrap_or([x + side, min[1] as f32, z])),
    ];
    let mut editor = Editor::new(document);
    for (name, point) in wanted {
        // A part with voxels may have the name, and cannot serve.
        editor.document.each_node(|node| {
            if node.name() == name && !node.is_attachment() {
                node.set_name(&format!("{name} part"));
            }
        });
        if editor.document.scene.root.descendants().all(|node| node.name() != name) {
            editor.part.clear();
            // If the point cannot be made, the bake says that it is missing.
            editor.add_attachment(name, point).ok();
        }
    }
    editor.document
}

/// A temporary folder with the game's pack in it, in which mods are baked.
pub struct Workshop(TempDir);

impl Workshop {
    pub fn new() -> Result<Self, String> {
        let folder =
            tempfile::Builder::new().prefix("voxpaint-").tempdir().map_err(|error| error.to_string())?;
        let output =
            game(|command| command.args(["extract", "-o"]).arg(folder.path().join("base.vxpack")).output())?;
        if output.status.success() {
            Ok(Self(folder))
        } else {
            Err(String::from_utf8_lossy(&output.stderr).into_owned())
        }
    }

    /// Bakes the model and its prefab as `name`, with a ship's `title` and whatever else is among the sources.
    fn bake(
        &self,
        document: Document,
        role: Role,
        name: &str,
        title: Option<&str>,
    ) -> Result<Vec<u8>, String> {
        let bounds =
            document.bounds(&[], 0).ok_or("There is nothing to fly yet: the first frame has no voxels.")?;
        let (dir, (template, span, largest)) = (self.0.path().join("sources"), role.template());
        let (scene, [width, length, _]) = (with_points(document, bounds).to_scene(), bounds.size());
        write(&dir.join(format!("{name}.vox")), &vox::write(&scene))?;
        write(
            &dir.join("role.json"),
            template.replace(&format!("\"{PAINTED}\""), &format!("\"{name}\"")).as_bytes(),
        )?;
        let size = (span / width.max(length) as f32).clamp(0.001, largest);
        let fields: [(_, _, Option<Value>); 3] = [
            ("MeshRenderer", "voxelSize", Some(size.into())),
            ("Animation", "clip", Some(scene.clips().first().map_or("", |clip| &clip.name).into())),
            ("Ship", "title", title.map(Value::from)),
        ];
        for (component, field, value) in fields {
            let set = value.map(|value| pipeline::set_field(&dir, name, component, field, &value));
            set.transpose().map_err(|error| error.message)?;
        }
        let options =
            pipeline::Options { dir, base: vec![self.0.path().join("base.vxpack")], ..Default::default() };
        let mut outcome = pipeline::bake(&options, &|_, _| {});
        match (outcome.diagnostics.into_iter().find(|found| found.is_error()), outcome.packs.pop()) {
            (None, Some(pack)) => pack.file.to_vec().map_err(|error| error.to_string()),
            (error, _) => Err(format!(
                "The model cannot be baked: {}",
                error.map(|error| error.message).unwrap_or_default()
            )),
        }
    }

    /// Bakes a test flight, and returns its pack.
    pub fn bake_flight(&self, document: Document, role: Role) -> Result<PathBuf, String> {
        let pack = self.0.path().join("flight.vxpack");
        write(&self.0.path().join("sources/range.json"), RANGE.as_bytes())?;
        write(&pack, &self.bake(document, role, PAINTED, None)?).map(|()| pack)
    }
}

/// A name for a ship's prefab. Ships of different artists may share a title, but not a name.
fn new_ship_name(document: &Document, title: &str) -> String {
    let mut digest = Digest::default();
    for byte in vox::write(&document.to_scene()).into_iter().chain(title.bytes()) {
        digest.add(byte.into());
    }
    format!("{SHIP_PREFIX}{:016x}", digest.finish())
}

/// The name of the painted ship in a pack.
fn ship_name_in(path: &Path) -> Option<String> {
    let entries = Pack::from_vec(voxcade_files::read(path).ok()?).ok()?.entries().ok()?;
    let ship =
        entries.into_iter().find(|entry| entry.kind == Kind::Prefab && entry.name.starts_with(SHIP_PREFIX));
    Some(ship?.name)
}

fn write_named_ship(document: &Document, path: &Path, name: Option<String>) -> Result<(), String> {
    let title = path.file_stem().unwrap_or_default().to_string_lossy();
    let name = name.unwrap_or_else(|| new_ship_name(document, &title));
    let pack = Workshop::new()?.bake(document.clone(), Role::Ship, &name, Some(&title))?;
    files::write(path, &pack).map_err(|error| error.to_string())
}

/// Writes a pack that adds the model to the game's ships, under the name of the file.
pub fn write_ship(document: &Document, path: &Path) -> Result<(), String> {
    write_named_ship(document, path, None)
}

/// Where in a data folder's hangar the model of a file goes. One with no file gets a free place.
pub fn hangar_path(file: Option<&Path>, data_dir: &Path) -> PathBuf {
    let pack = |name: &str| data_dir.join("hangar").join(format!("{name}.vxpack"));
    match file.and_then(Path::file_stem) {
        Some(name) => pack(&name.to_string_lossy()),
        None => (1..)
            .map(|number| pack(&format!("Ship {number}")))
            .find(|path| !path.exists())
            .unwrap_or_default(),
    }
}

/// Like [`write_ship`]. A ship that is replaced keeps its prefab's name, by which the game's settings know
/// the chosen one.
pub fn keep_in_hangar(document: &Document, path: &Path) -> Result<(), String> {
    write_named_ship(document, path, ship_name_in(path))
}
