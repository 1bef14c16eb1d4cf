//! The way to the database: its URL and its password.

mod certificates;
mod comparison;
mod hosts;
mod modes;
mod pooler;
mod recipes;

use crate::harness::{Home, Port, Postgres, Process, Server, Text};

/// Why `serve` does not start on a database. It never says the password.
#[track_caller]
fn refusal(url: &str) -> Text {
    let errors = Process::start(Home::new().command("serve --listen :0 --database").arg(url)).finish().failure(1);
    errors.lacks(Postgres::PASSWORD);
    errors
}

#[test]
fn a_url_that_leads_nowhere_is_explained_without_its_password() {
    let port = Port::reserve();
    let url = Postgres::url_at(&port.address.to_string());
    refusal(&url).shows(&[&format!("The database postgres at {} cannot be reached", port.address)]);
    refusal(&format!("{url}?colour=red")).shows(&["parameter colour", "not supported"]);
    refusal(&url.replace("games:", "games:a@")).shows(&["URL cannot be read"]);
    for mistake in [url.replace("postgres://", "mysql://"), url.replace("//", "/"), "password=swordfish".into()] {
        refusal(&mistake).shows(&["starts with postgres://"]);
    }
    refusal(&format!("postgres://games@db/games&password={}", Postgres::PASSWORD)).shows(&["URL cannot be read"]);
    for command in ["", "serve", "admin check", "admin delete"] {
        Home::new().run(&format!("{command} {url}"), &[]).failure(2).shows(&["--database"]).lacks(Postgres::PASSWORD);
    }
    Home::new().run(&format!("admin backup {url}"), &[]).failure(1).shows(&["admin copy"]).lacks(Postgres::PASSWORD);
    let help = Process::start(Home::new().command("serve --help").env("ODDCLUSTERS_DATABASE", url)).finish();
    help.success().lacks(Postgres::PASSWORD);
}

#[test]
#[ignore = "needs PostgreSQL"]
fn the_password_may_come_from_the_environment() {
    let (postgres, home) = (Postgres::start(), Home::new());
    refusal(&postgres.url().replace("@", "es@")).shows(&["password authentication failed"]);
    let mut check = home.command(&format!("admin check --database postgres://games@{}/postgres", postgres.address()));
    check.env("PGPASSWORD", Postgres::PASSWORD);
    Process::start(&mut check).finish().failure(1).shows(&["holds nothing of Odd Clusters"]);
    assert_eq!(postgres.query("SELECT count(*) FROM pg_namespace WHERE nspname = 'oddclusters'"), "0");
    Server::start_on(&postgres.url(), "").open_room();
    Process::start(&mut check).finish().success().shows(&["Checked 1 room"]);
}
