//! Finds what a misspelt name was meant to be.

/// The candidate that `wrong` is most likely a misspelling of.
pub fn nearest<'a>(wrong: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let mut wanted = String::new();
    spell_plainly(wrong, &mut wanted);
    let letters = Letters::of(&wanted);
    let mut limit = letters.count.div_ceil(3);
    let mut nearest = None;
    let mut spelling = String::new();
    for candidate in candidates {
        spell_plainly(candidate, &mut spelling);
        // Measuring a distance is slow, and few candidates could be the nearest.
        if letters.least_distance(&spelling) > limit {
            continue;
        }
        let distance = strsim::osa_distance(&wanted, &spelling);
        if distance < limit || distance == limit && nearest.is_none_or(|nearest| candidate < nearest) {
            limit = distance;
            nearest = Some(candidate);
        }
    }
    nearest
}

/// In small letters, and with nothing between its words.
fn spell_plainly(text: &str, plain: &mut String) {
    let is_kept = |letter: &char| !matches!(letter, '_' | '-' | ' ');
    plain.clear();
    if text.is_ascii() {
        plain.extend(text.chars().filter(is_kept).map(|letter| letter.to_ascii_lowercase()));
    } else {
        plain.extend(text.to_lowercase().chars().filter(is_kept));
    }
}

/// How often each letter is in a word. Letters that share a slot count as one.
struct Letters {
    count: usize,
    slots: [u32; 128],
}

impl Letters {
    fn slot(letter: char) -> usize {
        letter as usize % 128
    }

    fn of(word: &str) -> Self {
        let mut letters = Self { count: 0, slots: [0; 128] };
        for letter in word.chars() {
            letters.count += 1;
            letters.slots[Self::slot(letter)] += 1;
        }
        letters
    }

    /// Each letter of the longer word that the other lacks takes an edit, in whatever order they are.
    fn least_distance(&self, other: &str) -> usize {
        let mut unmatched = self.slots;
        let mut count = 0;
        let mut matched = 0;
        for letter in other.chars() {
            let slot = &mut unmatched[Self::slot(letter)];
            count += 1;
            if *slot > 0 {
                *slot -= 1;
                matched += 1;
            }
        }
        self.count.max(count) - matched
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_suggestion_differs_in_at_most_a_third_of_the_letters() {
        let candidates = ["speed", "lifeTime", "spread"];
        assert_eq!(nearest("LIFE_time", candidates), Some("lifeTime"));
        assert_eq!(nearest("spede", candidates), Some("speed"));
        assert_eq!(nearest("lifeti", candidates), Some("lifeTime"));
        assert_eq!(nearest("lifet", candidates), None);
        assert_eq!(nearest("lifetime1234", candidates), Some("lifeTime"));
        assert_eq!(nearest(&"speed".repeat(1000), candidates), None);
    }

    fn plain_nearest<'a>(wrong: &str, candidates: &[&'a str]) -> Option<&'a str> {
        let plain = |text: &str| text.to_lowercase().replace(['_', '-', ' '], "");
        let wrong = plain(wrong);
        let measure = |&candidate: &&'a str| (strsim::osa_distance(&wrong, &plain(candidate)), candidate);
        let (distance, nearest) = candidates.iter().map(measure).min()?;
        (distance <= wrong.chars().count().div_ceil(3)).then_some(nearest)
    }

    #[test]
    fn passing_over_candidates_changes_no_answer() {
        let letters = ['a', 'b', 'c', 'B', '1', '_', 'é', 'Σ', '!'];
        let mut seed = 1_u32;
        let mut below = |limit: usize| {
            seed = seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            (seed >> 16) as usize % limit
        };
        let mut word = || -> String { (0..below(9)).map(|_| letters[below(letters.len())]).collect() };
        let mut found = 0;
        for _ in 0..2000 {
            let words: Vec<String> = (0..12).map(|_| word()).collect();
            let candidates: Vec<&str> = words[1..].iter().map(String::as_str).collect();
            let answer = nearest(&words[0], candidates.iter().copied());
            assert_eq!(answer, plain_nearest(&words[0], &candidates), "{words:?}");
            found += usize::from(answer.is_some());
        }
        assert!(found > 200, "{found}");
    }
}
