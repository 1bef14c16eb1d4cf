//! A stand-in for the study board's server, and the means to drive a client against it.

use crossterm::event::KeyCode;
use oddclusters_protocol::{
    Description, Grade, Line, LinePage, LinePosition, Seat, Square, SquareValue, State, Values, Verdict,
};

use crate::client::{Answer, Origin, Question};
use crate::tui::message::{Effect, Message, OpenFor};
use crate::tui::state::{Screen, Study};
use crate::tui::tests::driver::{BEST, Driver, text};
use crate::tui::tests::fixtures::{self, Saved, square};

/// A board at the start of a file's game, before any answer has come.
pub(super) fn opened(game: &Description) -> Driver {
    let mut driver = Driver::new();
    driver.send(Message::SavedGames(Saved::of(game).opened(Origin::File, 0), OpenFor::Study));
    driver
}

/// The same board after every answer.
pub(super) fn judged(game: &Description) -> Driver {
    opened(game).asking("")
}

/// The verdicts on [`Saved`]. Moves 2, 4 and 5 had a better one, and the last three are judged exactly.
pub(super) fn verdicts(moves: &[Square]) -> Vec<Verdict> {
    let verdict = |(number, (&square, value))| Verdict::new(number, Seat::BOTH[1 - number as usize % 2], square, value);
    let mut verdicts: Vec<_> = (1..).zip(moves.iter().zip([0.5, 6.5, 3.0, 9.0, -1.0, -1.0])).map(verdict).collect();
    for (index, cost, grade) in [(1, 6.0, Grade::Mistake), (3, 6.0, Grade::Inaccuracy), (4, 10.0, Grade::Blunder)] {
        let costly = &mut verdicts[index];
        (costly.better, costly.cost, costly.grade) = (Some(square("a2")), cost, Some(grade));
    }
    for verdict in &mut verdicts[3..] {
        verdict.exact = true;
    }
    verdicts
}

/// Values for a few squares, whatever the position. They are estimates up to move 4, which one more effort makes final.
pub(super) fn values(line: &Line, effort: u8) -> Values {
    let sign = if line.moves.len().is_multiple_of(2) { 1.0 } else { -1.0 };
    let mut values = Values::default();
    values.exact = line.moves.len() > 4;
    let leads = [("a2", 2.0), ("b2", 1.0), ("c2", -1.0), ("h8", -4.0), ("d2", -12.0), ("c7", -14.0)];
    let free = leads.into_iter().filter(|(name, _)| !line.moves.contains(&square(name)));
    values.moves = free.map(|(name, lead)| SquareValue::new(square(name), sign * lead, values.exact)).collect();
    values.value = values.moves[0].value;
    values.best_line = ["a2", "e3", "f3"].map(square).into();
    values.next_effort = (effort == 0 && !values.exact).then_some(1);
    values
}

/// The page for a line's end. Only a taken square is refused, and any start but an empty one.
fn position(line: &Line) -> Answer {
    if line.start.is_some() {
        return Answer::Failed("The cluster at a1 has an even size.".into());
    }
    let game = fixtures::games().into_iter().find(|game| game.game == line.game).unwrap();
    let mut state: State = fixtures::room(&game, tokio::time::Instant::now()).state;
    let mut events = Vec::new();
    for &square in &line.moves {
        if state.board.owner(square).is_some() {
            return Answer::Failed("That square is taken.".into());
        }
        events = fixtures::place(&mut state, square, &[]);
    }
    let names: String = line.moves.iter().filter_map(|&square| game.name(square)).collect();
    let mut page = LinePage::default();
    page.positions.push(LinePosition::new(events, state, format!("position after {names}")));
    page.record = format!("record of {names}");
    page.link = format!("https://games.example/study#moves={names}");
    page.transcript = names;
    Answer::Position(page.into())
}

impl Driver {
    /// The study board on the screen.
    #[track_caller]
    pub(super) fn study(&self) -> &Study {
        let Screen::Study(study) = &self.app.screen else { panic!("no study board in\n{}", self.text()) };
        study
    }

    /// What the screen wants to know.
    pub(super) fn questions(&self) -> Vec<Question> {
        self.app.study_questions().unwrap_or_default()
    }

    /// Answers questions until the screen has none left, and returns the effects.
    pub(super) fn settle_with(&mut self, answer: impl Fn(&Question) -> Answer) -> Vec<Effect> {
        let mut effects = Vec::new();
        while let Some(question) = self.questions().into_iter().next() {
            let answer = answer(&question);
            effects.extend(self.send(Message::Answer(question, answer)));
        }
        effects
    }

    /// The same, as a server that can do everything.
    pub(super) fn settle(&mut self) -> Vec<Effect> {
        self.settle_with(|question| match question {
            Question::Position(line) => position(line),
            Question::Values(line, effort) => Answer::Values(values(line, *effort)),
            Question::Verdicts(game) => Answer::Verdicts(verdicts(&game.saved.line().moves)),
        })
    }

    /// The client after these keys, and the answers to what they ask.
    pub(super) fn asking(mut self, keys: &str) -> Self {
        self.keys(keys);
        self.settle();
        self
    }

    /// The client after these keys, each followed by its answers.
    pub(super) fn pressing(mut self, codes: &[KeyCode]) -> Self {
        for &code in codes {
            self.press(code);
            self.settle();
        }
        self
    }

    /// Clicks where these words last stand at 80×24, long enough after any other click.
    #[track_caller]
    pub(super) fn click_on(&mut self, words: &str) -> Vec<Effect> {
        let (frame, targets) = self.draw(BEST, (80, 24));
        let screen = text(&frame);
        let find = |(y, line): (usize, &str)| Some((line[..line.rfind(words)?].chars().count() as u16, y as u16));
        let (x, y) =
            screen.lines().enumerate().filter_map(find).last().unwrap_or_else(|| panic!("no {words}\n{screen}"));
        self.wait(1000);
        self.send(Message::Click(targets.at(x, y).unwrap_or_else(|| panic!("{words} takes no click\n{screen}"))))
    }
}
