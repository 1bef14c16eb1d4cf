//! Lists in columns.

use textwrap::core::display_width;

/// Lines whose columns align, whatever the width of their characters.
pub(crate) fn table(rows: &[Vec<String>]) -> Vec<String> {
    let width = |column: usize| rows.iter().filter_map(|row| row.get(column)).map(|cell| display_width(cell)).max();
    let widths: Vec<_> = (0..).map_while(width).collect();
    let padded = |(cell, width): (&String, &usize)| format!("{cell}{}", " ".repeat(width + 2 - display_width(cell)));
    rows.iter().map(|row| row.iter().zip(&widths).map(padded).collect::<String>().trim_end().to_owned()).collect()
}
