//! Real nginx and real Caddy, on the files in `docker/` with only their ports, paths and names changed.

use std::net::SocketAddr;
use std::process::{Command, Stdio};

use super::{Certificates, Home, Port, Process};

/// A proxy on loopback, in front of two nodes. It is killed when it is dropped.
pub(crate) struct Front {
    _process: Process,
    scheme: &'static str,
    port: Port,
    pub(crate) certificates: Certificates,
    _home: Home,
    _redirect: Option<Port>,
}

impl Front {
    /// Starts nginx.
    pub(crate) fn nginx(nodes: [SocketAddr; 2]) -> Self {
        Self::start_nginx(nodes, "https", " ssl http2")
    }

    /// Starts nginx without TLS, for a test's own sockets.
    pub(crate) fn plain_nginx(nodes: [SocketAddr; 2]) -> Self {
        Self::start_nginx(nodes, "http", "")
    }

    /// Starts nginx as one process, so that killing it leaves no worker behind.
    fn start_nginx(nodes: [SocketAddr; 2], scheme: &'static str, protocols: &str) -> Self {
        let (home, certificates, [port, redirect]) =
            (Home::new(), Certificates::new(), [(); 2].map(|()| Port::reserve()));
        let [certificate, key] = certificates.of_server();
        let site = changed(
            include_str!("../../../docker/nginx.conf"),
            &[
                ("server 127.0.0.1:7878", &format!("server {}", nodes[0])),
                ("server 127.0.0.1:7879", &format!("server {}", nodes[1])),
                (" ssl http2", protocols),
                ("listen 80", &format!("listen {}", redirect.address)),
                ("listen 443", &format!("listen {}", port.address)),
                ("[::]:80", &format!("127.0.0.9:{}", redirect.address.port())),
                ("[::]:443", &format!("127.0.0.9:{}", port.address.port())),
                ("/etc/letsencrypt/live/games.example.org/fullchain.pem", &certificate),
                ("/etc/letsencrypt/live/games.example.org/privkey.pem", &key),
                ("games.example.org", "localhost"),
            ],
        );
        let folders =
            ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map(|name| format!("{name}_temp_path {name};"));
        let process = "daemon off; master_process off; pid nginx.pid; error_log nginx.log;";
        home.write(
            "nginx.conf",
            format!(
                "{process} events {{ worker_connections 1000; }} http {{ access_log off; {}\n{site} }}",
                folders.concat()
            ),
        );
        let process = run(&home, "nginx -p \"$HOME\" -c nginx.conf -e stderr");
        Self { _process: process, scheme, port, certificates, _home: home, _redirect: Some(redirect) }.awaited()
    }

    /// Starts Caddy with everything off that would reach beyond loopback.
    pub(crate) fn caddy(nodes: [SocketAddr; 2]) -> Self {
        let (home, certificates, port) = (Home::new(), Certificates::new(), Port::reserve());
        let site = changed(
            include_str!("../../../docker/Caddyfile"),
            &[
                ("127.0.0.1:7878 127.0.0.1:7879", &format!("{} {}", nodes[0], nodes[1])),
                ("games.example.org", &format!("https://localhost:{}", port.address.port())),
                ("# tls", "tls"),
                ("/etc/caddy/certificate.pem /etc/caddy/key.pem", &certificates.of_server().join(" ")),
            ],
        );
        let options =
            "admin off\nauto_https off\nocsp_stapling off\ndefault_bind 127.0.0.1\nservers {\nprotocols h1 h2\n}";
        home.write("Caddyfile", format!("{{\n{options}\n}}\n{site}"));
        let process = run(&home, "caddy run --config Caddyfile");
        Self { _process: process, scheme: "https", port, certificates, _home: home, _redirect: None }.awaited()
    }

    /// What `--server` takes.
    pub(crate) fn url(&self) -> String {
        format!("{}://localhost:{}", self.scheme, self.port.address.port())
    }

    /// Where it listens.
    pub(crate) fn address(&self) -> SocketAddr {
        self.port.address
    }

    /// The status of each answer to curl, which expands a range such as `[1-9]` in the path.
    pub(crate) fn statuses(&self, path: &str, options: &[&str]) -> Vec<u16> {
        let asked = self.curl(path).args(["--write-out", "%{stderr}%{http_code},"]).args(options).output();
        let written = String::from_utf8(asked.expect("curl is installed").stderr).unwrap();
        written.split_terminator(',').map(|status| status.parse().unwrap()).collect()
    }

    /// The status that a page from this origin gets when it opens a WebSocket.
    pub(crate) fn handshake(&self, origin: &str) -> u16 {
        let mut curl = self.curl("/api/v1/ws");
        curl.args(["--http1.1", "--dump-header", "-", "--header", &format!("Origin: {origin}")]);
        let key = "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==";
        for header in ["Connection: Upgrade", "Upgrade: websocket", "Sec-WebSocket-Version: 13", key] {
            curl.args(["--header", header]);
        }
        Process::start(curl.stdout(Stdio::piped())).expect("\r\n").split(' ').nth(1).unwrap().parse().unwrap()
    }

    /// A request that trusts the proxy's authority.
    fn curl(&self, path: &str) -> Command {
        let mut curl = Command::new("curl");
        curl.args(["--disable", "--silent", "--ipv4", "--noproxy", "*", "--max-time", "30", "--cacert"]);
        curl.arg(self.certificates.authority()).arg(self.url() + path);
        curl
    }

    /// Returns once a node answers through it.
    fn awaited(self) -> Self {
        let statuses = self.statuses(
            "/healthz",
            &["--retry", "30", "--retry-delay", "1", "--retry-max-time", "30", "--retry-connrefused"],
        );
        assert_eq!(statuses, [200], "the proxy did not start");
        self
    }
}

/// The text with each part replaced. Every one must be there.
fn changed(text: &str, changes: &[(&str, &str)]) -> String {
    changes.iter().fold(text.to_owned(), |text, (old, new)| {
        assert!(text.contains(old), "the file has no {old}");
        text.replace(old, new)
    })
}

/// Starts a program that keeps its files in this folder, and knows of no proxy or setting of the developer's.
fn run(home: &Home, line: &str) -> Process {
    let mut command = Command::new("sh");
    command.arg("-c").arg(format!("exec {line}")).current_dir(home.path("")).env_clear();
    command.env("HOME", home.path("")).env("PATH", std::env::var("PATH").unwrap() + ":/usr/sbin");
    Process::start(command.stdin(Stdio::null()).stderr(Stdio::piped()))
}
