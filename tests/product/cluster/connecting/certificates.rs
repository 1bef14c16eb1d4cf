//! Which certificates are accepted, compared with psql.

use super::comparison::{Attempt, TlsServer};
use super::recipes::Recipes;

/// An attempt that checks everything, against the root certificate of this name.
fn verified<'a>(server: &'a TlsServer, root: &str) -> Attempt<'a> {
    server.attempt("games@localhost", &format!("sslmode=verify-full&sslrootcert=DIR/{root}.crt"))
}

#[test]
#[ignore = "needs PostgreSQL and openssl"]
fn the_manuals_three_recipes_work() {
    let mut server = TlsServer::start();
    server.recipes.self_signed("lone", "localhost", "");
    server.recipes.issue("middle", "middle.example.org", "root", Recipes::AUTHORITY);
    server.recipes.issue("leaf", "localhost", "middle", "");
    for (chain, root) in [(&["lone"][..], "lone"), (&["server"], "root"), (&["leaf", "middle"], "root")] {
        for version in ["TLSv1.2", "TLSv1.3"] {
            server.present(chain, &format!("ssl_max_protocol_version = '{version}'"));
            server.attempt("games@localhost", "").is_encrypted();
            verified(&server, root).is_encrypted();
        }
    }
}

#[test]
#[ignore = "needs PostgreSQL and openssl"]
fn a_chain_counts_only_if_each_link_holds() {
    let mut server = TlsServer::start();
    let recipes = &server.recipes;
    recipes.issue("namesake", "root.example.org", "namesake", Recipes::AUTHORITY);
    recipes.self_signed("twin", "localhost", "");
    recipes.self_signed("other-twin", "localhost", "");
    for (name, issuer, extensions) in [
        ("plain", "root", ""),
        ("end", "root", "basicConstraints=CA:false"),
        ("unsigning", "root", "basicConstraints=CA:true\nkeyUsage=digitalSignature"),
        ("last", "root", "basicConstraints=CA:true,pathlen:0"),
        ("too-deep", "last", Recipes::AUTHORITY),
        ("narrow", "root", "basicConstraints=CA:true\nnameConstraints=permitted;DNS:example.org"),
    ] {
        recipes.issue(name, name, issuer, extensions);
        let names = if name == "narrow" { "subjectAltName=DNS:localhost" } else { "" };
        recipes.issue(&format!("under-{name}"), "localhost", name, names);
    }
    for (chain, root, cause) in [
        (&["server"][..], "namesake", "not made by the key of the certificate CN=root.example.org"),
        (&["twin"], "other-twin", "not made by the key of the certificate CN=localhost"),
        (&["server", "root"], "twin", "comes from CN=root.example.org"),
        (&["under-last"], "root", "comes from CN=last"),
        (&["under-plain", "plain"], "root", "CN=plain may not sign"),
        (&["under-end", "end"], "root", "CN=end may not sign"),
        (&["under-unsigning", "unsigning"], "root", "CN=unsigning may not sign"),
        (&["under-too-deep", "too-deep", "last"], "root", "CN=last may not sign"),
        (&["under-narrow", "narrow"], "root", "CN=narrow restricts names"),
    ] {
        server.present(chain, "");
        verified(&server, root).is_refused().shows(&[cause]);
    }
}

#[test]
#[ignore = "needs PostgreSQL and openssl"]
fn a_certificate_must_be_current_and_for_this_server() {
    let mut server = TlsServer::start();
    let recipes = &server.recipes;
    recipes.issue_dated("old", "localhost", [2001, 2002]);
    recipes.issue_dated("early", "localhost", [2101, 2102]);
    recipes.issue("client", "localhost", "root", "extendedKeyUsage=clientAuth");
    recipes.issue("odd", "localhost", "root", "1.3.6.1.4.1.32473.1=critical,ASN1:NULL");
    recipes.issue("renamed", "localhost", "root", "subjectAltName=DNS:db.example.org,IP:127.0.0.1");
    for (name, cause) in [
        ("old", "expired at 2002-01-01"),
        ("early", "not valid before 2101-01-01"),
        ("client", "not for use by a server"),
        ("odd", "critical extension"),
        ("renamed", "is for db.example.org or 127.0.0.1, and not for localhost"),
    ] {
        server.present(&[name], "");
        verified(&server, "root").is_refused().shows(&[cause]);
    }
    server.attempt("games@127.0.0.1", "sslmode=verify-full&sslrootcert=DIR/root.crt").is_encrypted();
}

#[test]
#[ignore = "needs PostgreSQL and openssl"]
fn a_key_that_is_not_supported_is_given_as_the_cause() {
    let mut server = TlsServer::start();
    server.recipes.self_signed("short", "short", "-newkey rsa:1024");
    server.recipes.issue("under-short", "localhost", "short", "");
    server.present(&["under-short"], "");
    verified(&server, "short").refusal().shows(&["CN=short has an RSA key of 1024 bits"]);

    server.recipes.self_signed("curved", "localhost", "-newkey ec -pkeyopt ec_paramgen_curve:P-521");
    server.present(&["curved"], "");
    verified(&server, "curved").needs_psql().shows(&["shares no TLS version or algorithm", "P-256, P-384"]);
}

#[test]
#[ignore = "needs PostgreSQL and openssl"]
fn a_node_may_log_in_with_a_certificate() {
    let mut server = TlsServer::start();
    server.present(&["server"], "ssl_ca_file = 'root.crt'");
    server.recipes.issue("node", "certified", "root", "");
    server.recipes.self_signed("unknown", "certified", "");
    let attempt = |files: &str| server.attempt("certified@localhost", &format!("sslmode=require{files}"));
    attempt("&sslcert=DIR/node.crt&sslkey=DIR/node.key").is_encrypted();
    attempt("").is_refused().shows(&["requires a valid client certificate"]);
    attempt("&sslcert=DIR/unknown.crt&sslkey=DIR/node.key").is_refused().shows(&["node.key is not the key of"]);
    attempt("&sslcert=DIR/node.crt&sslkey=DIR/node.crt").is_refused().shows(&["node.crt holds no key"]);
}
