//! Hashes of inputs, and results that are remembered by them.

use std::sync::Arc;

use foldhash::{HashMap, HashMapExt};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// From this size on, hashing on several threads is quicker.
const PARALLEL_SIZE: usize = 1 << 20;

/// A BLAKE3 hash of everything that a result depends on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Digest([u8; 32]);

impl Digest {
    pub fn of_bytes(bytes: &[u8]) -> Self {
        let mut hasher = blake3::Hasher::new();
        if bytes.len() < PARALLEL_SIZE {
            hasher.update(bytes);
        } else {
            hasher.update_rayon(bytes);
        }
        Self(hasher.finalize().into())
    }

    /// `inputs` may hold text, numbers, digests, and tuples and lists of those.
    pub fn of(inputs: &impl Serialize) -> Self {
        Self::of_bytes(&postcard::to_stdvec(inputs).expect("plain data can always be encoded"))
    }

    pub fn to_hex(self) -> String {
        blake3::Hash::from_bytes(self.0).to_string()
    }

    pub fn as_bytes(&self) -> &[u8; 32] {
        &self.0
    }
}

/// The results of one step of a build, each under the digest of its inputs.
///
/// A stage takes the last build's memo, and fills a new one with what it reuses or makes. So a memo never
/// holds more than one build's results, and nothing has to be invalidated.
pub struct Memo<T>(HashMap<Digest, Arc<T>>);

impl<T> Memo<T> {
    pub fn get(&self, inputs: Digest) -> Option<Arc<T>> {
        self.0.get(&inputs).cloned()
    }

    pub fn insert(&mut self, inputs: Digest, result: &Arc<T>) {
        self.0.insert(inputs, Arc::clone(result));
    }

    /// For a build that amends the last one, and so fills no new memo.
    pub fn remove(&mut self, inputs: Digest) {
        self.0.remove(&inputs);
    }

    /// Returns the last build's results, and leaves room for as many.
    pub fn take(&mut self) -> Self {
        let empty = HashMap::with_capacity(self.0.len());
        Self(std::mem::replace(&mut self.0, empty))
    }
}

impl<T> Default for Memo<T> {
    fn default() -> Self {
        Self(HashMap::default())
    }
}

impl<T: Serialize> Serialize for Memo<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.iter().map(|(inputs, result)| (inputs, &**result)))
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Memo<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let results = Vec::<(Digest, T)>::deserialize(deserializer)?;
        Ok(Self(results.into_iter().map(|(inputs, result)| (inputs, Arc::new(result))).collect()))
    }
}
