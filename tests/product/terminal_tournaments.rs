//! Tournaments in the terminal: run by the command alone, and entered by bots, scripts and people.

use serde_json::Value;

use crate::bots::{FIRST_LEGAL, home_with, spawn};
use crate::harness::{Finished, Home, Process, Server};

/// A server, and a tournament that Olga has announced on it.
struct Club {
    server: Server,
    organiser: Home,
    id: String,
    link: String,
}

impl Club {
    /// Announces "Club night" with these options.
    fn announce(options: &str) -> Self {
        let server = Server::start();
        let organiser = Home::signed_up(&server, "Olga", "");
        let printed = organiser.run(&format!("tournament create 'Club night' {options}"), &[]).success();
        let [id, link] = printed.lines().map(String::from).collect::<Vec<_>>().try_into().unwrap();
        assert_eq!(link, format!("{}/t/{id}", server.url()));
        Self { server, organiser, id, link }
    }

    /// Runs one of `tournament`'s commands as the organiser. The arguments follow the tournament's ID.
    fn run(&self, command: &str, arguments: &str) -> Finished {
        self.organiser.run(&format!("tournament {command} {} {arguments}", self.id), &[])
    }

    /// The machine of a new player, who has entered.
    fn entrant(&self, name: &str) -> Home {
        let home = Home::signed_up(&self.server, name, "");
        home.run(&format!("tournament enter {} --no-wait", self.link), &[]).success().shows(&[name, "is entered."]);
        home
    }

    /// Enters a new bot's account and starts its program, which has room for one game at a time.
    fn bot(&self, name: &str) -> (Home, Process) {
        let home = home_with(FIRST_LEGAL);
        home.sign_in(&self.server, &format!("{name} --sign-up --bot"));
        home.run(&format!("tournament enter {}", self.link), &[]).success().shows(&["is entered.", "oddclusters bot"]);
        let mut bot = spawn(&home, "bot --max-games 1 -- sh bot.sh");
        bot.expect("Waiting in the lobby");
        (home, bot)
    }

    /// The whole tournament.
    fn json(&self) -> Value {
        serde_json::from_str(&self.run("show", "--json").success()).unwrap()
    }
}

#[test]
fn the_command_alone_runs_a_tournament_of_two_standing_bots() {
    let club = Club::announce("--game othello-8 --round-robin --double --public");
    let [(_home, mut first), _second] = ["Ann", "Ben"].map(|name| club.bot(name));
    // Ann has no room for another game, which must not keep her from her pairings.
    let mut challenger = club.organiser.spawn("play --invite Ann --clock 30+0 --turns 9");
    challenger.expect("Ann has joined.");
    Home::new().run(&format!("lobby --server {}", club.server.url()), &[]).success().shows(&["Club night", &club.link]);

    club.run("start", "--wait").success().shows(&["Round 1 has begun.", "Board", " to "]);
    club.run("start", "1").success().shows(&["Round 1 has begun."]);
    club.run("start", "--wait").success().shows(&["Round 2 has begun."]);
    club.run("start", "").failure(1).shows(&["The tournament is over."]);
    first.expect("(Club night, round 2, board 1)");

    let tournament = club.json();
    assert_eq!(tournament["ending"], "completed");
    assert!(tournament["standings"].as_array().unwrap().iter().all(|line| line["points"] == 1.0), "{tournament}");
    club.run("show", "").success().shows(&["A double round robin", "Round 1", "Round 2", "(bot)"]).lacks("forfeit");
    club.organiser.write("all.pgn", &*club.run("games", "").success());
    assert_eq!(club.organiser.run("replay all.pgn --json", &[]).success().lines().count(), 2);
    let csv = club.server.get(&format!("/api/v1/tournaments/{}/standings", club.id)).body;
    assert_eq!(*club.run("standings", "").success(), *csv);
    club.organiser.run("tournament list", &[]).success().shows(&[&club.id, "Club night", "over"]);
}

#[test]
fn an_organiser_adds_excuses_and_withdraws_players_and_sets_results_as_people_write_them() {
    let club = Club::announce("--days 3 --rounds 3");
    let [ada, ..] = ["Ada", "Bo", "Cy", "Di"].map(|name| Home::signed_up(&club.server, name, ""));
    let added = club.run("add", "Ada Bo Nobody Cy Di");
    added.output.shows(&["Ada is entered.", "Di is entered."]);
    added.failure(1).shows(&["Nobody"]);
    club.run("excuse", "1 Cy").success();
    club.run("excuse", "1 Bo").success();
    club.run("excuse", "1 Bo --undo").success();
    club.run("withdraw", "Di").success();
    ada.run(&format!("tournament start {}", club.link), &[]).failure(1).shows(&["organiser"]);
    for _ in 0..2 {
        club.run("start", "").success().shows(&["Round 1 has begun.", "playing"]).lacks("Cy").lacks("Di");
    }
    ada.run("rooms", &[]).success().shows(&["Club night, round 1", "Bo"]);
    for typed in ["½-½", "1/2", "0.5-0.5", "Draw", "1/2-1/2"] {
        club.run("result", &format!("1 1 {typed}")).success().shows(&["0.5-0.5 (set)"]);
    }
    for typed in ["1", "0", "1-1", "½-0", "2-0", "won"] {
        club.run("result", &format!("1 1 {typed}")).failure(2).shows(&["Write 1-0"]);
    }
    club.run("result", "1 1 0:1 --score 10-14").success().shows(&["0-1 (set)"]);
    assert_eq!(club.json()["standings"][0]["piece_difference"], 4);
    club.run("end", "").success();
    club.run("show", "").success().shows(&["its organiser ended it", "wins."]);
}

