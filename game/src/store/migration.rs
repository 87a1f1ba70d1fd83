//! Taking over what release 0.1.0 stored in a browser, which it kept apart for each address of a site.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use voxcade_sim::Header;

use super::copies;
use super::document::Document;
use super::saves::{self, Claim};
use super::scores::Scores;
use crate::failure::Failure;
use crate::platform::files;

/// All that was stored under one address.
#[derive(Default)]
pub struct OldFiles(pub BTreeMap<PathBuf, Vec<u8>>);

impl OldFiles {
    fn scores(&self) -> Option<Scores> {
        Document::parse("scores", self.0.get(Path::new("scores.json"))?).ok()
    }

    /// Whether the game of this title was played there. A host such as itch.io serves many from one origin.
    pub fn are_of(&self, game: &str) -> bool {
        if game.is_empty() {
            return false;
        }
        let has_score = self.scores().is_some_and(|all| all.scores.iter().any(|score| &*score.game == game));
        let is_its_file = |(path, bytes): (&PathBuf, &Vec<u8>)| {
            saves::parse_name(game, path).is_some()
                || path.starts_with("packs") && copies::title_in(bytes).is_some_and(|title| title == game)
        };
        has_score || self.0.iter().any(is_its_file)
    }

    /// Adds them to the present files, and replaces none of those.
    pub fn merge(&self, game: &str) -> Result<(), Failure> {
        for (path, bytes) in &self.0 {
            if let Some((kind, _)) = saves::parse_name(game, path)
                && let Ok(header) = Header::read(bytes)
            {
                merge_save(game, kind, header.date, bytes)?;
            } else {
                files::write_new(path, bytes)?;
            }
        }
        if let Some(old) = self.scores() {
            Document::<Scores>::load("scores").update(|scores| {
                for score in &old.scores {
                    scores.add(score);
                }
            });
        }
        Ok(())
    }
}

/// The later of two runs becomes the main save, which Continue resumes.
fn merge_save(game: &str, kind: saves::SaveKind, date: u64, bytes: &[u8]) -> Result<(), Failure> {
    if Claim::by_content(game, bytes).is_some() {
        return Ok(());
    }
    let mut claim = None;
    if let Some(main) = saves::main_save(game, kind)
        && main.date() < date
    {
        saves::write(game, kind, None, &files::read(&main.path)?)?;
        claim = Some(main.claim()?);
    }
    saves::write(game, kind, claim.as_ref(), bytes)?;
    Ok(())
}

#[cfg(test)]
mod tests {
    use voxcade_sim::{Save, Setup, World};

    use super::*;
    use crate::{packs, platform};

    fn old_files(files: &[(&str, &[u8])]) -> OldFiles {
        OldFiles(files.iter().map(|&(path, bytes)| (path.into(), bytes.to_vec())).collect())
    }

    fn scores_of(game: &str, points: u64) -> Vec<u8> {
        format!(r#"{{"scores": [{{"game": "{game}", "points": {points}, "seed": {points}}}]}}"#).into()
    }

    #[test]
    fn a_game_is_known_by_a_save_a_score_or_a_copy_of_its_pack() {
        for (path, bytes) in [
            ("saves/voxcade_stage.vxsave", &b""[..]),
            ("scores.json", &scores_of("Voxcade", 1)),
            ("packs/0a.vxpack", platform::embedded_bytes().unwrap()),
        ] {
            let old = old_files(&[(path, bytes), ("settings.json", b"{}")]);
            assert!(old.are_of("Voxcade"), "{path}");
            assert!(!old.are_of("Vox"), "{path}");
        }
    }

    #[test]
    fn the_files_of_two_addresses_are_all_kept_and_the_later_run_comes_first() {
        let content = packs::built_in().unwrap();
        let setup = Setup { level: content.find_level(None).unwrap(), ..Setup::default() };
        let world = World::new(content, &setup).unwrap();
        for date in [100, 200, 200] {
            let old = old_files(&[
                ("saves/voxcade_campaign.vxsave", &Save::write(&world, None, date)),
                ("scores.json", &scores_of("Voxcade", date)),
                ("settings.json", date.to_string().as_bytes()),
            ]);
            old.merge("Voxcade").unwrap();
        }
        let dates: Vec<_> = saves::list("Voxcade").iter().map(|saved| saved.date()).collect();
        assert_eq!(dates, [200, 100]);
        let scores = Document::<Scores>::load("scores").value.scores;
        assert_eq!(Vec::from_iter(scores.iter().map(|score| score.points)), [200, 100]);
        assert_eq!(files::read(Path::new("settings.json")).unwrap(), b"100");
    }
}
