//! A source folder, and an app whose assets are baked from it.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use bevy_animation::AnimationPlugin;
use bevy_app::{App, TaskPoolPlugin};
use bevy_asset::{Asset, AssetPlugin, AssetServer, Assets, Handle};
use bevy_camera::visibility::Visibility;
use bevy_ecs::prelude::*;
use bevy_math::Vec3;
use bevy_mesh::{Mesh, Mesh3d};
use bevy_time::{TimePlugin, TimeUpdateStrategy};
use bevy_transform::TransformPlugin;
use bevy_transform::components::GlobalTransform;
use bevy_voxcade::VoxcadePlugin;
use bevy_world_serialization::{WorldAssetRoot, WorldSerializationPlugin};
use tempfile::TempDir;

const PATIENCE: Duration = Duration::from_secs(60);
const SOURCES: [&str; 6] = [
    "voxbake.json",
    "tables.json",
    "data/items.csv",
    "models/robot.vox",
    "sprites/panel.png",
    "sprites/spark.png",
];

pub type Triangle = [Vec3; 3];

pub struct Game {
    pub app: App,
    folder: TempDir,
}

impl Game {
    pub fn new() -> Self {
        Self::with_rules("")
    }

    /// `rules` go before those of `tests/source`, each with a comma after it.
    pub fn with_rules(rules: &str) -> Self {
        let mut game = Self::without_scenes(rules);
        game.app.add_plugins((TransformPlugin, WorldSerializationPlugin, AnimationPlugin));
        game.app.finish();
        game
    }

    /// The app still has to be finished.
    pub fn without_scenes(rules: &str) -> Self {
        let mut game = Self { app: App::new(), folder: TempDir::new().unwrap() };
        for name in SOURCES {
            let copy = game.path("source").join(name);
            fs::create_dir_all(copy.parent().unwrap()).unwrap();
            fs::copy(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/source").join(name), copy).unwrap();
        }
        let crane = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/fixtures/rig/crane.vox");
        fs::copy(crane, game.path("source/models/crane.vox")).unwrap();
        game.edit("voxbake.json", r#""rules": ["#, &format!(r#""rules": [{rules}"#));
        let assets = AssetPlugin {
            file_path: game.path("assets").to_str().unwrap().to_owned(),
            watch_for_changes_override: Some(true),
            ..AssetPlugin::default()
        };
        game.app.add_plugins((TaskPoolPlugin::default(), TimePlugin, assets, VoxcadePlugin));
        game.app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::ZERO));
        game
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().canonicalize().unwrap().join(name)
    }

    /// Changes the text of a source, and bakes.
    pub fn edit(&self, name: &str, old: &str, new: &str) {
        let path = self.path("source").join(name);
        let text = fs::read_to_string(&path).unwrap();
        assert!(text.contains(old));
        fs::write(path, text.replace(old, new)).unwrap();
        let voxbake = env::var_os("VOXBAKE").expect("VOXBAKE names the program, as scripts/test-bevy has it");
        let arguments = ["build", "source", "-o", "assets/game.vxpack", "--no-cache", "--deny-warnings"];
        let ran = Command::new(voxbake).args(arguments).current_dir(&self.folder).output().unwrap();
        assert!(ran.status.success(), "{}", String::from_utf8_lossy(&ran.stderr));
    }

    /// Runs frames in which no time passes.
    #[track_caller]
    pub fn until(&mut self, mut is_done: impl FnMut(&mut Self) -> bool) {
        let start = Instant::now();
        while !is_done(self) {
            assert!(start.elapsed() < PATIENCE, "it never happened");
            self.app.update();
            thread::sleep(Duration::from_millis(2));
        }
    }

    /// Lets time pass in frames of 10 ms.
    pub fn play(&mut self, milliseconds: u64) {
        self.app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(10)));
        for _ in 0..milliseconds / 10 {
            self.app.update();
        }
        self.app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::ZERO));
    }

    pub fn server(&self) -> &AssetServer {
        self.app.world().resource()
    }

    /// `label` is empty, or starts with `#`.
    #[track_caller]
    pub fn load<A: Asset>(&mut self, label: &str) -> Handle<A> {
        let handle = self.server().load(format!("game.vxpack{label}"));
        self.until(|game| {
            let state = game.server().load_state(&handle);
            assert!(!state.is_failed(), "{state:?}");
            game.server().is_loaded_with_dependencies(&handle)
        });
        handle
    }

    pub fn asset<A: Asset>(&self, handle: &Handle<A>) -> &A {
        self.app.world().resource::<Assets<A>>().get(handle).unwrap()
    }

    pub fn spawn(&mut self, bundle: impl Bundle) -> Entity {
        let entity = self.app.world_mut().spawn(bundle).id();
        self.app.update();
        entity
    }

    pub fn spawn_robot(&mut self, bundle: impl Bundle) -> Entity {
        let scene = self.load("#scene:models/robot");
        let root = self.spawn((WorldAssetRoot(scene), bundle));
        self.until(|game| game.named("body").is_some());
        self.app.update();
        root
    }

    pub fn insert(&mut self, entity: Entity, bundle: impl Bundle) {
        self.app.world_mut().entity_mut(entity).insert(bundle);
        self.app.update();
    }

    pub fn component<C: Component>(&self, entity: Entity) -> &C {
        self.app.world().get(entity).unwrap()
    }

    pub fn named(&mut self, wanted: &str) -> Option<Entity> {
        let mut names = self.app.world_mut().query::<(Entity, &Name)>();
        Some(names.iter(self.app.world()).find(|(_, name)| name.as_str() == wanted)?.0)
    }

    pub fn position(&mut self, name: &str) -> Vec3 {
        let entity = self.named(name).unwrap();
        self.component::<GlobalTransform>(entity).translation()
    }

    /// What a renderer would draw, in the world's space.
    pub fn drawn(&mut self) -> Vec<Triangle> {
        let mut meshes = self.app.world_mut().query::<(&Mesh3d, &GlobalTransform, &ChildOf)>();
        let mut drawn = Vec::new();
        for (mesh, transform, child_of) in meshes.iter(self.app.world()) {
            if self.component::<Visibility>(child_of.parent()) != Visibility::Hidden {
                let place = |triangle: Triangle| triangle.map(|corner| transform.transform_point(corner));
                drawn.extend(triangles(self.asset(&mesh.0)).into_iter().map(place));
            }
        }
        drawn
    }
}

pub fn triangles(mesh: &Mesh) -> Vec<Triangle> {
    mesh.triangles().unwrap().map(|triangle| triangle.vertices).collect()
}

/// What closed surfaces hold. One that is wound inside out counts as negative.
pub fn volume(triangles: &[Triangle]) -> f32 {
    let volume: f32 = triangles.iter().map(|[a, b, c]| a.dot(b.cross(*c)) / 6.0).sum();
    (volume * 1000.0).round() / 1000.0
}