#[test]
fn a_script_plays_each_round_through_a_restart_and_sees_the_standings() {
    let mut club = Club::announce("--turns 1 --round-robin --double --pause 0");
    let _bot = club.bot("Robot");
    let home = Home::signed_up(&club.server, "Ada", "");
    let mut ada = home.spawn(&format!("tournament enter {}", club.link));
    ada.expect("Waiting for round 1.");
    club.server.kill();
    club.server.restart();
    ada.expect("Connected again.");
    ada.type_line("takeback");
    ada.type_line("h8");
    ada.type_line("h7");
    club.run("start", "").success();
    ada.finish().success().shows(&[
        "Club night, round 1, board 1",
        "to move, or forfeits.",
        "no abort, takeback or rematch",
        "Ada plays h8.",
        "Club night, round 2, board 1",
        "Ada plays h7.",
        "Ada (you)",
        "The tournament is over.",
        "Your place: 1 of 2, with 1 point.",
    ]);
}

#[test]
fn a_newcomer_signs_up_on_the_full_screen_plays_and_returns_to_the_standings() {
    let club = Club::announce("--turns 1 --round-robin --double");
    let (_bot, home) = (club.bot("Robot"), Home::new());
    let mut screen = home.screen(&format!("join {}", club.link));
    screen.see("sign up").press("u").see("New password").press(&format!("Ada\r{0}\r{0}\r", Home::PASSWORD));
    screen.see("You are entered.").see("Ada (you)");
    club.run("start", "").success();
    screen.see("Club night, round 1, board 1").see("Your move").see("or forfeits").press("h8\r");
    screen.see("Enter standings").press("\x1b").see("You drew with Robot.").see("Round 1 of 2 is over.");
    screen.press("w").see("Withdraw,").press("y").see("Ada is withdrawn.").see_no("w withdraw").press("q").success();
    assert!(club.json()["standings"].to_string().contains(r#""withdrawn":"own""#));
}

#[test]
fn a_person_in_another_game_is_told_in_plain_mode_and_then_watches_what_remains() {
    let club = Club::announce("--rounds 2");
    let [ada, ..] = ["Ada", "Bo", "Cy", "Di"].map(|name| club.entrant(name));
    let mut terminal = ada.terminal("play --plain");
    terminal.expect("Square:");
    club.run("start", "").success();
    terminal.answer("Round 1 of Club night has begun", "tournament");
    terminal.expect("Club night, round 1, board ");
    let other = if *terminal.expect("\n").trim() == *"1" { 2 } else { 1 };
    terminal.type_line("resign");
    terminal.answer("Resign, and lose", "y");
    terminal.answer("Tournament:", &format!("watch {other}")).shows(&["Ada (you)", "1 game to finish", "You lost to"]);
    terminal.expect("You are watching.");
    club.run("result", &format!("1 {other} draw")).success();
    terminal.answer("Tournament:", "quit").shows(&["The organiser has stopped the game."]);
    terminal.success().shows(&["You are still entered", &club.link]);
}

#[test]
fn a_forfeit_is_worded_as_one_and_a_bare_id_finds_the_tournament() {
    let club = Club::announce("--rounds 1 --first-move 5");
    let (_bot, ada) = (club.bot("Robot"), Home::signed_up(&club.server, "Ada", ""));
    let mut terminal = ada.terminal(&format!("join {} --plain", club.id));
    terminal.expect("Whoever makes no first move within 5 s forfeits");
    club.run("start", "--wait").success().shows(&["(forfeit)"]);
    terminal.success().shows(&["Ada made no first move in time.", "Robot wins by forfeit.", "Your place: 2 of 2"]);
    ada.run("history", &[]).success().shows(&["Club night, round 1", "forfeited"]);
}

#[test]
fn what_is_missing_is_named() {
    let (club, guest) = (Club::announce(""), Home::new());
    guest.run(&format!("tournament enter {}", club.link), &[]).failure(1).shows(&["oddclusters login"]);
    guest.run(&format!("tournament show {}", club.id), &[]).failure(1).shows(&["link, or --server"]);
    guest.run(&format!("tournament show {}/wall", club.link), &[]).success().shows(&["Nobody has entered."]);
    guest.run(&format!("watch {}/t/0000-0000", club.server.url()), &[]).failure(1).shows(&["tournament"]);
    guest.run(&format!("tournament show {}", club.server.link(&club.id)), &[]).failure(2).shows(&["tournament's ID"]);

    let locked = Server::start_with("--key sesame");
    let member = Home::signed_up(&locked, "Ada", "--key sesame");
    member.run("tournament create Cup", &[]).failure(1).shows(&["--key"]);
    member.run("tournament create Cup --key sesame", &[]).success();
}
