/** @file Real nginx, with the shipped configuration changed for a sub-path as the manual says. */
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Program, freePort, installed, tempFolder } from "./programs.js";

/** A proxy that has a server under `/games`. Like many, it does not pass on the `Host` header. */
export class Nginx {
  #folder = tempFolder();
  #process;

  /** Starts nginx on a free port of loopback, and waits until it accepts connections. */
  async start(target) {
    const shipped = readFileSync(new URL("../../../docker/nginx.conf", import.meta.url), "utf8");
    const [map, location] = [/^map [^}]+}/m, /location \/ {[^}]+}/].map((block) => block.exec(shipped)[0]);
    const subPath = location
      .replace("location /", "location /games/")
      .replace("http://oddclusters;", `http://127.0.0.1:${target}/;`)
      .replace(/proxy_set_header Host .*/, "");
    const port = await freePort();
    const file = join(this.#folder.path, "nginx.conf");
    const paths = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((name) => `${name}_temp_path ${name};`);
    writeFileSync(
      file,
      `daemon off; pid nginx.pid; error_log stderr notice; events {}
      http { access_log off; ${paths.join(" ")} ${map} server { listen 127.0.0.1:${port}; ${subPath} } }`,
    );
    this.#process = new Program(installed("nginx"), ["-p", this.#folder.path, "-c", file, "-e", "stderr"]);
    await this.#process.expect(/start worker process \d/);
    this.url = `http://127.0.0.1:${port}/games`;
    return this;
  }

  /** Ends nginx, and removes its files. */
  async stop() {
    await this.#process?.stop();
    this.#folder.remove();
  }
}
