//! What each of Minecraft's blocks looks like as one voxel. `blocks.txt` has the colours.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use voxcade_voxel::Swatch;

/// More than any block of the game has in its name.
const MAX_WORDS: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Look {
    Invisible,
    Solid(Swatch),
}

static LOOKS: LazyLock<BTreeMap<&str, Look>> = LazyLock::new(|| {
    let mut looks = BTreeMap::new();
    for line in include_str!("blocks.txt").lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
        let (look, names) = line.split_once(':').expect("a line has a colon");
        let look = parse_look(look).expect("a line starts with a colour");
        looks.extend(names.split_whitespace().map(|name| (name, look)));
    }
    looks
});

fn parse_look(text: &str) -> Option<Look> {
    if text == "none" {
        return Some(Look::Invisible);
    }
    let mut words = text.split_whitespace();
    let [_, r, g, b] = u32::from_str_radix(words.next()?, 16).ok()?.to_be_bytes();
    let mut swatch = Swatch::matt([r, g, b]);
    match words.next() {
        None => {}
        Some("clear") => swatch.color[3] = 130,
        Some("glows") => swatch.emission = 200,
        Some("metal") => {
            swatch.metal = 200;
            swatch.roughness = 100;
        }
        Some(_) => return None,
    }
    Some(Look::Solid(swatch))
}

/// For an id such as `minecraft:oak_stairs`. The longest run of its words that the table has counts, and
/// of two as long the first, so one entry serves for a block and all that is made of it.
pub fn look(id: &str) -> Option<Look> {
    let name = id.rsplit(':').next().unwrap_or_default();
    if let Some(&look) = LOOKS.get(name) {
        return Some(look);
    }
    let words: Vec<&str> = name.split('_').take(MAX_WORDS).collect();
    let phrases = (1..=words.len()).rev().flat_map(|length| words.windows(length));
    // `light` is invisible, and `light_blue_wool` is not.
    let mut looks = phrases.filter_map(|phrase| LOOKS.get(phrase.join("_").as_str()));
    let mut look = *looks.find(|&&look| look != Look::Invisible)?;
    if let Look::Solid(swatch) = &mut look
        && words.contains(&"glass")
        && let Some(Look::Solid(glass)) = LOOKS.get("glass")
    {
        swatch.color[3] = glass.color[3];
    }
    Some(look)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn swatch(id: &str) -> Swatch {
        match look(id) {
            Some(Look::Solid(swatch)) => swatch,
            other => panic!("{id} is {other:?}"),
        }
    }

    #[test]
    fn a_block_looks_like_what_it_is_made_of() {
        assert_eq!(swatch("minecraft:dark_oak_stairs"), swatch("dark_oak_planks"));
        assert_ne!(swatch("dark_oak_stairs"), swatch("oak_stairs"));
        assert_eq!(swatch("waxed_oxidized_cut_copper_slab"), swatch("oxidized_copper"));
        assert_eq!(swatch("light_blue_carpet"), swatch("light_blue_wool"));
        assert_eq!(swatch("red_stained_glass_pane").color[..3], swatch("red_wool").color[..3]);
        assert!(swatch("red_stained_glass_pane").is_glass() && !swatch("red_wool").is_glass());
        assert_eq!(look("minecraft:cave_air"), Some(Look::Invisible));
        assert_eq!(look("some_mod:air_pump"), None);
    }
}
