//! Finding packs: the embedded one, those that are named, and the copies that saves and replays rely on.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use voxcade_defs::Name;
use voxcade_pack::Pack;
use voxcade_sim::{Content, Header};

use crate::arguments::Packs;
use crate::{Failure, notice};

#[repr(C, align(16))]
struct Aligned<T: ?Sized>(T);

static EMBEDDED: &Aligned<[u8]> = &Aligned(*include_bytes!(concat!(env!("OUT_DIR"), "/embedded.vxpack")));

/// A pack, and what to call it in messages.
type Named = (Arc<Pack>, PathBuf);

pub fn embedded_bytes() -> &'static [u8] {
    &EMBEDDED.0
}

fn embedded() -> Result<Named, Failure> {
    Ok((Arc::new(Pack::from_static(embedded_bytes())?), "the embedded pack".into()))
}

/// Reads all of a pack, so that baking it again cannot disturb a running game.
fn open(path: &Path) -> Result<Named, Failure> {
    let pack = Pack::from_vec(voxcade_files::read(path)?).map_err(|error| Failure::in_file(path, error))?;
    Ok((Arc::new(pack), path.to_owned()))
}

fn link(named: Vec<Named>) -> Result<Arc<Content>, Failure> {
    let (packs, paths): (Vec<_>, Vec<_>) = named.into_iter().unzip();
    Content::load(packs).map(Arc::new).map_err(|error| Failure::in_file(&paths[error.pack], &error))
}

fn copy_path(hash: &str) -> PathBuf {
    let digits: String = hash.chars().filter(char::is_ascii_hexdigit).collect();
    voxcade_files::data_dir().join("packs").join(digits + ".vxpack")
}

impl Packs {
    fn open_all(&self) -> Result<Vec<Named>, Failure> {
        self.pack
            .is_empty()
            .then(embedded)
            .into_iter()
            .chain(self.pack.iter().chain(&self.mods).map(|path| open(path)))
            .collect()
    }

    /// The content that the command line asks for.
    pub fn load(&self) -> Result<Arc<Content>, Failure> {
        link(self.open_all()?)
    }

    /// The content that the save or replay in `file` was made with.
    pub fn load_for(&self, header: &Header, file: &Path) -> Result<Arc<Content>, Failure> {
        let given = self.open_all()?;
        let at_hand = [given.clone(), vec![embedded()?]].concat();
        let find = |hash: &Name| {
            let is_it = |named: &Named| Content::hash_of(&named.0) == *hash;
            let kept = || {
                open(&copy_path(hash)).ok().filter(is_it).inspect(|_| {
                    notice(&format!(
                        "{}: its pack is not among those given, so the copy that the game kept is used",
                        file.display()
                    ))
                })
            };
            at_hand.iter().find(|named| is_it(named)).cloned().or_else(kept).ok_or_else(|| {
                Failure::in_file(file, format!("it needs the pack with the content hash {hash}, which was not found; give that pack with `--pack`"))
            })
        };
        let content = link(header.packs.iter().map(find).collect::<Result<_, _>>()?)?;
        // Without `--pack`, the first is the embedded one, which nobody asked for.
        for (pack, path) in given.iter().skip(self.pack.is_empty().into()) {
            if !header.packs.contains(&Content::hash_of(pack)) {
                notice(&format!(
                    "{}: it was not made with {}, so that is not used",
                    file.display(),
                    path.display()
                ));
            }
        }
        Ok(content)
    }
}

/// Keeps a copy of each pack, so that what is saved now still opens once the packs have changed.
pub fn keep_copies(content: &Content) {
    for pack in content.packs() {
        let path = copy_path(&Content::hash_of(pack));
        let is_kept = Pack::open(&path)
            .is_ok_and(|kept| kept.content_hash() == pack.content_hash() && kept.verify().is_ok());
        if !is_kept
            && let Err(Failure(cause)) = pack
                .to_vec()
                .map_err(Failure::from)
                .and_then(|bytes| Ok(voxcade_files::write(&path, &bytes)?))
        {
            notice(&format!(
                "no copy of the pack was kept, so this file will need the same pack to open: {cause}"
            ));
        }
    }
}
