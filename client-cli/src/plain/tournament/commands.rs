//! The commands of `oddclusters tournament` that do one thing and exit.

use oddclusters_protocol::{Code, NewTournament, Status, Topic, Tournament, TournamentId, printable};
use tokio::time::Instant;

use super::report;
use crate::client::{Client, Followed, TournamentChange};
use crate::command::TournamentTask;
use crate::error::Error;
use crate::net::{ListEvent, Subscriptions};
use crate::plain::console::Console;
use crate::text::tournaments;

/// Announces a tournament, and prints its ID and its link, a line each. A person is also told what comes next.
pub(crate) async fn create_tournament(client: &Client, console: &mut Console, new: NewTournament) -> Result<(), Error> {
    let summary = client.create_tournament(new).await?;
    let id = summary.id;
    // The tournament exists by now, so its ID is printed even if the server's own link cannot be read.
    let tournament = client.tournament(id).await.unwrap_or_else(|_| Tournament::new(summary, 0));
    let link = link_to(client, &Followed::new(tournament, None, Instant::now()));
    console.draw(&format!("{id}\n{}\n", printable(&link)))?;
    if !console.style().is_terminal || client.settings.command_in_place_of_links().is_some() {
        return Ok(());
    }
    let program = &client.settings.program;
    console.say("")?;
    console.say(&format!("Players open the link, or type: {program} join {link}"))?;
    console.say(&format!("For a projector: {link}/wall"))?;
    console.say(&format!("To follow it and start its rounds: {program} watch {link}{}", client.settings.options))
}

/// The line that brings others to a tournament.
fn link_to(client: &Client, followed: &Followed) -> String {
    followed.link(client.lasting_server().as_ref(), client.settings.command_in_place_of_links()).unwrap_or_default()
}

/// Prints the player's tournaments, and then the public ones.
pub(crate) async fn list_tournaments(client: &Client, console: &mut Console) -> Result<(), Error> {
    client.accounts_at(&client.tournament_server()?.url).await?;
    let listed = client.tournaments().await?;
    let all = [listed.own, listed.public].concat();
    if all.is_empty() {
        return console.explain(tournaments::none_listed());
    }
    report::list(client, console, &all, "")
}

/// Does one thing with a tournament.
pub(crate) async fn run_tournament_task(
    client: &Client,
    console: &mut Console,
    id: TournamentId,
    task: TournamentTask,
) -> Result<(), Error> {
    match task {
        TournamentTask::Show => show(client, console, id).await,
        TournamentTask::PrintJson => console.say(client.download_tournament(id, "").await?.trim_end()),
        TournamentTask::PrintGames => console.print_file(&client.download_tournament(id, "/games").await?).await,
        TournamentTask::PrintStandings => {
            console.print_file(&client.download_tournament(id, "/standings").await?).await
        }
        TournamentTask::StartRound { number, waits } => start_round(client, console, id, number, waits).await,
        TournamentTask::Change(changes) => {
            let mut unknown = Vec::new();
            for change in changes {
                match make_change(client, console, id, change).await {
                    Err(Error::Refused(why)) if why.code == Code::UnknownPlayer => unknown.push(why.message),
                    outcome => outcome?,
                }
            }
            if unknown.is_empty() { Ok(()) } else { Err(Error::Other(unknown.join(" "))) }
        }
    }
}

/// Prints a tournament's terms, every round's pairings, the standings, and how far it has got.
async fn show(client: &Client, console: &mut Console, id: TournamentId) -> Result<(), Error> {
    let player = client.account().map(|account| account.player);
    let followed = Followed::new(client.tournament(id).await?, player, Instant::now());
    report::heading(client, console, &followed.tournament)?;
    console.say(&link_to(client, &followed))?;
    for round in &followed.tournament.rounds {
        report::round(console, round, followed.tournament.summary.status)?;
        console.drain().await;
    }
    report::standings(console, &followed.standings(usize::MAX), followed.player.as_deref())?;
    console.say("")?;
    console.explain(&followed.progress(Instant::now()))
}

/// Makes a change, and says so. A person is asked before the tournament is ended, and a result is shown with its players.
async fn make_change(
    client: &Client,
    console: &mut Console,
    id: TournamentId,
    change: TournamentChange,
) -> Result<(), Error> {
    let question = "End the tournament for good? Games under way get no result.";
    if change == TournamentChange::End && console.is_interactive() && !console.confirm(question, false).await? {
        return console.say("It goes on.");
    }
    let done = client.change_tournament(id, change.clone()).await?;
    if let TournamentChange::SetResult { round, board, .. } = change
        && let Ok(tournament) = client.tournament(id).await
        && let Some(round) = tournament.rounds.iter().find(|it| it.number == round)
        && let Some(pairing) = round.pairings.iter().find(|it| it.board == board)
    {
        let [first, second] = &pairing.players;
        let result = tournaments::result(pairing, tournament.summary.status);
        return console.say(&format!("Round {}, board {board}: {first} v {second}, {result}.", round.number));
    }
    console.say(&done)
}

/// Starts a round and prints its pairings. With no number that is the next, unless one is still under way.
async fn start_round(
    client: &Client,
    console: &mut Console,
    id: TournamentId,
    number: Option<u32>,
    waits: bool,
) -> Result<(), Error> {
    let number = match number {
        Some(number) => number,
        None => {
            let before = client.tournament(id).await?;
            if before.summary.status == Status::Over {
                return Err(Error::Other(tournaments::progress(&before, None)));
            }
            before.summary.round.saturating_add((before.unfinished == 0).into())
        }
    };
    console.say(&client.change_tournament(id, TournamentChange::StartRound(number)).await?)?;
    if waits {
        await_end_of_round(client, id, number).await?;
    }
    let tournament = client.tournament(id).await?;
    tournament
        .rounds
        .iter()
        .filter(|it| it.number == number)
        .try_for_each(|round| report::round(console, round, tournament.summary.status))
}

/// Waits until a round has all its results or the tournament is over, through any outage of the server.
async fn await_end_of_round(client: &Client, id: TournamentId, number: u32) -> Result<(), Error> {
    let topics = vec![Topic::Tournament(id)];
    let mut lists = Subscriptions::open(client.tournament_server()?, topics, client.settings.heartbeat);
    loop {
        match lists.next().await {
            ListEvent::Tournament(tournament) => {
                let round = tournament.summary.round;
                let is_done = round > number || round == number && tournament.unfinished == 0;
                if is_done || tournament.summary.status == Status::Over {
                    return Ok(());
                }
            }
            ListEvent::NoTournament(refusal) => return Err(refusal.into()),
            ListEvent::Failed(error) => return Err(error),
            _ => {}
        }
    }
}
