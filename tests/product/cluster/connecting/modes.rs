//! Each `sslmode` and its variables, compared with psql.

use super::comparison::{Attempt, TlsServer};
use super::recipes::Recipes;
use crate::harness::Postgres;

#[test]
#[ignore = "needs PostgreSQL and openssl"]
fn each_mode_encrypts_when_libpq_does() {
    let server = TlsServer::start();
    let attempt = |user: &str, mode: &str| server.attempt(&format!("{user}@localhost"), &format!("sslmode={mode}"));
    attempt("games", "disable").is_plain();
    attempt("games", "allow").is_plain();
    attempt("games", "prefer").is_encrypted();
    attempt("games", "require").is_encrypted();
    attempt("tls_only", "disable").is_refused().shows(&["no encryption"]);
    attempt("tls_only", "allow").is_encrypted();
    attempt("plain_only", "prefer").is_plain();
    attempt("plain_only", "require").is_refused().shows(&["SSL encryption"]);
    server.attempt("tls_only@localhost", "channel_binding=require").is_encrypted();
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_server_without_tls_is_refused_only_if_tls_is_required() {
    let postgres = Postgres::start();
    let attempt = || Attempt::new(&postgres, &format!("{}?", postgres.url()));
    attempt().is_plain();
    attempt().with("PGSSLMODE", "require").is_refused().shows(&["does not support TLS"]);
    attempt().with("PGCHANNELBINDING", "require").is_refused().shows(&["channel binding"]);
}

#[test]
#[ignore = "needs PostgreSQL and openssl"]
fn a_root_certificate_is_always_checked_and_the_name_only_by_verify_full() {
    let server = TlsServer::start();
    server.recipes.issue("stranger", "stranger.example.org", "stranger", Recipes::AUTHORITY);
    let attempt = |mode, root| server.attempt("games@127.0.0.1", &format!("sslmode={mode}&sslrootcert=DIR/{root}.crt"));
    for mode in ["prefer", "require", "verify-ca"] {
        attempt(mode, "root").is_encrypted();
    }
    attempt("verify-full", "root").is_refused().shows(&["is for localhost, and not for 127.0.0.1", "verify-ca"]);
    for mode in ["require", "verify-ca", "verify-full"] {
        attempt(mode, "stranger").is_refused().shows(&["comes from CN=root.example.org", "sslrootcert"]);
    }
    attempt("prefer", "stranger").is_plain().expect_error("not encrypted");
    attempt("verify-ca", "missing").is_refused().shows(&["missing.crt", "Name a PEM file"]);
    server.attempt("games@localhost", "hostaddr=127.0.0.1&sslmode=verify-full&sslrootcert=DIR/root.crt").is_encrypted();

    // Where libpq would skip the check, or give up encryption, the server refuses.
    attempt("require", "missing").needs_psql().shows(&["missing.crt"]);
    server.attempt("games@localhost", "sslrootcert=DIR/stranger.crt").needs_psql().shows(&["comes from"]);
}

#[test]
#[ignore = "needs PostgreSQL and openssl"]
fn variables_and_the_default_file_stand_in_for_parameters() {
    let server = TlsServer::start();
    server.recipes.issue("stranger", "stranger.example.org", "stranger", Recipes::AUTHORITY);
    let [root, stranger] = ["root.crt", "stranger.crt"].map(|file| server.recipes.path(file));
    let verified = |query| server.attempt("games@localhost", query).with("PGSSLMODE", "verify-full");
    verified("").with("PGSSLROOTCERT", &root).is_encrypted();
    verified("").with("PGSSLROOTCERT", &stranger).is_refused().shows(&["comes from"]);
    verified("sslrootcert=DIR/root.crt").with("PGSSLROOTCERT", &stranger).is_encrypted();
    verified("sslmode=disable").is_plain();

    let attempt = verified("");
    attempt.is_refused();
    attempt.home.write(".postgresql/root.crt", server.recipes.read("root.crt"));
    attempt.is_encrypted();

    let by_system = |host| server.attempt(host, "sslrootcert=system").with("SSL_CERT_FILE", &root);
    by_system("games@localhost").serves();
    by_system("games@127.0.0.1").with("PGSSLMODE", "verify-ca").is_refused().shows(&["not for 127.0.0.1"]);
}

#[test]
#[ignore = "needs PostgreSQL and openssl"]
fn direct_negotiation_works_from_postgresql_17() {
    let server = TlsServer::start();
    let direct = server.attempt("games@localhost", "sslmode=require&sslnegotiation=direct");
    if server.postgres.query("SHOW server_version_num").parse::<u32>().unwrap() >= 170_000 {
        direct.is_encrypted();
    } else {
        direct.is_refused().shows(&["sslnegotiation=direct", "PostgreSQL 17 or later"]);
    }
    server.attempt("games@localhost", "sslnegotiation=direct").is_refused().shows(&["needs sslmode=require"]);
}
