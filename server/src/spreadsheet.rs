//! Keeps what people have typed from becoming a formula, when a file of CSV is opened in a spreadsheet.

use oddclusters_protocol::printable;

/// A name with an apostrophe before each sign that could start a formula: at its start, or after a semicolon or a comma,
/// where a spreadsheet with other settings starts a cell. Spaces and quotes in between do not hide the sign.
pub fn inert(name: &str) -> String {
    let mut text = String::new();
    let mut may_start_cell = true;
    for letter in printable(name).chars() {
        if may_start_cell && "=+-@＝＋－＠".contains(letter) {
            text.push('\'');
        }
        text.push(letter);
        may_start_cell = matches!(letter, ';' | ',') || may_start_cell && (letter.is_whitespace() || letter == '"');
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_cell_can_start_with_a_formulas_sign_and_other_names_stay_as_they_are() {
        let names = ["=1+1", "@SUM(A1)", "＝A1", "x; \"-2", "\t=1", "Anne-Marie", "a@b; c"];
        assert_eq!(names.map(inert), ["'=1+1", "'@SUM(A1)", "'＝A1", "x; \"'-2", "\u{fffd}=1", "Anne-Marie", "a@b; c"]);
    }
}
