//! A `.vxpack` file as assets.

use std::collections::BTreeMap;
use std::sync::Arc;

use bevy_animation::AnimationClip;
use bevy_asset::io::Reader;
use bevy_asset::{Asset, AssetLoader, Handle, LoadContext};
use bevy_image::Image;
use bevy_mesh::Mesh;
use bevy_reflect::TypePath;
use bevy_world_serialization::WorldAsset;
use voxcade_pack::{Error, Kind, Pack};

use crate::sprite::SpriteAsset;
use crate::surface::Surfaces;
use crate::table::TableAsset;
use crate::{image, mesh, scene};

/// A whole pack. Its maps go by full names, such as `models/ship`.
#[derive(Asset, TypePath)]
#[non_exhaustive]
pub struct PackAsset {
    /// The pack itself, for what has no asset here: voxels, fonts, sounds and definitions.
    pub pack: Arc<Pack>,
    /// Its models.
    pub models: BTreeMap<String, ModelHandles>,
    /// Its sprites.
    pub sprites: BTreeMap<String, Handle<SpriteAsset>>,
    /// The pages of its atlas.
    pub pages: Vec<Handle<Image>>,
    /// Its tables.
    pub tables: BTreeMap<String, Handle<TableAsset>>,
}

/// The assets of one model. Both forms lie around its origin, with Y up, at the `scale` of its rule.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ModelHandles {
    /// For a `WorldAssetRoot`. Each part is an entity at its pivot, with its `Name`.
    pub scene: Handle<WorldAsset>,
    /// Its first frame in one piece, with vertex colours.
    pub mesh: Handle<Mesh>,
    /// Its clips, which animate `scene`.
    pub clips: BTreeMap<String, Handle<AnimationClip>>,
}

#[derive(TypePath)]
pub struct PackLoader;

impl AssetLoader for PackLoader {
    type Asset = PackAsset;
    type Settings = ();
    type Error = Error;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        (): &(),
        context: &mut LoadContext<'_>,
    ) -> Result<PackAsset, Error> {
        let mut bytes = Vec::new();
        reader.read_to_end(&mut bytes).await?;
        load_entries(Arc::new(Pack::from_vec(bytes)?), context)
    }

    fn extensions(&self) -> &[&str] {
        &["vxpack"]
    }
}

fn load_entries(pack: Arc<Pack>, context: &mut LoadContext) -> Result<PackAsset, Error> {
    let entries = pack.entries()?;
    let names_of = |kind| entries.iter().filter(move |entry| entry.kind == kind).map(|entry| &entry.name);
    let mut pages = Vec::new();
    for number in 0..names_of(Kind::Page).count() as u32 {
        let page = pack.page(number)?;
        pages.push(context.add_labeled_asset(format!("page:{number}"), image::image(page.size, page.pixels)));
    }
    let mut sprites = BTreeMap::new();
    for name in names_of(Kind::Sprite) {
        let sprite = load_sprite(&pack, name, &pages)?;
        sprites.insert(name.clone(), context.add_labeled_asset(format!("sprite:{name}"), sprite));
    }
    let mut surfaces = Surfaces::default();
    let mut models = BTreeMap::new();
    for name in names_of(Kind::Model) {
        models.insert(name.clone(), load_model(&pack, name, &mut surfaces, context)?);
    }
    let mut tables = BTreeMap::new();
    for name in names_of(Kind::Table) {
        let table = TableAsset { pack: Arc::clone(&pack), name: name.clone() };
        tables.insert(name.clone(), context.add_labeled_asset(format!("table:{name}"), table));
    }
    Ok(PackAsset { pack, models, sprites, pages, tables })
}

fn load_sprite(pack: &Pack, name: &str, all_pages: &[Handle<Image>]) -> Result<SpriteAsset, Error> {
    let sprite = pack.sprite(name)?;
    let mut pages = Vec::new();
    for frame in &sprite.frames {
        let page = all_pages.get(frame.page as usize);
        pages.push(page.ok_or_else(|| Error::Missing(Kind::Page, frame.page.to_string()))?.clone());
    }
    Ok(SpriteAsset { sprite, pages })
}

fn load_model(
    pack: &Pack,
    name: &str,
    surfaces: &mut Surfaces,
    context: &mut LoadContext,
) -> Result<ModelHandles, Error> {
    let model = pack.model(name)?;
    let scene = scene::build(pack, name, &model, surfaces, context)?;
    Ok(ModelHandles {
        scene: context.add_labeled_asset(format!("scene:{name}"), scene.world),
        mesh: context.add_labeled_asset(format!("mesh:{name}"), mesh::whole_model(pack, &model)?),
        clips: scene.clips,
    })
}
