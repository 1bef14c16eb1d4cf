//! The study board's list of moves: the game's in columns with their mistakes marked, and each variation under the row
//! that it branches from.

use oddclusters_protocol::Grade;
use ratatui::layout::Rect;
use ratatui::style::{Style, Stylize};
use ratatui::text::Span;

use crate::text::analysis;
use crate::tui::message::{Node, Target};
use crate::tui::state::Study;
use crate::tui::view::canvas::{Canvas, in_view, take};
use crate::tui::view::theme::Theme;

/// A piece of a row, and the position that a click on it goes to.
type Word = (Span<'static>, Option<Node>);

/// Draws a heading, and the rows around the move that is shown. Its cost does not grow with the game.
pub(super) fn draw(study: &Study, canvas: &mut Canvas<'_>, mut area: Rect) {
    let total = study.tree.length();
    let heading = match study.at {
        Node::Game(moves) if total > 0 => format!("Move {moves} of {total}"),
        Node::Variation(_) if total > 0 => "Variation".to_owned(),
        _ => "Moves".to_owned(),
    };
    canvas.heading(&mut area, &heading);
    if total == 0 && !study.tree.has_variations() && !study.is_live {
        return canvas.text(&mut area, "Play moves for both sides, and they are listed here.", Style::new().dim());
    }
    let rows = Lister { study, theme: canvas.theme, width: area.width.into() }.rows(area.height.into());
    let present = rows.iter().position(|row| row.iter().any(|(_, node)| *node == Some(study.at))).unwrap_or(0);
    for row in &rows[in_view(rows.len(), present, area.height.into())] {
        let mut rest = take(&mut area, 1);
        for (span, node) in row {
            canvas.spot(&mut rest, span.clone(), node.map(Target::Position));
        }
    }
}

/// Lays out the moves of one board at one width.
#[derive(Clone, Copy)]
struct Lister<'a> {
    study: &'a Study,
    theme: Theme,
    width: usize,
}

impl Lister<'_> {
    /// The game's rows to so many on either side of the move that is shown, with their variations.
    fn rows(self, reach: u32) -> Vec<Vec<Word>> {
        let Study { tree, description, at, .. } = self.study;
        let digits = tree.length().max(10).ilog10() as usize + 1;
        let name = if description.is_lettered() { "d3?? ".len() } else { "10,10?? ".len() };
        let columns = ((self.width + 1) / (digits + 1 + name) / 2 * 2).max(1) as u32;
        let middle = tree.branch_point(*at) / columns;
        let last = tree.length().saturating_sub(1) / columns;
        let mut rows = Vec::new();
        for row in middle.saturating_sub(reach)..=last.min(middle + reach) {
            let numbers = row * columns + 1..=tree.length().min((row + 1) * columns);
            let words: Vec<_> = numbers.clone().flat_map(|number| self.played(number, digits, name)).collect();
            rows.extend((!words.is_empty()).then_some(words));
            let forks = numbers.map(|number| number - 1).chain((row == last).then_some(tree.length()));
            for start in forks.flat_map(|moves| tree.children(Node::Game(moves))) {
                if matches!(start, Node::Variation(_)) {
                    rows.extend(self.wrapped(self.variation(start)));
                }
            }
        }
        rows
    }

    /// One of the game's moves: its number in so many digits, and its name and mark padded to so many characters.
    fn played(self, number: u32, digits: usize, width: usize) -> [Word; 3] {
        let node = Node::Game(number);
        let verdict = self.study.verdict(node).filter(|verdict| verdict.better.is_some());
        let style = match verdict.map(|verdict| verdict.grade) {
            Some(Some(Grade::Blunder)) => self.theme.danger(),
            Some(Some(Grade::Mistake)) => self.theme.warning(),
            Some(_) => self.theme.warning().not_bold(),
            None => Style::new(),
        };
        let name = self.name(node, verdict.map_or("", analysis::mark), style);
        let padding = " ".repeat(width.saturating_sub(name.width()));
        [format!("{number:>digits$}.").dim(), name, padding.into()].map(|span| (span, Some(node)))
    }

    /// The moves of a variation, each as the words that stay together on a row. Where it forks, the later moves follow
    /// the first in brackets.
    fn variation(self, start: Node) -> Vec<Vec<Word>> {
        let tree = &self.study.tree;
        let mut moves = Vec::new();
        let mut is_numbered = true;
        for node in tree.onwards(start) {
            let number = is_numbered.then(|| format!("{}.", tree.depth(node)).dim());
            let name = self.name(node, "", Style::new().italic());
            moves.push(number.into_iter().chain([name]).map(|span| (span, Some(node))).collect());
            is_numbered = false;
            let parent = tree.parent(node).filter(|_| node != start);
            for other in parent.into_iter().flat_map(|parent| tree.children(parent).skip(1)) {
                let mut inner = self.variation(other);
                inner[0].insert(0, ("(".dim(), None));
                if let Some(last) = inner.last_mut() {
                    last.push((")".dim(), None));
                }
                moves.extend(inner);
                is_numbered = true;
            }
        }
        moves
    }

    /// A variation's moves in indented rows.
    fn wrapped(self, moves: Vec<Vec<Word>>) -> Vec<Vec<Word>> {
        let width = |words: &[Word]| words.iter().map(|(span, _)| span.width()).sum::<usize>();
        let mut rows = Vec::new();
        let mut row = vec![(" └".dim(), None)];
        for words in moves {
            if width(&row) + 1 + width(&words) > self.width {
                rows.push(std::mem::replace(&mut row, vec![("  ".into(), None)]));
            }
            row.push((" ".into(), None));
            row.extend(words);
        }
        rows.push(row);
        rows
    }

    /// The name of the move that leads to a position, with a mark. That of the position shown is picked out.
    fn name(self, node: Node, mark: &str, style: Style) -> Span<'static> {
        let name = self.study.tree.square(node).and_then(|square| self.study.description.name(square));
        let style = if node == self.study.at { self.theme.accent().reversed() } else { style };
        Span::styled(format!("{}{mark}", name.unwrap_or_default()), style)
    }
}
