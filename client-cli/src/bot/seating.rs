//! `bot`: plays one game in a room with a program's moves.

use std::io::{self, Write};
use std::pin::pin;
use std::time::Duration;

use oddclusters_protocol::{Code, History, PastMove, Square, State, printable};
use tokio::time::{sleep, timeout};

use super::{Bot, Dialect, Fault, Program};
use crate::session::{Action, Notice, Past, Session};
use crate::{Client, Error, RoomAddress, wording};

/// Plays until the game ends. No seat is taken for a program that cannot play, and one that fails later resigns.
pub(crate) async fn play(client: &Client, address: &RoomAddress, program: &Program) -> Result<(), Error> {
    let unfit = |fault| Error::Said(format!("No seat was taken. The program {fault}"));
    let mut bot = Bot::start(program).map_err(unfit)?;
    bot.prove_alive().await.map_err(unfit)?;
    if program.dialect == Dialect::Gtp
        && let Ok(onlooker) = client.watch(address).await
    {
        check_game(program, &onlooker)?;
    }
    let mut session = client.join(address).await?;
    check_game(program, &session)?;
    let seats: Vec<_> = session.seats.iter().map(ToString::to_string).collect();
    say(&format!("{}, room {}\nThe program is {}.", session.description.title, session.room, seats.join(" and ")));

    let fault = take_turns(&mut session, &mut bot).await?;
    if fault.is_some() {
        drop(bot);
        resign(&mut session).await;
    } else {
        bot.dismiss().await;
    }
    if let Some(result) = session.state.result {
        say(&wording::ending(result, &session.state).join("\n"));
    }
    session.remember()?;
    fault.map_or(Ok(()), |fault| Err(Error::Said(format!("The program forfeits: it {fault}"))))
}

/// Fails if the program cannot play the room's game.
fn check_game(program: &Program, session: &Session) -> Result<(), Error> {
    program.dialect.objection(&session.state.game).map_or(Ok(()), |objection| Err(Error::Said(objection)))
}

/// Makes the program's moves until there is a result, or it commits a fault.
async fn take_turns(session: &mut Session, bot: &mut Bot) -> Result<Option<Fault>, Error> {
    while session.state.result.is_none() {
        decline_offer(session)?;
        if session.own_turn().is_none() || session.is_busy() || session.lost_at.is_some() {
            listen(session).await?;
            continue;
        }
        let step = session.state.step;
        match consult(session, bot).await? {
            Some(Ok(square)) if session.state.step == step => session.act(Action::Place(square))?,
            Some(Err(fault)) => return Ok(Some(fault)),
            _ => {}
        }
    }
    Ok(None)
}

/// Asks the program, and attends to the room meanwhile. `None` if the game ends first, or its moves are not to be had.
async fn consult(session: &mut Session, bot: &mut Bot) -> Result<Option<Result<Square, Fault>>, Error> {
    const RETRY: Duration = Duration::from_millis(500);
    let (state, game, past) = (session.state.clone(), session.description.clone(), session.past());
    let mut answer = pin!(async {
        let moves = if bot.needs_past() { history(&past, &state).await } else { Some(Vec::new()) };
        let Some(moves) = moves else {
            sleep(RETRY).await;
            return None;
        };
        Some(bot.choose(&state, &game, &moves).await)
    });
    while session.state.result.is_none() {
        decline_offer(session)?;
        tokio::select! {
            answer = &mut answer => return Ok(answer),
            heard = listen(session) => heard?,
        }
    }
    Ok(None)
}

/// The moves that led to a state, unless the server is away or the room has moved on. Othello's fit on one page.
async fn history(past: &Past, state: &State) -> Option<Vec<PastMove>> {
    past.moves(0, History::MAX_PAGE).await.ok().filter(|page| page.step == state.step).map(|page| page.moves)
}

/// Says no to whatever the opponent proposes, since a program cannot be asked.
fn decline_offer(session: &mut Session) -> Result<(), Error> {
    if session.offer_to_answer().is_some() && !session.is_busy() { session.act(Action::Decline) } else { Ok(()) }
}

/// Waits for the next change, and prints it. It is safe to cancel.
async fn listen(session: &mut Session) -> Result<(), Error> {
    const BREATHER: Duration = Duration::from_millis(250);
    match session.next().await? {
        Notice::Update(events) => {
            let told = events.iter().filter_map(|event| wording::event(event, &session.state, &session.description));
            told.for_each(|line| say(&line));
        }
        Notice::Refused(refusal) if refusal.code != Code::GameOver => {
            say(&refusal.message);
            // The request is about to be made again, and a server that is busy must not be hammered.
            sleep(BREATHER).await;
        }
        Notice::Lost(cause) => say(&wording::lost(&cause)),
        Notice::Back { .. } => say("Connected again."),
        _ => {}
    }
    Ok(())
}

/// Resigns, and waits for the server to confirm it, though not for ever.
async fn resign(session: &mut Session) {
    const PATIENCE: Duration = Duration::from_secs(30);
    let resigning = async {
        while session.state.result.is_none() {
            if !session.is_busy() {
                session.act(Action::Resign)?;
            }
            listen(session).await?;
        }
        Ok::<(), Error>(())
    };
    if !matches!(timeout(PATIENCE, resigning).await, Ok(Ok(()))) {
        say("The server has not confirmed the resignation.");
    }
}

/// Prints lines. The game goes on even if nobody reads them.
fn say(text: &str) {
    text.lines().for_each(|line| _ = writeln!(io::stdout(), "{}", printable(line)));
}
