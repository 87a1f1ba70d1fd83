//! Baking a document into a mod of the game. Its prefab extends one of the game's flight pack.

use std::path::PathBuf;

use serde_json::json;
use tempfile::TempDir;
use voxcade_files::write_unsynced;
use voxcade_voxel::vox;

use super::error::FlightError;
use super::game;
use super::points::with_points;
use crate::document::Document;

/// The prefab that the levels of the flight pack create.
const PAINTED: &str = "painted";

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
    /// The flight pack has the prefab `flight-WORD` and the level `fly-WORD`.
    pub fn word(self) -> &'static str {
        match self {
            Self::Ship => "ship",
            Self::Enemy => "enemy",
            Self::Boss => "boss",
        }
    }

    /// In world units. A model is scaled to the span of its role, unless its voxels would be too coarse.
    fn voxel_size(self, cells_across: i32) -> f32 {
        let span = if self == Self::Boss { 11.0 } else { 2.8 };
        let largest = if self == Self::Boss { 0.8 } else { 0.2 };
        (span / cells_across as f32).clamp(0.001, largest)
    }
}

/// A temporary folder with the game's packs in it.
pub struct ModBaker {
    folder: TempDir,
}

impl ModBaker {
    pub fn new() -> Result<Self, FlightError> {
        let baker = Self { folder: tempfile::Builder::new().prefix("voxpaint-").tempdir()? };
        game::extract(&[], &baker.path("game.vxpack"))?;
        game::extract(&["--flight"], &baker.path("flight.vxpack"))?;
        Ok(baker)
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// A pack with the model and its prefab as `name`. It plays `clip`, or else its first. A ship may have a
    /// `title`.
    pub fn bake(
        &self,
        document: Document,
        clip: Option<String>,
        role: Role,
        name: &str,
        title: Option<&str>,
    ) -> Result<Vec<u8>, FlightError> {
        let bounds = document.bounds(&[], 0).ok_or(FlightError::NoVoxels)?;
        let [width, length, _] = bounds.size();
        let scene = with_points(document, bounds).to_scene();
        let rig_clips = scene.rig_clips().into_iter().map(|clip| clip.name);
        let clips: Vec<_> = scene.clips().into_iter().map(|clip| clip.name).chain(rig_clips).collect();
        let clip = clip.filter(|clip| clips.contains(clip)).or_else(|| clips.first().cloned());
        let mut components = vec![
            json!({"type": "MeshRenderer", "mesh": name, "voxelSize": role.voxel_size(width.max(length))}),
            json!({"type": "Animation", "clip": clip.unwrap_or_default()}),
        ];
        if let Some(title) = title {
            components.push(json!({"type": "Ship", "title": title}));
        }
        let prefab = json!({"extends": format!("flight-{}", role.word()), "components": components});
        let dir = self.path("sources");
        write_unsynced(&dir.join(format!("{name}.vox")), &vox::write(&scene))?;
        write_unsynced(&dir.join("prefab.json"), json!({"prefabs": {name: prefab}}).to_string().as_bytes())?;

        let base = vec![self.path("game.vxpack"), self.path("flight.vxpack")];
        let outcome = pipeline::bake(&pipeline::Options { dir, base, ..Default::default() }, &|_, _| {});
        if let Some(error) = outcome.diagnostics.into_iter().find(|found| found.is_error()) {
            return Err(FlightError::Bake(error.message));
        }
        let pack = outcome.packs.first().ok_or_else(|| FlightError::Bake("there is no pack".to_owned()))?;
        Ok(pack.file.to_vec()?)
    }

    /// Bakes a test flight, and returns the mods to play it with.
    pub fn bake_flight(
        &self,
        document: Document,
        clip: Option<String>,
        role: Role,
    ) -> Result<[PathBuf; 2], FlightError> {
        let painted = self.path("painted.vxpack");
        write_unsynced(&painted, &self.bake(document, clip, role, PAINTED, None)?)?;
        Ok([self.path("flight.vxpack"), painted])
    }
}
