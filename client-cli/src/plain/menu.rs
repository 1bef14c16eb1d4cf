//! The menu that a terminal gets with no arguments. Enter always takes the default.

use tokio::time::Instant;

use super::challenge::{self, Answer};
use super::console::Console;
use super::questions::{Menu, Stop};
use super::{history, players};
use crate::client::{Client, HistoryFilter, MyGame, NewGame, OpponentChoice, Rejection, Role, RoomRequest};
use crate::error::Error;
use crate::net::{Destination, TournamentAddress};
use crate::storage::Source;
use crate::text::{table, tournaments, typed_path, wording};

/// What the player chose to do.
pub(crate) enum MenuChoice {
    Enter(RoomRequest),
    /// Continues a saved game.
    Load(Source),
    Tournament(TournamentAddress, Role),
}

/// Asks what to do. `None` if the player leaves.
pub(crate) async fn menu(client: &mut Client, console: &mut Console) -> Result<Option<MenuChoice>, Error> {
    challenge::listen(client, console);
    let chosen = Menu { client, console }.start().await;
    console.say("")?;
    match chosen {
        Ok(choice) => Ok(Some(choice)),
        Err(Stop::Accepted(request)) => Ok(Some(MenuChoice::Enter(*request))),
        Err(Stop::Quit) => Ok(None),
        Err(Stop::Failed(error)) => Err(error),
    }
}

