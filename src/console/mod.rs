//! Runs a command and reports what happened. A command that fails changes nothing.

mod expect;
pub mod host;
mod play;
pub mod report;
pub mod shelf;

use crate::games::dice::Dice;
use crate::games::fault::Fault;
use crate::games::search::{Budget, Search, Tables};
use crate::history::Match;
use crate::history::opponent::Opponent;
use crate::language::command::{Command, Line, Setting};
use host::Host;
use report::{Body, Report};
use shelf::Shelf;
use std::hash::{BuildHasher, RandomState};
use std::time::Duration;

#[derive(Clone, Copy, Debug)]
pub struct Settings {
    /// Without one, each run differs.
    pub seed: Option<u64>,
    /// The default for `new`.
    pub opponent: Opponent,
    /// The search budget for one command.
    pub time: Duration,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings { seed: None, opponent: Opponent::default(), time: Duration::from_secs(2) }
    }
}

pub struct Console {
    desk: Desk,
    tables: Tables,
}

/// All that commands change. The tables are kept apart so that a search can borrow them meanwhile.
struct Desk {
    settings: Settings,
    shelf: Shelf,
    dice: Dice,
}

impl Console {
    pub fn new(settings: Settings) -> Console {
        let dice = Dice::new(settings.seed.unwrap_or_else(|| RandomState::new().hash_one(())));
        Console { desk: Desk { settings, shelf: Shelf::default(), dice }, tables: Tables::default() }
    }

    pub fn current(&self) -> Option<&Match> {
        self.desk.shelf.current().ok()
    }

    pub fn execute(&mut self, line: Line, host: &dyn Host) -> Result<Report<'_>, Fault> {
        let mut search = Search {
            budget: Budget::new(Some(self.desk.settings.time), host.interrupt()),
            tables: &mut self.tables,
        };
        let body = self.desk.run(line.command, host, &mut search).map_err(|fault| fault.at(line.span))?;
        Ok(Report { command: line.name, body, shelf: &self.desk.shelf })
    }
}

impl Desk {
    fn run(&mut self, command: Command, host: &dyn Host, search: &mut Search) -> Result<Body, Fault> {
        match command {
            Command::New(new) => self.start(new, search),
            Command::Move(notation) => self.play_typed(&notation, host, search),
            Command::Go => self.play_best(search),
            Command::Hint => Ok(Body::Hint(self.shelf.unfinished()?.game().advise(search))),
            Command::Undo(steps) => self.travel(|game| game.undo(steps)),
            Command::Redo(steps) => self.travel(|game| game.redo(steps)),
            Command::Goto(ply) => self.travel(|game| game.goto(ply)),
            Command::Variation(number) => self.travel(|game| game.enter_variation(number)),
            Command::History => self.shelf.current().map(|_| Body::History),
            Command::Variations => self.shelf.current().map(|_| Body::Variations),
            Command::Show => self.shelf.current().map(|_| Body::Shown),
            Command::Games => Ok(Body::Games),
            Command::Switch(number) => self.shelf.switch(number).map(|()| Body::Shown),
            Command::Score => Ok(Body::Score),
            Command::Set(setting) => self.set(setting),
            Command::Expect(claim) => {
                let game = self.shelf.current()?;
                expect::check(game, &claim.value, search)
                    .map_err(|fault| play::blame_replies(fault.at(claim.span), game, host))
            }
            Command::Run(file) => Ok(Body::Run(file)),
            Command::Help(topic) => Ok(Body::Help(topic)),
            Command::Quit => Ok(Body::Quit),
        }
    }

    fn travel(&mut self, journey: impl FnOnce(&mut Match) -> Result<(), Fault>) -> Result<Body, Fault> {
        journey(self.shelf.current_mut()?).map(|()| Body::Travelled)
    }

    fn set(&mut self, setting: Setting) -> Result<Body, Fault> {
        match setting {
            Setting::Opponent(kind) => match self.shelf.current_mut() {
                Ok(game) => {
                    kind.value.check_fits(game.game()).map_err(|fault| fault.at(kind.span))?;
                    game.opponent = kind.value;
                }
                Err(_) => self.settings.opponent = kind.value,
            },
            Setting::Time(time) => self.settings.time = time,
            Setting::Seed(seed) => self.dice = Dice::new(seed),
        }
        Ok(Body::Set(setting))
    }
}
