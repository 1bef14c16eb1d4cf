//! The list of a file's games, under its search.

use oddclusters_protocol::printable;
use ratatui::layout::Rect;
use ratatui::style::{Style, Stylize};
use ratatui::text::Span;

use crate::text::{table, wording};
use crate::tui::state::GameList;
use crate::tui::view::canvas::{Canvas, centred, in_view, take, typing};

/// Draws the screen. Its cost does not grow with the file.
pub(crate) fn draw(list: &GameList, canvas: &mut Canvas<'_>, area: Rect) {
    const WIDEST: u16 = 120;
    let mut area = centred(area, WIDEST, area.height);
    take(&mut area, 1);
    let all = wording::count(list.entries.len(), "game");
    let count = if list.found.len() < list.entries.len() { format!("{} of {all}", list.found.len()) } else { all };
    let mut search = vec![Span::styled("Search: ", canvas.theme.accent())];
    search.extend(typing(&list.search, area.width / 2));
    search.extend(list.search.value().is_empty().then(|| "type a name, an event or a date".dim()));
    canvas.split_line(&mut area, search, count.dim());
    take(&mut area, 1);
    if list.found.is_empty() {
        return canvas.text(&mut area, "No game has all of those words.", Style::new().dim());
    }

    let shown = in_view(list.found.len(), list.selected, usize::from(area.height).saturating_sub(1));
    let entries = || shown.clone().filter_map(|row| list.entry(row));
    let name_width = usize::from(area.width / 5 + 2);
    let headings = ["", "Player 1", "Score", "Player 2", "Moves", ""].map(String::from).into();
    let cells = entries().map(|entry| {
        let cells = entry.cells.iter().take(if entry.game.is_ok() { usize::MAX } else { 1 });
        let is_name = |column| [1, 3].contains(&column);
        cells
            .enumerate()
            .map(|(column, cell)| if is_name(column) { cut(cell, name_width) } else { printable(cell) })
            .collect()
    });
    let lines = table(&[headings].into_iter().chain(cells).collect::<Vec<_>>());
    canvas.line(&mut area, format!(" {}", lines[0]).dim());
    for ((row, entry), line) in shown.clone().zip(entries()).zip(&lines[1..]) {
        let fault =
            entry.game.as_ref().err().map(|why| Span::styled(format!("  {}", printable(why)), canvas.theme.warning()));
        let line = [format!(" {line}").into()].into_iter().chain(fault).collect();
        canvas.choice(&mut area, row, row == list.selected, [line]);
    }
}

/// A name as printable text of at most so many characters.
fn cut(name: &str, length: usize) -> String {
    let name = printable(name);
    if name.chars().count() <= length { name } else { name.chars().take(length - 1).chain(['…']).collect() }
}
