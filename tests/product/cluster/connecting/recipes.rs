//! Makes certificates in the ways that PostgreSQL's manual teaches: RSA keys, a common name, and no extension unless
//! one is asked for. OpenSSL before 3.2 gives such a certificate version 1.

use std::process::Command;

use crate::harness::Home;

/// A folder of `NAME.crt` and `NAME.key` files.
pub(super) struct Recipes(Home);

impl Recipes {
    /// The extension that makes a certificate an authority.
    pub(super) const AUTHORITY: &str = "basicConstraints=critical,CA:true";

    /// Starts with an authority called `root`.
    pub(super) fn new() -> Self {
        let recipes = Self(Home::new());
        recipes.issue("root", "root.example.org", "root", Self::AUTHORITY);
        recipes
    }

    /// Makes a key and a self-signed certificate in one command, which marks it as an authority.
    pub(super) fn self_signed(&self, name: &str, common_name: &str, options: &str) {
        self.openssl(&format!(
            "req -new -x509 -days 2 -nodes -text -out {name}.crt -keyout {name}.key -subj /CN={common_name} {options}"
        ));
    }

    /// Makes a key and a request, and has `issuer` sign it. `extensions` has one on each line.
    pub(super) fn issue(&self, name: &str, common_name: &str, issuer: &str, extensions: &str) {
        self.request(name, common_name);
        let mut options = match issuer == name {
            true => format!("-signkey {name}.key"),
            false => format!("-CA {issuer}.crt -CAkey {issuer}.key -CAcreateserial"),
        };
        if !extensions.is_empty() {
            self.0.write("extensions", extensions);
            options += " -extfile extensions";
        }
        self.openssl(&format!("x509 -req -in {name}.csr -text -days 2 -out {name}.crt {options}"));
    }

    /// Has `root` sign a certificate that is valid from the start of one year to the start of another.
    pub(super) fn issue_dated(&self, name: &str, common_name: &str, [from, to]: [u32; 2]) {
        self.request(name, common_name);
        self.0.write("issued", "");
        self.0
            .write("ca.cnf", "[ca]\ndatabase = issued\nserial = serial\npolicy = any\n[any]\ncommonName = supplied\n");
        self.openssl(&format!(
            "ca -batch -config ca.cnf -name ca -cert root.crt -keyfile root.key -md sha256 -rand_serial -outdir . \
             -startdate {from}0101000000Z -enddate {to}0101000000Z -in {name}.csr -out {name}.crt"
        ));
    }

    /// Where a file of this name is, as a parameter takes it.
    pub(super) fn path(&self, file: &str) -> String {
        self.0.path(file).display().to_string()
    }

    /// A file's text.
    pub(super) fn read(&self, file: &str) -> String {
        self.0.read(file)
    }

    /// Makes a key, and a request to have it signed.
    fn request(&self, name: &str, common_name: &str) {
        self.openssl(&format!("req -new -nodes -out {name}.csr -keyout {name}.key -subj /CN={common_name}"));
    }

    /// Runs `openssl` in the folder, with arguments that hold no space.
    fn openssl(&self, arguments: &str) {
        let ran = Command::new("openssl").args(arguments.split_whitespace()).current_dir(self.0.path("")).output();
        let ran = ran.expect("openssl is installed");
        assert!(ran.status.success(), "{arguments}: {}", String::from_utf8_lossy(&ran.stderr));
    }
}