impl Menu<'_> {
    /// Asks the main question, and those that follow from its answer.
    async fn start(&mut self) -> Result<MenuChoice, Stop> {
        loop {
            let mut choices = vec!["New game", "Resume a game", "Join a game", "Load a saved game", "History"];
            if self.client.lasting_server().is_some() {
                choices.extend(["Ladders and profiles", "Account", "Tournaments"]);
            }
            match self.pick("Odd Clusters", &choices).await? {
                0 => return self.new_game().await,
                1 => {
                    if let Some(choice) = self.resume().await? {
                        return Ok(choice);
                    }
                }
                2 => match self.read("Room ID or link:").await? {
                    Some(Destination::Room(address)) => {
                        self.ask_name().await?;
                        return Ok(MenuChoice::Enter(RoomRequest::Join(address)));
                    }
                    Some(Destination::Tournament(address)) => {
                        return Ok(MenuChoice::Tournament(address, Role::Entrant));
                    }
                    None => {}
                },
                3 if self.client.files().is_err() => {
                    if let Some(text) = self.read::<String>("The game's moves, on one line:").await? {
                        return Ok(MenuChoice::Load(Source { text: Some(text), ..Source::default() }));
                    }
                }
                3 => {
                    if let Some(file) = self.read::<String>("File:").await? {
                        return Ok(MenuChoice::Load(Source { file: typed_path(&file), ..Source::default() }));
                    }
                }
                4 => {
                    let listed = history::list_history(self.client, self.console, HistoryFilter::default()).await;
                    self.go_on_after(listed.map_err(Stop::from))?;
                }
                5 => {
                    let shown = self.look_at_players().await;
                    self.go_on_after(shown)?;
                }
                6 => {
                    let done = self.account().await;
                    self.go_on_after(done)?;
                    challenge::listen_afresh(self.client, self.console);
                }
                _ => match self.tournament().await {
                    Ok(choice) => return Ok(choice),
                    Err(stop) => self.go_on_after(Err(stop))?,
                },
            }
        }
    }

    /// Ends what a choice has printed. A failure is explained, so that the menu can go on.
    pub(super) fn go_on_after(&mut self, outcome: Result<(), Stop>) -> Result<(), Stop> {
        match outcome {
            Err(Stop::Failed(error)) if !matches!(error, Error::Output(_)) => {
                self.client.forget_ended_session(&error);
                self.console.explain(&error.to_string())?;
            }
            other => other?,
        }
        Ok(self.console.say("")?)
    }

    /// Asks which tournament to follow. It fails if there is none to list.
    async fn tournament(&mut self) -> Result<MenuChoice, Stop> {
        let listed = self.client.tournaments().await?;
        let all = [listed.own, listed.public].concat();
        if all.is_empty() {
            return Err(Error::Other(tournaments::none_listed().into()).into());
        }
        let games = self.client.backend.games();
        let lines =
            table(&all.iter().map(|it| tournaments::summary_cells(it, &games).split_off(1)).collect::<Vec<_>>());
        let id = all[self.pick("Which tournament?", &lines).await?].id;
        Ok(MenuChoice::Tournament(TournamentAddress { id, server: None }, Role::Follower))
    }

    /// Asks for a game whose ladder to show, or for a player whose profile to show.
    async fn look_at_players(&mut self) -> Result<(), Stop> {
        let games = self.client.backend.games();
        let ladders = games.iter().map(|game| format!("{}: the ladder", game.title));
        let choices: Vec<_> = ladders.chain(["A player's profile".to_owned()]).collect();
        match games.get(self.pick("Ladders and profiles", &choices).await?) {
            Some(game) => players::list_ladder(self.client, self.console, &game.game).await?,
            None => {
                let name = self.read("Whose? Enter for your own:").await?;
                players::show_profile(self.client, self.console, name).await?;
            }
        }
        Ok(())
    }

    /// Asks for the game and the opponent, and then for whichever of the other options apply.
    async fn new_game(&mut self) -> Result<MenuChoice, Stop> {
        let games = self.client.backend.games();
        let game = &games[self.pick("Game", &games.iter().map(|game| &game.title).collect::<Vec<_>>()).await?];
        let is_signed_in = self.client.account().is_some();
        let mut new = NewGame::new(game, &self.client.settings.preferences).signed_in(is_signed_in);
        let mut opponents = vec![
            ("Computer", OpponentChoice::Computer),
            ("A person at this keyboard", OpponentChoice::Local),
            ("A person on another machine", OpponentChoice::Invited),
            ("Challenge a player by name", OpponentChoice::Player),
        ];
        opponents.retain(|&(_, choice)| new.allows_opponent(choice));
        let opponent = self.pick_value("Opponent", &opponents).await?;
        new.set_opponent(opponent);
        while new.options().invite.as_ref().is_some_and(String::is_empty) {
            new.set_invited(self.read("Whom?").await?.unwrap_or_default());
        }
        if new.asks_rated() {
            new.set_rated(self.pick_value("Rated", &[("No", false), ("Yes", true)]).await?);
        }
        if new.asks_who_opens() {
            let question = format!("Who opens, as Player 1? {}", game.opening.as_deref().unwrap_or_default());
            new.set_first(self.pick_value(question.trim_end(), &wording::first_choices()).await?);
        }
        let presets = self.client.offering().await.presets;
        if new.asks_level() {
            let last = self.client.settings.preferences.last_game.as_ref().and_then(|last| last.level);
            let usual = presets.levels.iter().position(|&level| Some(level) == last).unwrap_or(0);
            let levels: Vec<_> = presets.levels.iter().map(|&level| wording::level(level)).collect();
            new.set_level(presets.levels[self.pick_from("Level", &levels, usual).await?]);
        }
        if let Some(turns) = new.suggested_turns().filter(|_| !new.needs_turn_limit()) {
            let limited = (format!("{turns} turns each"), Some(turns));
            let unlimited = ("No limit: play until both agree to end".to_owned(), None);
            new.set_turns(self.pick_value("Match length", &[limited, unlimited]).await?);
        }
        let paces = new.paces(&presets);
        new.set_pace(self.pick_value("Clock: minutes each, and seconds added for each move", &paces).await?);
        self.client.remember(&new)?;
        if opponent == OpponentChoice::Invited {
            self.ask_name().await?;
        }
        Ok(MenuChoice::Enter(new.request()))
    }

    /// Asks which unfinished game to resume, or which challenge to answer. `None` if no room is to be entered.
    async fn resume(&mut self) -> Result<Option<MenuChoice>, Stop> {
        let games: Vec<_> = self.client.my_games().await?.games.into_iter().filter(MyGame::is_unfinished).collect();
        if games.is_empty() {
            self.console.explain("You have no unfinished game.\n")?;
            return Ok(None);
        }
        let lines = table(&games.iter().map(|game| game.cells(Instant::now())).collect::<Vec<_>>());
        let game = &games[self.pick("Which game?", &lines).await?];
        if !game.is_challenge() {
            return Ok(Some(MenuChoice::Enter(game.request())));
        }
        let [decline, block] = [Rejection::Decline, Rejection::Block].map(Answer::Reject);
        let answers = [("Accept", Answer::Accept), ("Decline", decline), ("Block this player", block)];
        let answer = self.pick_value(&game.challenge_sentence(), &answers).await?;
        Ok(challenge::answer(self.client, self.console, game, answer).await?.map(MenuChoice::Enter))
    }

    /// Asks for the name that a remote opponent will see, unless one is set or the player is signed in.
    async fn ask_name(&mut self) -> Result<(), Stop> {
        if self.client.settings.preferences.name.is_none() && self.client.account().is_none() {
            self.client.settings.preferences.name = self.read("Your name, or Enter for none:").await?;
        }
        Ok(())
    }
}
