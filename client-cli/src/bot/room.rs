//! `bot`: plays one game in a room with a program's moves.

use std::io::{self, Write};
use std::pin::pin;
use std::time::Duration;

use oddclusters_protocol::{Code, History, PastMove, Square, State, printable};
use tokio::time::{sleep, timeout};

use super::{Bot, Dialect, Fault, Program};
use crate::client::Client;
use crate::error::Error;
use crate::net::RoomAddress;
use crate::session::{Action, HistoryFetcher, Notice, Session};
use crate::text::{Narrator, delivery, wording};

/// What came of asking the program for a move.
enum Reply {
    Move(Square),
    Fault(Fault),
    /// The game ended first, or the moves so far could not be fetched for the program.
    Interrupted,
}

/// Plays until the game ends. No seat is taken for a program that cannot play, and one that fails later resigns.
pub(crate) async fn play(client: &Client, address: &RoomAddress, program: &Program) -> Result<(), Error> {
    let cannot_play = |fault| Error::Other(format!("No seat was taken. The program {fault}"));
    let mut bot = Bot::start(program).map_err(cannot_play)?;
    bot.check_started().await.map_err(cannot_play)?;
    if program.dialect == Dialect::Gtp
        && let Ok(watcher) = client.watch(address).await
    {
        check_game(program, &watcher)?;
    }
    let mut session = client.join(address).await?;
    check_game(program, &session)?;
    let seats: Vec<_> = session.room.seats.iter().map(ToString::to_string).collect();
    say(&format!(
        "{}, room {}\nThe program is {}.",
        session.room.description.title,
        session.room.id,
        seats.join(" and ")
    ));

    let fault = take_turns(&mut session, &mut bot).await?;
    if fault.is_some() {
        drop(bot);
        resign(&mut session).await;
    } else {
        bot.shut_down().await;
    }
    session.prepare_to_leave().await;
    if let Some(result) = session.room.state.result {
        say(&narrator(&session).ending(result).join("\n"));
    }
    session.save_seat()?;
    fault.map_or(Ok(()), |fault| Err(Error::Other(format!("The program forfeits: it {fault}"))))
}

/// Fails if the program cannot play the room's game.
fn check_game(program: &Program, session: &Session) -> Result<(), Error> {
    program.dialect.unsupported_reason(&session.room.state.game).map_or(Ok(()), |reason| Err(Error::Other(reason)))
}

/// Makes the program's moves until there is a result, or it commits a fault.
async fn take_turns(session: &mut Session, bot: &mut Bot) -> Result<Option<Fault>, Error> {
    while session.room.state.result.is_none() {
        decline_offer(session)?;
        if session.room.own_turn().is_none() || session.is_busy() || session.room.lost_at.is_some() {
            print_next_notice(session).await?;
            continue;
        }
        let asked = session.room.state.clone();
        match ask_for_move(session, bot).await? {
            Reply::Move(square) if is_same_position(&asked, &session.room.state) => {
                session.act(Action::Place(square))?;
            }
            Reply::Fault(fault) => return Ok(Some(fault)),
            Reply::Move(_) | Reply::Interrupted => {}
        }
    }
    Ok(None)
}

/// Whether two states have the same position. The boards are compared too, since a restored backup repeats steps.
fn is_same_position(one: &State, other: &State) -> bool {
    (one.step, &one.board) == (other.step, &other.board) && other.result.is_none()
}

/// Asks the program for a move, and goes on printing the room's changes and declining offers while it thinks.
async fn ask_for_move(session: &mut Session, bot: &mut Bot) -> Result<Reply, Error> {
    const RETRY: Duration = Duration::from_millis(500);
    let state = session.room.state.clone();
    let game = session.room.description.clone();
    let history = session.history();
    let mut answer = pin!(async {
        let moves = if bot.needs_history() { moves_before(&history, &state).await } else { Some(Vec::new()) };
        let Some(moves) = moves else {
            sleep(RETRY).await;
            return Reply::Interrupted;
        };
        bot.choose(&state, &game, &moves).await.map_or_else(Reply::Fault, Reply::Move)
    });
    while session.room.state.result.is_none() {
        decline_offer(session)?;
        tokio::select! {
            answer = &mut answer => return Ok(answer),
            heard = print_next_notice(session) => heard?,
        }
    }
    Ok(Reply::Interrupted)
}

/// Fetches the moves that led to a state. `None` if the server does not answer, or the position has changed. One page
/// is enough, since only classic Othello needs this.
async fn moves_before(history: &HistoryFetcher, state: &State) -> Option<Vec<PastMove>> {
    history.moves(0, History::MAX_PAGE).await.ok().filter(|page| page.step == state.step).map(|page| page.moves)
}

/// Says no to whatever the opponent proposes, since a program cannot be asked.
fn decline_offer(session: &mut Session) -> Result<(), Error> {
    if session.room.offer_to_answer().is_some() && !session.is_busy() { session.act(Action::Decline) } else { Ok(()) }
}

/// Waits for the next change, and prints it. It is safe to cancel.
async fn print_next_notice(session: &mut Session) -> Result<(), Error> {
    const RETRY_DELAY: Duration = Duration::from_millis(250);
    match session.next().await? {
        Notice::Update(events) => {
            let told = events.iter().filter_map(|event| narrator(session).event(event));
            for line in told {
                say(&line);
            }
        }
        Notice::Refused(refusal) if refusal.code != Code::GameOver => {
            say(&refusal.message);
            // The request is about to be made again, and a server that is busy must not be hammered.
            sleep(RETRY_DELAY).await;
        }
        Notice::Lost(cause) => say(&wording::lost(&cause)),
        Notice::Undelivered(message, why) => say(&delivery::undelivered(&message, &why, &session.room.description)),
        Notice::RolledBack(rollback) => say(&delivery::rollback(rollback)),
        Notice::Back { .. } => say("Connected again."),
        _ => {}
    }
    Ok(())
}

/// Resigns, and waits for the server to confirm it, though not for ever.
async fn resign(session: &mut Session) {
    const TIMEOUT: Duration = Duration::from_secs(30);
    let resigning = async {
        while session.room.state.result.is_none() {
            if !session.is_busy() {
                session.act(Action::Resign)?;
            }
            print_next_notice(session).await?;
        }
        Ok::<(), Error>(())
    };
    if !matches!(timeout(TIMEOUT, resigning).await, Ok(Ok(()))) {
        say("The server has not confirmed the resignation.");
    }
}

/// Tells of the session's room as to a watcher, since whoever reads the output is not the player.
fn narrator(session: &Session) -> Narrator<'_> {
    Narrator::neutral(&session.room.state, &session.room.description)
}

/// Prints lines. The game goes on even if nobody reads them.
fn say(text: &str) {
    for line in text.lines() {
        _ = writeln!(io::stdout(), "{}", printable(line));
    }
}
