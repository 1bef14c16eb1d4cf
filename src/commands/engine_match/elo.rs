//! A match's score as a difference in Elo rating.

/// Describes the Elo difference that a score implies, with its 95% interval. A clean sweep has only one finite bound.
pub(super) fn describe(points: f64, games: f64) -> String {
    let [low, high] = wilson(points / games, games).map(difference);
    match points {
        _ if points == games => format!("at least {low:+} (95% interval {low:+} to +infinity)"),
        0.0 => format!("at most {high:+} (95% interval -infinity to {high:+})"),
        _ => format!("{:+} (95% interval {low:+} to {high:+})", difference(points / games)),
    }
}

/// Wilson's 95% confidence interval for a share of the points. Unlike the usual one it does not shrink to nothing at 0
/// and 1. It treats a draw as half a win, which makes it a little too wide.
fn wilson(share: f64, games: f64) -> [f64; 2] {
    const Z: f64 = 1.959_964;
    let prior = Z * Z / games;
    let margin = (prior * share * (1.0 - share) + prior * prior / 4.0).sqrt();
    [-margin, margin].map(|offset| (share + prior / 2.0 + offset) / (1.0 + prior))
}

/// The lead in rating that is expected to take this share of the points.
fn difference(share: f64) -> i32 {
    (400.0 * (share / (1.0 - share)).log10()).round() as i32
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_interval_is_wilsons_and_has_a_bound_even_after_a_sweep() {
        assert_eq!(describe(50.0, 100.0), "+0 (95% interval -68 to +68)");
        assert_eq!(describe(75.0, 100.0), "+191 (95% interval +113 to +269)");
        assert_eq!(describe(100.0, 100.0), "at least +566 (95% interval +566 to +infinity)");
        assert_eq!(describe(0.0, 100.0), "at most -566 (95% interval -infinity to -566)");
    }
}
