//! How assets are named.

use std::borrow::Cow;
use std::fmt;

use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;
use voxcade_pack::Kind;

/// How many names a message lists before it only counts the rest.
const MAX_LISTED: usize = 5;

/// What identifies an asset or a definition.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct AssetId {
    /// Each kind has its own names.
    #[serde(with = "kind_number")]
    pub kind: Kind,
    /// The full name.
    pub name: String,
}

impl AssetId {
    pub(crate) fn new(kind: Kind, name: impl Into<String>) -> Self {
        Self { kind, name: name.into() }
    }
}

/// As messages name it: model \`ship\`.
impl fmt::Display for AssetId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} `{}`", self.kind, self.name)
    }
}

/// Stores a [`Kind`] as a pack does.
pub mod kind_number {
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serializer};
    use voxcade_pack::Kind;

    pub fn serialize<S: Serializer>(kind: &Kind, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u16(*kind as u16)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Kind, D::Error> {
        Kind::from_number(u16::deserialize(deserializer)?).ok_or_else(|| D::Error::custom("an unknown kind"))
    }
}

/// Spells a name one way: with `/`, and with its accents composed.
pub fn normalize(name: &str) -> String {
    let name = name.replace('\\', "/");
    if name.is_ascii() { name } else { composed(&name) }
}

/// The same, with no copy of a name that is spelled so already.
pub fn normalized(name: &str) -> Cow<'_, str> {
    if name.is_ascii() && !name.contains('\\') { name.into() } else { normalize(name).into() }
}

/// Text with its accents composed.
pub fn composed(text: &str) -> String {
    if text.is_ascii() { text.to_owned() } else { text.nfc().collect() }
}

/// The same for a long text, which is seldom in need of it.
pub fn into_composed(text: String) -> String {
    if text.is_ascii() || unicode_normalization::is_nfc(&text) { text } else { composed(&text) }
}

/// What follows the last `/`. A reference may be only this.
pub fn last_part(name: &str) -> &str {
    // Names are short, and a plain loop starts sooner than a search.
    name.bytes().rposition(|byte| byte == b'/').map_or(name, |slash| &name[slash + 1..])
}

pub fn without_extension(path: &str) -> &str {
    match path.rsplit_once('.') {
        Some((stem, extension)) if !extension.contains('/') => stem,
        _ => path,
    }
}

/// The first few of `names` in backticks, and how many more there are.
pub fn list_some(names: impl ExactSizeIterator<Item = impl fmt::Display>) -> String {
    let more = names.len().saturating_sub(MAX_LISTED);
    let listed: Vec<String> = names.take(MAX_LISTED).map(|name| format!("`{name}`")).collect();
    let listed = listed.join(", ");
    if more == 0 { listed } else { format!("{listed} and {more} more") }
}

/// The help for a misspelling of one of `candidates`.
pub fn suggest<'a>(wrong: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<String> {
    voxcade_defs::nearest(wrong, candidates).map(|near| format!("did you mean `{near}`?"))
}

/// Advice compares a name with every other, so only the first mistakes of a sort get it.
#[derive(Default)]
pub struct AdviceQuota {
    given: usize,
}

impl AdviceQuota {
    const SIZE: usize = 100;

    /// Counts one more mistake, and says whether it gets advice.
    pub fn allows(&mut self) -> bool {
        self.given += 1;
        self.given <= Self::SIZE
    }

    /// What `advise` says, while the quota lasts.
    pub fn advise(&mut self, advise: impl FnOnce() -> Option<String>) -> Option<String> {
        if self.allows() { advise() } else { None }
    }
}

/// A character that cannot be seen in a message is given by its number.
pub fn spell(character: char) -> String {
    let is_visible = character.escape_debug().len() == 1 && !character.is_whitespace();
    if is_visible || character.is_ascii_graphic() {
        character.into()
    } else {
        format!("U+{:04X}", u32::from(character))
    }
}
