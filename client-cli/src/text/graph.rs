//! A rating's course, as lines of text.

use super::wording;

/// Plots the rating after each game with `mark`, in so many columns and rows, between its lowest and highest values. A
/// line of dates follows. Fewer than two games have no graph.
pub(crate) fn ratings(history: &[(i64, i32)], (columns, rows): (usize, usize), mark: char) -> Vec<String> {
    const AXIS: usize = 6;
    let [(since, _), .., (until, _)] = *history else { return Vec::new() };
    let values = || history.iter().map(|&(_, rating)| f64::from(rating));
    let lowest = values().fold(f64::INFINITY, f64::min);
    let highest = values().fold(lowest + 1.0, f64::max);
    let width = columns.saturating_sub(AXIS).max(2);
    let row_at = |column: usize| {
        let at = (column * (history.len() - 1)) as f64 / (width - 1) as f64;
        let [before, after] = [at.floor(), at.ceil()].map(|index| f64::from(history[index as usize].1));
        let value = before + (after - before) * at.fract();
        ((highest - value) / (highest - lowest) * rows.saturating_sub(1) as f64).round() as usize
    };
    let line = |row: usize| {
        let label = [(0, highest), (rows - 1, lowest)].into_iter().find(|(labelled, _)| *labelled == row);
        let marks: String = (0..width).map(|column| if row_at(column) == row { mark } else { ' ' }).collect();
        format!("{:>4} |{}", label.map(|(_, value)| value.to_string()).unwrap_or_default(), marks.trim_end())
    };
    let since = wording::date(since);
    let rest = width.saturating_sub(since.len());
    (0..rows).map(line).chain([format!("{:AXIS$}{since}{:>rest$}", "", wording::date(until))]).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_graph_runs_from_the_first_rating_to_the_last_between_its_extremes() {
        let lines = ratings(&[(0, 1500), (0, 1700), (0, 1600)], (11, 3), '*');
        assert_eq!(lines[..3], ["1700 |  *", "     | * **", "1500 |*"]);
        assert!(ratings(&[(0, 1500)], (11, 3), '*').is_empty());
    }
}
