//! Carrying out what is chosen in a menu. This is the one place that decides when to ask first.

use std::path::Path;

use voxcade_defs::Name;
use voxcade_sim::{Carried, Outcome, Replay, Save, Setup};

use super::joining::ship_for;
use crate::campaign::{self, Mission};
use crate::controls::{Half, Seats, Source};
use crate::failure::Failure;
use crate::game::Game;
use crate::menus::{
    Command, Origin, Question, ReplayEntry, ScoreBoard, Screen, Screens, chosen_ship, download_words,
    neighbour, pick_words,
};
use crate::packs::OpenPack;
use crate::platform::{self, files, site};
use crate::store::saves::{self, Claim, SavedRun};
use crate::store::{Document, Score, Settings, copies, download, hangar, replays};
use crate::text::Text;

/// Seconds to look at the field that the pause screen has covered, before it moves again.
const RESUME_DELAY: f32 = 0.6;

/// What commands act on.
pub struct Commands<'a> {
    pub game: &'a mut Game,
    pub screens: &'a mut Screens,
    pub settings: &'a mut Document<Settings>,
    pub seats: &'a mut Seats,
    pub has_quit: &'a mut bool,
    pub text: &'a Text,
}

impl Commands<'_> {
    /// `step` is −1 or 1, for a command that steps through values.
    pub fn execute(&mut self, command: Command, step: i32, origin: Origin) -> Result<(), Failure> {
        let content = self.game.library.content.clone();
        match command {
            Command::Hangar(mission) => self.open(Screen::Hangar(mission)),
            Command::Lobby(mission) => {
                self.seats.0.clear();
                self.open(Screen::Lobby(mission));
            }
            Command::Players => self.open(Screen::Players),
            Command::Signing => {
                let name = self.game.last_entry().map(|entry| entry.name.to_string());
                self.open(Screen::Signing(name.unwrap_or_default()));
            }
            Command::Stages => self.open(Screen::Stages),
            Command::Scores => self.open_scores(),
            Command::SavedGames => self.open(Screen::SavedGames(Vec::new())),
            Command::SavedGame(path) => self.open(Screen::SavedGame(self.saved_run(&path)?)),
            Command::Replays => self.open(Screen::Replays(Vec::new())),
            Command::Replay(path) => self.open(Screen::Replay(ReplayEntry::new(path))),
            Command::Files => self.open(Screen::Files),
            Command::Ships => self.open(Screen::Ships(Vec::new())),
            Command::Settings => self.open(Screen::Settings),
            Command::Bindings => self.open(Screen::Bindings(None)),
            Command::Rebind(control, half) => self.open(Screen::Rebind(control, half)),
            Command::Credits => self.open(Screen::Credits),
            Command::Back => self.go_back(),

            Command::TurnPage { pages } => self.screens.turn_page(step, pages),
            Command::StepBoard => {
                if let Some(Screen::Scores(board)) = self.screens.top_mut() {
                    board.step(step, &content);
                }
            }
            Command::StepBoardDifficulty => {
                if let Some(Screen::Scores(board)) = self.screens.top_mut() {
                    board.step_difficulty(step);
                }
            }
            Command::StepBoardPlayers => {
                if let Some(Screen::Scores(board)) = self.screens.top_mut() {
                    board.step_players(step, &content);
                }
            }
            Command::StepKeyboard => {
                if let Some(Screen::Bindings(half)) = self.screens.top_mut() {
                    let all = [None, Some(Half::Left), Some(Half::Right)];
                    *half = neighbour(&all, |own| own == half, step).copied().flatten();
                }
            }
            Command::StepShip(seat) => self.step_ship(seat, step),
            Command::Step(setting) => self.settings.update(|settings| setting.step(settings, step, &content)),
            #[cfg(not(target_family = "wasm"))]
            Command::ToggleFullscreen => self.settings.update(|settings| settings.fullscreen ^= true),
            #[cfg(target_family = "wasm")]
            Command::ToggleFullscreen => platform::page::toggle_fullscreen(),

            Command::Join => {
                let free =
                    Half::ALL.map(Source::Keys).into_iter().find(|&keys| self.seats.place_of(keys).is_none());
                if let Some(source) = free {
                    self.take_seat(source);
                }
            }
            Command::Leave(source) => self.leave_seat(source),
            Command::Wait => {}

            Command::Type(letter) => {
                if let Some(Screen::Signing(name)) = self.screens.top_mut()
                    && name.chars().count() < Score::LONGEST_NAME
                {
                    name.push(letter);
                }
            }
            Command::Erase => {
                if let Some(Screen::Signing(name)) = self.screens.top_mut() {
                    name.pop();
                }
            }
            Command::Sign => {
                if let Some(Screen::Signing(name)) = self.screens.pop() {
                    self.game.sign_last_entry(name.trim());
                }
            }

            Command::UsualBindings => {
                let shown = self.game.session.world().content();
                self.settings.update(|settings| settings.chosen_keys_mut(shown).clear());
            }
            Command::Resume(path) => {
                let bytes = self.read_listed(&path)?;
                self.resume(&path, &bytes)?;
            }
            Command::Watch(path) => {
                let bytes = self.read_listed(&path)?;
                self.watch(&path, &bytes)?;
            }
            Command::DeleteSave(path) => {
                let saved = self.saved_run(&path)?;
                self.ask(Question::DeleteSave { claim: saved.claim()?, saved });
            }
            Command::DeleteReplay(path) => self.ask(Question::DeleteReplay(path)),

            Command::Download(path) => {
                let gathered = download::gather(&path).inspect_err(|_| self.refresh())?;
                let words = download_words(gathered.len(), self.text);
                site::offer_files(gathered, &words);
            }
            Command::PickFiles => site::pick_files(&pick_words(self.text)),
            Command::UpdateSite => site::take_update(),

            Command::Launch(mission) => {
                match saves::main_save(&content.game.title, mission.save_kind(&content)) {
                    Some(saved) => self.ask(Question::Replace { claim: saved.claim()?, saved, mission }),
                    None => self.launch(mission, None)?,
                }
            }
            Command::Advance => self.advance()?,
            // The screen is a question already, but one that fire would answer.
            Command::Continue if origin != Origin::MenuKey && self.game.has_progress() => {
                self.ask(Question::SpendContinue { continues: self.continues_left() });
            }
            Command::Continue => self.play_on(Game::spend_continue)?,
            Command::Restart if self.game.has_progress() => self.ask_to_restart(),
            Command::Restart => self.play_on(Game::restart)?,
            Command::Title => self.save_and_leave(false)?,
            Command::Quit if platform::IS_BROWSER => {}
            Command::Quit => self.save_and_leave(true)?,

            Command::Confirm => {
                if let Some(Screen::Question(question)) = self.screens.pop() {
                    self.confirm(question)?;
                }
            }
        }
        Ok(())
    }

    fn is_in_lobby(&self) -> bool {
        matches!(self.screens.top(), Some(Screen::Lobby(_)))
    }

    /// Within a run, only a vacant seat can be taken.
    pub fn take_seat(&mut self, source: Source) {
        let content = &self.game.library.content;
        let most = if self.is_in_lobby() { content.game.coop.players.len() } else { 0 };
        self.seats.join(source, most, ship_for(self.seats.0.len(), content));
    }

    pub fn leave_seat(&mut self, source: Source) {
        self.seats.vacate(source);
        if self.is_in_lobby() {
            self.seats.0.retain(|seat| seat.source.is_some());
        }
    }

    pub fn step_ship(&mut self, seat: usize, step: i32) {
        let ships = self.game.library.content.ships();
        if self.is_in_lobby()
            && let Some(seat) = self.seats.0.get_mut(seat)
            && let Some(next) = neighbour(&ships, |ship| ship.name == seat.ship, step)
        {
            seat.ship = next.name.clone();
        }
    }

    fn ask(&mut self, question: Question) {
        self.screens.push(Screen::Question(question));
    }

    fn ask_to_restart(&mut self) {
        if self.game.session.source.world().progress.outcome == Outcome::Lost {
            self.ask(Question::StartOver { continues: self.continues_left() });
        } else {
            self.ask(Question::Restart);
        }
    }

    fn continues_left(&self) -> u32 {
        campaign::continues_left(self.game.session.source.world())
    }

    /// Does what the player has said yes to.
    fn confirm(&mut self, question: Question) -> Result<(), Failure> {
        match question {
            Question::Replace { claim, mission, .. } => self.launch(mission, Some(claim)),
            Question::Restart | Question::StartOver { .. } => self.play_on(Game::restart),
            Question::SpendContinue { .. } => self.play_on(Game::spend_continue),
            Question::TakeUpdate { .. } => self.play_on(Game::take_update),
            Question::LeaveUnsaved { quits, .. } => self.leave(quits),
            Question::DeleteSave { claim, .. } => self.after_deleting(claim.delete()),
            Question::DeleteReplay(path) => self.after_deleting(files::remove(&path)),
        }
    }

    fn after_deleting(&mut self, deleted: Result<(), Failure>) -> Result<(), Failure> {
        copies::prune();
        if matches!(self.screens.top(), Some(Screen::SavedGame(_) | Screen::Replay(_))) {
            self.screens.pop();
        }
        self.refresh();
        deleted
    }

    fn open(&mut self, screen: Screen) {
        self.screens.push(screen);
        self.refresh();
    }

    fn go_back(&mut self) {
        if let Some(Screen::Pause) = self.screens.pop() {
            self.game.session.hold_still(RESUME_DELAY);
        }
        self.refresh();
    }

    /// Reads again what the top screen shows, which another window may have changed.
    pub fn refresh(&mut self) {
        self.settings.refresh();
        self.game.scores.refresh();
        match self.screens.top_mut() {
            Some(Screen::Title(saves) | Screen::SavedGames(saves)) => {
                *saves = saves::list(self.game.library.title());
            }
            Some(Screen::Replays(entries)) => {
                *entries =
                    replays::list(&self.game.library.content).into_iter().map(ReplayEntry::new).collect();
            }
            Some(Screen::Ships(packs)) => *packs = hangar::list(),
            _ => {}
        }
    }

    /// Reads a file that a screen offers, and that another window may have deleted since.
    fn read_listed(&mut self, path: &Path) -> Result<Vec<u8>, Failure> {
        files::read(path).inspect_err(|_| self.refresh())
    }

    fn saved_run(&self, path: &Path) -> Result<SavedRun, Failure> {
        SavedRun::at(self.game.library.title(), path)
            .ok_or_else(|| Failure::in_file(path, "it is not a saved run of this game"))
    }

    fn open_scores(&mut self) {
        self.refresh();
        let Game { library, scores, last_result, .. } = &*self.game;
        let latest = match last_result {
            Some(result) => Some(&result.score),
            None => scores.value.latest(&library.content.edition()),
        };
        let board = ScoreBoard::at(latest, self.settings.value.difficulty, &library.content);
        self.screens.push(Screen::Scores(board));
    }

    pub fn open_title(&mut self) {
        self.screens.clear();
        self.open(Screen::Title(Vec::new()));
    }

    pub fn open_finale(&mut self) {
        if let Some(result) = &self.game.last_result {
            self.screens.push(Screen::Finale { score: result.score.points, place: result.place });
        }
    }

    /// Changes the game, and uncovers it.
    fn play_on(&mut self, change: impl FnOnce(&mut Game) -> Result<(), Failure>) -> Result<(), Failure> {
        change(self.game)?;
        self.screens.clear();
        Ok(())
    }

    fn launch(&mut self, mission: Mission, claim: Option<Claim>) -> Result<(), Failure> {
        let settings = &self.settings.value;
        let ship = chosen_ship(&self.game.library.content, settings);
        let alone = [ship.map(|ship| ship.name).unwrap_or_default()];
        let ships: &[Name] = if mission.ships.is_empty() { &alone } else { &mission.ships };
        let setup = Setup {
            level: mission.level,
            seed: platform::clock_seed(),
            difficulty: settings.difficulty,
            ship: ships[0].clone(),
            partners: ships[1..].to_vec(),
            carried: Carried { alone: mission.alone, ..Carried::default() },
        };
        self.play_on(|game| game.launch(&setup, claim))
    }

    fn advance(&mut self) -> Result<(), Failure> {
        self.play_on(Game::advance_campaign)?;
        // A game with no ending scene is still in its last stage.
        if self.game.session.run().is_some_and(|run| run.has_finished_campaign) {
            self.open_finale();
        }
        Ok(())
    }

    /// Takes up a save paused, so that the player can look before moving.
    fn resume(&mut self, path: &Path, bytes: &[u8]) -> Result<(), Failure> {
        self.play_on(|game| game.resume(path, bytes))?;
        let outcome = self.game.session.world().progress.outcome;
        if outcome == Outcome::Running {
            self.screens.push(Screen::Pause);
        }
        if self.game.has_update() {
            self.ask(Question::TakeUpdate { outcome });
        }
        Ok(())
    }

    fn watch(&mut self, path: &Path, bytes: &[u8]) -> Result<(), Failure> {
        self.play_on(|game| game.watch(path, bytes))
    }

    fn save_and_leave(&mut self, quits: bool) -> Result<(), Failure> {
        if let Err(cause) = self.game.autosave()
            && self.game.has_progress()
        {
            self.ask(Question::LeaveUnsaved { cause, quits });
            return Ok(());
        }
        self.leave(quits)
    }

    fn leave(&mut self, quits: bool) -> Result<(), Failure> {
        if quits {
            *self.has_quit = true;
        } else {
            self.game.begin_attract()?;
            self.open_title();
        }
        Ok(())
    }

    /// Takes a file that was dropped on the window: a replay, a save, a ship, a game or a mod.
    pub fn take_file(&mut self, path: &Path, bytes: Vec<u8>) -> Result<(), Failure> {
        // The run in play gives way only once it is safe.
        self.game.autosave()?;
        if Replay::recognizes(&bytes) {
            self.watch(path, &bytes)
        } else if Save::recognizes(&bytes) {
            self.resume(path, &bytes)
        } else {
            self.game.library.add(OpenPack::new(path, bytes)?)?;
            self.leave(false)
        }
    }
}
