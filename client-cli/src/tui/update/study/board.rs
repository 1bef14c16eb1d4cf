//! The keys of the study board. No command uses a key that names a square or moves the cursor.

use crossterm::event::KeyCode::{
    self, Backspace, Char, Delete, End, Enter, Esc, Home, Left, PageDown, PageUp, Right, Tab,
};
use oddclusters_protocol::Seat;

use super::moving;
use crate::tui::message::{Effect, Node};
use crate::tui::state::{App, Choice, Dialog, Errand, Item, Menu, Screen, Study, StudyChoice, Verdicts};
use crate::tui::update::navigation::{ask, back, choose, open, quit};

/// What a key that is not for the cursor leads to, beyond any change to the board itself.
enum Outcome {
    Done,
    /// A sentence for the status line.
    Say(String),
    /// A question, and its answers.
    Ask(&'static str, Vec<Item>),
    Choose(StudyChoice),
}

/// Handles a key while no mistake is being retried.
pub(super) fn press(app: &mut App, code: KeyCode) -> Vec<Effect> {
    let Screen::Study(study) = &mut app.screen else { return Vec::new() };
    if !study.is_live && moving::steer(study, code) {
        return Vec::new();
    }
    let outcome = match code {
        _ if let Some(node) = destination(study, code) => {
            study.go(node);
            Outcome::Done
        }
        Char('q') if study.tree.has_variations() => {
            let answers = vec![answer('y', "quit", StudyChoice::Quit), Item::keyed('n', "stay", Choice::Nothing)];
            Outcome::Ask("Quit? The board's variations are not kept.", answers)
        }
        Char('q') => return quit(app),
        Char('?') => return ask(app, Dialog::Keys),
        Char('i') => {
            let tags = Menu::tags(study);
            open(app, Screen::List(tags));
            Outcome::Done
        }
        Esc if study.tree.has_variations() => {
            let answers = vec![answer('y', "leave", StudyChoice::Leave), Item::keyed('n', "stay", Choice::Nothing)];
            Outcome::Ask("Leave the board? Its variations are not kept.", answers)
        }
        Esc => return back(app),
        Char(_) | Tab if study.is_live => Outcome::Say(Study::still_played().into()),
        _ => command(study, code),
    };
    match outcome {
        Outcome::Done => {}
        Outcome::Say(sentence) => app.status_message = Some(sentence),
        Outcome::Ask(question, answers) => app.dialog = Some(Dialog::Ask(question.into(), answers)),
        Outcome::Choose(choice) => return choose(app, Choice::Study(choice)),
    }
    Vec::new()
}

/// The position that a key goes to, if it is one that steps, jumps, or returns to the game.
fn destination(study: &Study, code: KeyCode) -> Option<Node> {
    const PAGE: usize = 10;
    let Study { tree, at, .. } = study;
    let back = |moves| tree.backwards(*at).take(moves + 1).last();
    let forward = |moves| tree.onwards(*at).take(moves + 1).last();
    match code {
        Left | Backspace => back(1),
        Right => forward(1),
        Enter if !study.is_pointing || study.is_live => forward(1),
        PageUp => back(PAGE),
        PageDown => forward(PAGE),
        Home => Some(Node::Game(0)),
        End => Some(tree.end(*at)),
        Esc if matches!(at, Node::Variation(_)) => Some(Node::Game(tree.branch_point(*at))),
        _ => None,
    }
}

/// Handles a key that plays a move, or is a command.
fn command(study: &mut Study, code: KeyCode) -> Outcome {
    let say = |sentence: &str| Outcome::Say(sentence.into());
    let is_over = study.shown.state.to_move.is_none();
    match code {
        Enter | Char(' ' | 'p') if is_over => return say("No move is left here. Step back to an earlier position."),
        Enter | Char(' ') if study.is_pointing => match study.picker.confirm(&study.description) {
            Ok(Some(square)) => moving::play(study, vec![square]),
            Ok(None) => {}
            Err(fault) => return Outcome::Say(fault),
        },
        Char(' ') => match study.visible_values().and_then(|values| values.moves.first()) {
            Some(best) if study.pending.is_empty() => moving::play(study, vec![best.square]),
            _ => return say("Space plays the best move, once the values are in view."),
        },
        Tab => match study.tree.next_variation(study.at) {
            Some(start) => study.go(start),
            None => return say("There is no variation yet. Play any move to begin one."),
        },
        Char('x') | Delete => match (study.at, study.tree.parent(study.at)) {
            (Node::Variation(id), Some(parent)) => {
                study.go(parent);
                study.tree.remove(id);
            }
            _ => return say("The game's own moves stay. Only a variation's can be deleted."),
        },
        Char('v') => {
            study.shows_values ^= true;
            study.values_fault = None;
        }
        Char('n' | 'r') if study.mistakes(&Seat::BOTH).is_empty() => return Outcome::Say(why_no_mistakes(study)),
        Char('n') => go_to_next_mistake(study),
        Char('r') => return whose_mistakes(study),
        Char('p') => return Outcome::Choose(StudyChoice::Run(Errand::PlayFromHere)),
        Char('s') => return Outcome::Choose(StudyChoice::SetUp),
        Char('o') => return Outcome::Choose(StudyChoice::Menu),
        Char('y') => {
            let answers = vec![
                answer('p', "the position", StudyChoice::Run(Errand::CopyPosition)),
                answer('t', "the transcript", StudyChoice::Run(Errand::CopyTranscript)),
                answer('l', "a link", StudyChoice::Run(Errand::CopyLink)),
            ];
            return Outcome::Ask("What do you want to copy?", answers);
        }
        _ => {}
    }
    Outcome::Done
}

/// The sentence that says why the game has no mistakes to go to. Verdicts that are missing are asked for again.
fn why_no_mistakes(study: &mut Study) -> String {
    match &study.verdicts {
        Verdicts::Awaited => "The computer is still going through the game. Try again in a moment.".into(),
        Verdicts::Known(verdicts) if verdicts.is_empty() => "This position has no game, and so no mistakes.".into(),
        Verdicts::Known(_) => "The computer has found no mistake in this game.".into(),
        Verdicts::Missing(why) => {
            let why = why.clone();
            study.verdicts = Verdicts::Awaited;
            why
        }
    }
}

/// Goes to the position just before the game's next mistake. After the last, it wraps round to the first.
fn go_to_next_mistake(study: &mut Study) {
    let mistakes = study.mistakes(&Seat::BOTH);
    let befores = || mistakes.iter().map(|verdict| verdict.number.saturating_sub(1));
    let present = study.tree.branch_point(study.at);
    if let Some(before) = befores().find(|&before| before > present).or(befores().next()) {
        study.go(Node::Game(before));
    }
}

/// Retries the player's own mistakes if they played this game and made any, and otherwise asks whose.
fn whose_mistakes(study: &Study) -> Outcome {
    const LONGEST_NAME: usize = 12;
    let count = |seat| study.mistakes(&[seat]).len();
    let seats: Vec<_> = Seat::BOTH.into_iter().filter(|&seat| count(seat) > 0).collect();
    if let Some(own) = study.own_seat.filter(|own| seats.contains(own)) {
        return Outcome::Choose(StudyChoice::Retry(vec![own]));
    }
    let of_seat = |&seat: &Seat| {
        let name: String = study.recorded.name(seat).chars().take(LONGEST_NAME).collect();
        answer(['1', '2'][seat], &format!("{name} ({})", count(seat)), StudyChoice::Retry(vec![seat]))
    };
    let both = (seats.len() > 1).then(|| answer('b', "both", StudyChoice::Retry(seats.clone())));
    Outcome::Ask("Whose mistakes do you want to retry?", seats.iter().map(of_seat).chain(both).collect())
}

/// One answer to a question of the board's.
fn answer(key: char, label: &str, choice: StudyChoice) -> Item {
    Item::keyed(key, label, Choice::Study(choice))
}
