/** @file The system's Chromium, kept to loopback. */
import { installed } from "./programs.js";

/** Chromium's launch options. The name `games.test` leads to loopback too, but is no secure context. */
export function launchOptions() {
  return {
    executablePath: process.env.CHROMIUM ?? installed("chromium", "chromium-browser", "google-chrome"),
    args: [
      "--disable-gpu",
      "--disable-quic",
      "--no-proxy-server",
      "--host-resolver-rules=MAP games.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    ],
  };
}
