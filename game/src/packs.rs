//! Finding packs: the embedded one, those that are named or dropped, the hangar's, and those that a save
//! or a replay relies on.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use voxcade_defs::Name;
use voxcade_pack::Pack;
use voxcade_sim::{Content, Header};

use crate::failure::Failure;
use crate::notices::{note, or_notice};
use crate::platform::{self, files};
use crate::store::{copies, hangar, paths};

/// A pack that has been read whole, so that baking it again cannot disturb a running game.
#[derive(Clone)]
pub struct OpenPack {
    pub pack: Arc<Pack>,
    /// What to call it in messages.
    pub name: PathBuf,
}

#[derive(Clone)]
pub enum PackSource {
    /// It is read again for each load.
    #[cfg_attr(target_family = "wasm", expect(dead_code, reason = "a page has no command line"))]
    File(PathBuf),
    Dropped(OpenPack),
}

/// The packs that the player asks for.
#[derive(Clone, Default)]
pub struct Packs {
    /// Played instead of the embedded one.
    pub base: Vec<PackSource>,
    /// Laid over the others.
    pub mods: Vec<PackSource>,
}

impl OpenPack {
    pub fn new(name: &Path, bytes: Vec<u8>) -> Result<Self, Failure> {
        let pack = Pack::from_vec(bytes).map_err(|error| Failure::in_file(name, error))?;
        Ok(Self { pack: Arc::new(pack), name: name.to_owned() })
    }

    fn read(path: &Path) -> Result<Self, Failure> {
        Self::new(path, files::read(path)?)
    }

    /// Takes from `earlier` what it has already. Any failure is left for the plain way to put into words.
    fn read_after(path: &Path, earlier: Option<&Arc<Pack>>) -> Result<Self, Failure> {
        // A pipe can be read only once.
        if let Some(earlier) = earlier
            && path.is_file()
            && let Ok(pack) = Pack::read_after(path, earlier)
        {
            return Ok(Self { pack: Arc::new(pack), name: path.to_owned() });
        }
        Self::read(path)
    }

    fn embedded() -> Result<Self, Failure> {
        Ok(Self { pack: platform::embedded_pack()?, name: "the embedded pack".into() })
    }

    pub fn hash(&self) -> Name {
        Content::hash_of(&self.pack)
    }
}

/// The game that is built in.
pub fn built_in() -> Option<Arc<Content>> {
    static CONTENT: OnceLock<Option<Arc<Content>>> = OnceLock::new();
    CONTENT.get_or_init(|| link(&[OpenPack::embedded().ok()?], &Content::default()).ok()).clone()
}

/// The content whose font and skin the menus use. The built-in game lends them to one that has no font.
pub fn menu_skin(content: &Arc<Content>) -> Arc<Content> {
    if content.game.font.is_empty()
        && let Some(built_in) = built_in()
    {
        return built_in;
    }
    content.clone()
}

fn link(open: &[OpenPack], earlier: &Content) -> Result<Arc<Content>, Failure> {
    let packs = open.iter().map(|open| open.pack.clone()).collect();
    match Content::load_after(packs, earlier) {
        Ok(content) => Ok(Arc::new(content)),
        Err(error) => Err(Failure::in_file(&open[error.pack].name, &error)),
    }
}

/// `content` with the ships of one more pack, which may replace nothing.
pub fn with_ships(content: &Content, ships: &OpenPack) -> Result<Arc<Content>, Failure> {
    for entry in ships.pack.entries().map_err(|error| Failure::in_file(&ships.name, error))? {
        if entry.kind.is_asset() && content.holder(entry.kind, &entry.name).is_some() {
            let cause = format!(
                "it would replace the {} `{}`, so it is a mod and not a ship",
                entry.kind, entry.name
            );
            return Err(Failure::in_file(&ships.name, cause));
        }
    }
    // The others have loaded before, so any error is this one's.
    let named = |pack: &Arc<Pack>| OpenPack { pack: pack.clone(), name: ships.name.clone() };
    let all: Vec<_> = content.packs().iter().chain([&ships.pack]).map(named).collect();
    let joined = link(&all, content)?;
    if joined.ships().len() <= content.ships().len() {
        return Err(Failure::in_file(&ships.name, "it holds no ship"));
    }
    Ok(joined)
}

