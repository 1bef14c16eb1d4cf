//! A certificate authority that exists for one test.

use std::path::PathBuf;
use std::process::Command;

use super::Home;

/// An authority, and the certificate for `localhost` that it has signed.
pub(crate) struct Certificates(Home);

impl Certificates {
    /// Makes both with the `openssl` command.
    pub(crate) fn new() -> Self {
        let home = Home::new();
        home.write("empty.cnf", "[req]\ndistinguished_name = name\n[name]\n");
        for options in [
            "-subj /CN=authority -addext basicConstraints=critical,CA:TRUE -keyout authority.key -out authority.pem",
            "-subj /CN=localhost -addext subjectAltName=DNS:localhost -keyout key.pem -out certificate.pem \
             -CA authority.pem -CAkey authority.key",
        ] {
            let request = "req -config empty.cnf -x509 -days 2 -noenc -newkey ec -pkeyopt ec_paramgen_curve:P-256";
            let mut openssl = Command::new("openssl");
            openssl.args(request.split(' ')).args(options.split(' ')).current_dir(home.path(""));
            let made = openssl.output().expect("openssl is installed");
            assert!(made.status.success(), "{}", String::from_utf8_lossy(&made.stderr));
        }
        Self(home)
    }

    /// What a client has to trust.
    pub(crate) fn authority(&self) -> PathBuf {
        self.0.path("authority.pem")
    }

    /// The paths of the server's certificate and its key.
    pub(super) fn of_server(&self) -> [String; 2] {
        ["certificate.pem", "key.pem"].map(|name| self.0.path(name).display().to_string())
    }
}
