//! The last pass over a frame. It replaces characters that the terminal lacks, or could take for a command.

use oddclusters_protocol::printable;
use ratatui::buffer::Buffer;

use crate::text::Glyphs;

/// Replaces characters where need be. Every replacement is one column wide, so nothing moves.
pub(super) fn apply(buffer: &mut Buffer, glyphs: Glyphs) {
    for cell in buffer.content.iter_mut().filter(|cell| cell.symbol().len() > 1) {
        let mut characters = cell.symbol().chars();
        let first = characters.next().unwrap_or(' ');
        let is_single = characters.next().is_none();
        let replacement = match glyphs {
            _ if !is_single && printable(cell.symbol()) != cell.symbol() => Some('?'),
            Glyphs::Full => None,
            Glyphs::Console => for_console(first),
            Glyphs::Ascii => Some(for_ascii(first)),
        };
        if let Some(replacement) = replacement {
            cell.set_char(replacement);
        }
    }
}

/// The replacement for a character that the Linux console lacks. Its font has little more than the IBM PC's.
fn for_console(symbol: char) -> Option<char> {
    Some(match symbol {
        '╭' => '┌',
        '╮' => '┐',
        '╰' => '└',
        '╯' => '┘',
        '━' => '─',
        '┃' => '│',
        '▁' | '▂' | '▃' | '▅' => '▄',
        '▆' | '▇' => '█',
        '‹' | '›' | '…' | '×' | '▲' | '●' | '○' => for_ascii(symbol),
        _ => return None,
    })
}

/// The nearest thing in ASCII.
fn for_ascii(symbol: char) -> char {
    match symbol {
        '─' | '━' => '-',
        '│' | '┃' => '|',
        '\u{2500}'..='\u{257f}' => '+',
        '▁' | '▂' | '▃' => '_',
        '\u{2580}'..='\u{259f}' => '#',
        '‹' | '←' => '<',
        '›' | '→' => '>',
        '↑' | '▲' => '^',
        '↓' => 'v',
        '·' | '…' => '.',
        '•' | '●' => '*',
        '○' => 'o',
        '×' => '!',
        ascii if ascii.is_ascii() => ascii,
        _ => '?',
    }
}