impl Packs {
    fn open_all(&self) -> Result<Vec<OpenPack>, Failure> {
        self.open_after(&[])
    }

    /// `earlier` has the last version of each.
    fn open_after(&self, earlier: &[Arc<Pack>]) -> Result<Vec<OpenPack>, Failure> {
        let mut open = Vec::new();
        if self.base.is_empty() {
            open.push(OpenPack::embedded()?);
        }
        for source in self.base.iter().chain(&self.mods) {
            open.push(match source {
                PackSource::File(path) => OpenPack::read_after(path, earlier.get(open.len()))?,
                PackSource::Dropped(dropped) => dropped.clone(),
            });
        }
        Ok(open)
    }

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
        link(&self.open_after(earlier.packs())?, earlier)
    }

    /// The content with the ships of the hangar, which are made for the built-in game. What `earlier`
    /// has read already is not read again.
    pub fn load_with_hangar(&self, earlier: &Content) -> Result<Arc<Content>, Failure> {
        let mut content = self.load_after(earlier)?;
        if !self.base.is_empty() {
            return Ok(content);
        }
        for path in hangar::list() {
            let joined = OpenPack::read(&path).and_then(|ships| with_ships(&content, &ships));
            if let Some(joined) = or_notice(joined) {
                content = joined;
            }
        }
        Ok(content)
    }

    /// The content that the save or replay in `file` was made with. It says where that is not what the
    /// player asked for.
    pub fn load_for(&self, header: &Header, file: &Path) -> Result<Arc<Content>, Failure> {
        let given = self.open_all()?;
        let needed = find_packs(header, file, &given)?;
        if needed.iter().any(|open| open.name.starts_with(paths::pack_copies())) {
            let cause = "its pack is not among those given, so the copy that the game kept is used";
            note(&Failure::in_file(file, cause).to_string());
        }
        let content = link(&needed, &Content::default())?;
        // Without `--pack`, the first is the embedded one, which nobody asked for.
        let unasked = usize::from(self.base.is_empty());
        for open in &given[unasked..] {
            if !header.packs.contains(&open.hash()) {
                let name = open.name.display();
                note(
                    &Failure::in_file(file, format!("it was not made with {name}, so that is not used"))
                        .to_string(),
                );
            }
        }
        Ok(content)
    }

    /// Like [`Self::load_for`], with nothing said.
    pub fn load_quietly_for(&self, header: &Header, file: &Path) -> Result<Arc<Content>, Failure> {
        link(&find_packs(header, file, &self.open_all()?)?, &Content::default())
    }
}

/// The packs that `header` names, from those given, the embedded one, the hangar and the kept copies.
fn find_packs(header: &Header, file: &Path, given: &[OpenPack]) -> Result<Vec<OpenPack>, Failure> {
    let mut at_hand = given.to_vec();
    at_hand.push(OpenPack::embedded()?);
    at_hand.extend(hangar::list().iter().flat_map(|path| OpenPack::read(path)));
    let mut found = Vec::new();
    for hash in &header.packs {
        let is_it = |open: &OpenPack| open.hash() == *hash;
        let kept_copy = || OpenPack::read(&copies::path(hash)).ok().filter(is_it);
        let Some(open) = at_hand.iter().find(|open| is_it(open)).cloned().or_else(kept_copy) else {
            let remedy =
                if platform::IS_BROWSER { "open that pack first" } else { "give that pack with `--pack`" };
            let cause =
                format!("it needs the pack with the content hash {hash}, which was not found; {remedy}");
            return Err(Failure::in_file(file, cause));
        };
        found.push(open);
    }
    Ok(found)
}
