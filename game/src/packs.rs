//! Finding packs: the embedded one, those that are named, the hangar's, and those that a save or a
//! replay relies on.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use voxcade_defs::Name;
use voxcade_pack::Pack;
use voxcade_sim::{Content, Header};

use crate::Failure;
use crate::notices::{note, notice_about, or_notice};
use crate::store::{copies, files};

/// A pack, and what to call it in messages.
pub type Named = (Arc<Pack>, PathBuf);

/// The packs that the player asks for.
#[derive(Clone, Default)]
pub struct Packs {
    /// Played instead of the embedded one.
    pub base: Vec<PathBuf>,
    /// Laid over the others.
    pub mods: Vec<PathBuf>,
}

#[cfg(not(target_family = "wasm"))]
pub fn embedded_bytes() -> &'static [u8] {
    #[repr(C, align(16))]
    struct Aligned<T: ?Sized>(T);

    static EMBEDDED: &Aligned<[u8]> = &Aligned(*include_bytes!(concat!(env!("OUT_DIR"), "/embedded.vxpack")));
    &EMBEDDED.0
}

fn embedded() -> Result<Named, Failure> {
    #[cfg(not(target_family = "wasm"))]
    let pack = Arc::new(Pack::from_static(embedded_bytes())?);
    #[cfg(target_family = "wasm")]
    let pack = crate::web::pack()?;
    Ok((pack, "the embedded pack".into()))
}

/// The game that is built in. It lends its font and skin to packs that have none.
pub fn built_in() -> Option<Arc<Content>> {
    static CONTENT: OnceLock<Option<Arc<Content>>> = OnceLock::new();
    CONTENT.get_or_init(|| link(vec![embedded().ok()?], &Content::default()).ok()).clone()
}

/// Reads all of a pack, so that baking it again cannot disturb a running game.
pub fn open(path: &Path) -> Result<Named, Failure> {
    let pack = Pack::from_vec(files::read(path)?).map_err(|error| Failure::in_file(path, error))?;
    Ok((Arc::new(pack), path.to_owned()))
}

fn link(named: Vec<Named>, earlier: &Content) -> Result<Arc<Content>, Failure> {
    let (packs, paths): (Vec<_>, Vec<_>) = named.into_iter().unzip();
    Content::load_after(packs, earlier)
        .map(Arc::new)
        .map_err(|error| Failure::in_file(&paths[error.pack], &error))
}

pub fn hangar() -> PathBuf {
    files::data_dir().join("hangar")
}

/// `content` with the ships of one more pack, which may replace nothing.
pub fn with_ships(content: &Content, (pack, path): Named) -> Result<Arc<Content>, Failure> {
    let entries = pack.entries().map_err(|error| Failure::in_file(&path, error))?;
    let is_taken = |entry: &&voxcade_pack::Entry| {
        entry.kind.is_asset() && content.holder(entry.kind, &entry.name).is_some()
    };
    if let Some(entry) = entries.iter().find(is_taken) {
        let cause =
            format!("it would replace the {} `{}`, so it is a mod and not a ship", entry.kind, entry.name);
        return Err(Failure::in_file(&path, cause));
    }
    let packs = content.packs().iter().chain([&pack]);
    let joined = link(packs.map(|pack| (pack.clone(), path.clone())).collect(), content)?;
    if joined.ships().len() > content.ships().len() {
        Ok(joined)
    } else {
        Err(Failure::in_file(&path, "it holds no ship"))
    }
}

impl Packs {
    fn open_all(&self) -> Result<Vec<Named>, Failure> {
        let named = self.base.iter().chain(&self.mods).map(|path| open(path));
        self.base.is_empty().then(embedded).into_iter().chain(named).collect()
    }

    #[cfg(not(target_family = "wasm"))]
    pub fn load(&self) -> Result<Arc<Content>, Failure> {
        self.load_after(&Content::default())
    }

    fn load_after(&self, earlier: &Content) -> Result<Arc<Content>, Failure> {
        if self.base.is_empty()
            && self.mods.is_empty()
            && let Some(content) = built_in()
        {
            return Ok(content);
        }
        link(self.open_all()?, earlier)
    }

    /// The content with the ships of the hangar, which are made for the built-in game. What `earlier`
    /// has read already is not read again.
    pub fn load_with_hangar(&self, earlier: &Content) -> Result<Arc<Content>, Failure> {
        let ships = if self.base.is_empty() { files::list(&hangar(), "vxpack") } else { Vec::new() };
        Ok(ships.iter().fold(self.load_after(earlier)?, |content, path| {
            or_notice(open(path).and_then(|named| with_ships(&content, named))).unwrap_or(content)
        }))
    }

    /// The content that the save or replay in `file` was made with.
    pub fn load_for(&self, header: &Header, file: &Path) -> Result<Arc<Content>, Failure> {
        let given = self.open_all()?;
        let ships = files::list(&hangar(), "vxpack").iter().filter_map(|path| open(path).ok()).collect();
        let at_hand = [given.clone(), vec![embedded()?], ships].concat();
        let about = |cause: &str| Failure::in_file(file, cause);
        let find = |hash: &Name| {
            let is_it = |named: &Named| Content::hash_of(&named.0) == *hash;
            let kept = || {
                open(&copies::path(hash)).ok().filter(is_it).inspect(|_| {
                    note(
                        &about("its pack is not among those given, so the copy that the game kept is used").0,
                    )
                })
            };
            at_hand.iter().find(|named| is_it(named)).cloned().or_else(kept).ok_or_else(|| {
                about(&format!(
                    "it needs the pack with the content hash {hash}, which was not found; give that pack with `--pack`"
                ))
            })
        };
        let content = link(header.packs.iter().map(find).collect::<Result<_, _>>()?, &Content::default())?;
        // Without `--pack`, the first is the embedded one, which nobody asked for.
        for (pack, path) in given.iter().skip(self.base.is_empty().into()) {
            if !header.packs.contains(&Content::hash_of(pack)) {
                notice_about(file, &format!("it was not made with {}, so that is not used", path.display()));
            }
        }
        Ok(content)
    }
}
