//! The study board's menus: what to open, and a game's tags.

use oddclusters_protocol::{Description, Line, PlayerKind, Seat, printable};

use super::Study;
use crate::client::Opening;
use crate::text::{study, table};
use crate::tui::message::{Effect, OpenFor};
use crate::tui::state::{Choice, Field, Item, Menu, MenuKind, StudyChoice};

impl Menu {
    /// The ways to bring something to the study board. A file is among them if the client `has_files`.
    pub(crate) fn study(games: &[Description], has_files: bool) -> Self {
        let openings = [
            has_files.then(|| Item::keyed('f', "Open a file", Choice::Type(Field::GameFile(OpenFor::Study)))),
            Some(Item::keyed(
                'p',
                "Paste a game, a position, a room's ID or a link",
                Choice::Type(Field::GameText(OpenFor::Study)),
            )),
            Some(Item::keyed('s', "Set up a position", Choice::Study(StudyChoice::SetUp))),
        ];
        let starts = games.iter().zip('1'..).map(|(game, key)| {
            let open = Choice::Do(Effect::Study(Opening::Line(Line::new(&game.game))));
            Item { group: Some("Or begin at the start of"), ..Item::keyed(key, &game.title, open) }
        });
        Self { kind: MenuKind::Study, items: openings.into_iter().flatten().chain(starts).collect(), selected: 0 }
    }

    /// Everything that was recorded about a game. Choosing a line shows the whole of a value that is cut short.
    pub(crate) fn tags(study: &Study) -> Self {
        let players = Seat::BOTH.map(|seat| {
            let is_computer = study.recorded.players[seat].as_ref().is_some_and(|it| it.kind == PlayerKind::Computer);
            let kind = if is_computer { " (the computer)" } else { "" };
            (study::side(seat, &study.description), format!("{}{kind}", study.recorded.name(seat)))
        });
        let result = ("Result".to_owned(), study::result(&study.recorded, &study.description));
        let turns = study.recorded.turns.map(|turns| ("Turns".to_owned(), turns.to_string()));
        let tags = players.into_iter().chain([result]).chain(turns).chain(study.tags.iter().cloned());
        let rows: Vec<_> = tags.map(|(name, value)| vec![printable(&name), printable(&value)]).collect();
        let items = table(&rows).into_iter().zip(&rows).map(|(label, row)| Item {
            key: None,
            label,
            group: None,
            choice: Choice::Explain(row.join(": ")),
        });
        Self { kind: MenuKind::Tags, items: items.collect(), selected: 0 }
    }
}
