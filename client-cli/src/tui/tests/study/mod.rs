//! The study board: opening games, values, variations, setting up, retrying mistakes, and playing from a position.

mod opening;
mod playing_on;
mod retrying;
mod server;
mod setting_up;
mod values;
mod variations;

use crossterm::event::KeyCode;

use self::server::judged;
use super::driver::Driver;
use super::fixtures;
use super::gallery::typed;

/// Every screen of the study board, by name.
pub(super) fn all() -> Vec<(&'static str, Driver)> {
    let [clusters, fifteen, classic] = &fixtures::games();
    vec![
        ("study_menu", typed(Driver::new(), "v")),
        ("study_paste", typed(Driver::new(), "vp")),
        ("study_list", typed(opening::file_of_games(), "ada")),
        ("study_tags", typed(judged(classic), "i")),
        ("study_keys", typed(judged(classic), "?")),
        ("study_waiting", server::opened(clusters)),
        ("study_before_mistake", judged(classic).asking("n").pressing(&[KeyCode::Down; 2])),
        ("study_after_mistake", judged(clusters).asking("nnn\n")),
        ("study_15", judged(fifteen).asking("n")),
        ("study_exact", judged(classic).pressing(&[KeyCode::End, KeyCode::Left])),
        ("study_variations", variations::branched()),
        ("study_copy", typed(judged(classic), "y")),
        ("study_setup", judged(clusters).asking("n").asking("sc3oc4x")),
        ("study_setup_15", judged(fifteen).asking("s7,7x")),
        ("study_whose_mistakes", typed(judged(classic), "r")),
        ("study_retry", judged(classic).asking("r2")),
        ("study_retry_solved", judged(classic).asking("r2").asking("a2\n")),
        ("study_play_from_here", judged(classic).asking("np")),
        ("study_old_server", values::on_old_server()),
        ("study_live", opening::live()),
    ]
}
