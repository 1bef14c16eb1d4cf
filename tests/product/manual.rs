//! The manual pages and the shell completions.

use crate::harness::Home;

#[test]
fn every_command_in_the_help_has_a_page_and_is_completed() {
    let home = Home::new();
    home.run("manual share", &[]).success();
    let help = home.run("-h", &[]).success();
    let listed = help.split("Commands:\n").nth(1).unwrap().lines().take_while(|line| !line.is_empty());
    let names = listed.filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
    let commands: Vec<_> = names.filter(|name| !["", "help"].contains(name)).collect();
    assert!(commands.contains(&"serve"), "{help}");
    for command in commands {
        assert!(home.read(&format!("share/man/man1/oddclusters-{command}.1")).contains(".SH SYNOPSIS"));
        for script in ["oddclusters.bash", "_oddclusters", "oddclusters.fish", "_oddclusters.ps1"] {
            assert!(home.read(&format!("share/completions/{script}")).contains(command), "{command} in {script}");
        }
    }
}

#[test]
fn a_page_names_a_variable_and_never_shows_its_value() {
    let home = Home::new();
    home.run("manual .", &[]).success();
    let page = home.read("man/man1/oddclusters.1");
    assert!(page.contains("ODDCLUSTERS_DATA_DIR"), "{page}");
    assert!(!page.replace('\\', "").contains(home.path("data").to_str().unwrap()), "{page}");
}

#[test]
fn a_folder_that_cannot_be_made_is_named() {
    let home = Home::new();
    home.write("taken", "notes");
    home.run("manual taken", &[]).failure(1).shows(&["cannot be written in taken", "Choose another folder."]);
    assert_eq!(home.read("taken"), "notes");
}
