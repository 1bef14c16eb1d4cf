//! What the server's answers do to the study board.

use oddclusters_protocol::{LinePage, Update};

use super::{moving, retry};
use crate::client::{Answer, NewGame, Question};
use crate::tui::message::{Effect, Node};
use crate::tui::state::{App, Errand, Form, Screen, Verdicts};
use crate::tui::update::navigation::open;

/// Takes in an answer, unless the screen no longer asks its question.
pub(crate) fn on_answer(app: &mut App, question: &Question, answer: Answer) -> Vec<Effect> {
    if !app.study_questions().is_some_and(|asked| asked.contains(question)) {
        return Vec::new();
    }
    match (&mut app.screen, question, answer) {
        (Screen::Setup(setup), _, Answer::Position(ref page)) if let Some(position) = page.positions.first() => {
            setup.load(&position.state);
        }
        (Screen::Setup(setup), _, answer) => {
            setup.loading = None;
            app.status_message = if let Answer::Failed(why) = answer { Some(why) } else { None };
        }
        (Screen::Study(study), _, Answer::Verdicts(mut verdicts)) => {
            verdicts.truncate(study.moves.len());
            study.verdicts = Verdicts::Known(verdicts);
        }
        (Screen::Study(study), Question::Verdicts(_), Answer::Failed(why)) => study.verdicts = Verdicts::Missing(why),
        (Screen::Study(study), _, Answer::Values(values)) => {
            study.values.insert(study.at, values);
            study.values_fault = None;
            retry::judge_again(study);
        }
        (Screen::Study(study), Question::Values(..), Answer::Failed(why)) => {
            study.values_fault = Some((study.at, why));
            retry::judge_again(study);
        }
        (_, _, Answer::Position(page)) => return on_position(app, *page),
        (_, _, Answer::Failed(why)) => return on_no_position(app, why),
        _ => {}
    }
    Vec::new()
}

/// Takes in the position after a pending move, or else runs the errand that was waiting for a line's texts.
fn on_position(app: &mut App, mut page: LinePage) -> Vec<Effect> {
    let Some(position) = page.positions.pop() else {
        return on_no_position(app, "The server sent no position.".into());
    };
    let Screen::Study(study) = &mut app.screen else { return Vec::new() };
    if let Some(&square) = study.pending.front() {
        study.tree.add(study.at, square, Update::new(position.events, position.state));
        // The player may be typing the next move already.
        let cursor = (study.picker.clone(), study.is_pointing);
        moving::play(study, Vec::new());
        (study.picker, study.is_pointing) = cursor;
        return Vec::new();
    }
    let text = match study.errand.take() {
        Some(Errand::CopyPosition) => position.text,
        Some(Errand::CopyTranscript) => page.transcript,
        Some(Errand::CopyLink) => format!("{}&at={}", page.link, study.shown.state.moves),
        Some(Errand::PlayFromHere) => return ask_how_to_play(app, page.record, None),
        None => return Vec::new(),
    };
    let in_one_line = text.split_whitespace().collect::<Vec<_>>().join(" ");
    app.status_message = Some(format!("Copied, if your terminal allows that: {in_one_line}"));
    vec![Effect::Copy(text)]
}

/// Says why a move or an errand has come to nothing. A server with no study routes can still play on from the game's own
/// moves.
fn on_no_position(app: &mut App, why: String) -> Vec<Effect> {
    let Screen::Study(study) = &mut app.screen else { return Vec::new() };
    study.pending.clear();
    if let (Some(Errand::PlayFromHere), Node::Game(moves)) = (study.errand.take(), study.at) {
        let record = study.game.saved.record();
        return ask_how_to_play(app, record, Some(moves));
    }
    app.status_message = Some(why);
    Vec::new()
}

/// Opens the form for a game that goes on from the board's position, which is that of `record` after `at` of its moves,
/// or after all.
fn ask_how_to_play(app: &mut App, record: String, at: Option<u32>) -> Vec<Effect> {
    let Screen::Study(study) = &app.screen else { return Vec::new() };
    let Some(side) = study.shown.state.to_move else { return Vec::new() };
    let mut draft = NewGame::from_position(&study.description, &app.preferences, record, at, side);
    draft.keep_within(&app.offering.presets);
    open(app, Screen::NewGame(Form { draft, selected: 0 }));
    if app.server().is_some() { vec![Effect::FetchOffering] } else { Vec::new() }
}
