/** @file The page for something that went wrong: what happened, and what to do next. */

/** @import { App } from "../app.js" */
import { button, el } from "./dom.js";

/**
 * Builds the page that explains a failure, with buttons to go home or try again, and to sign in if that may help.
 * @param {App} app
 * @param {Error & { code?: string }} error
 * @param {() => void} again Tries once more what failed.
 * @returns {Node}
 */
export function errorPage(app, error, again) {
  const { accounts, player } = app.session;
  const isGuest = accounts && !player;
  const isAdoptable = isGuest && error.code === "bad_token";
  const maySignIn = isAdoptable || (isGuest && error.code === "not_signed_in");
  const buttons = [
    el("a", { class: "button primary", href: app.api.base.href }, "Go to the home page"),
    button("Try again", again),
    maySignIn && el("a", { class: "button", href: app.api.signInLink() }, "Sign in"),
  ];
  const explanation = el("p", { role: "alert" }, error.message);
  return el(
    "section",
    { class: "card narrow" },
    el("h1", {}, "That did not work"),
    explanation,
    isAdoptable && el("p", {}, "If this seat belongs to an account, sign in to open it."),
    el("p", { class: "row" }, ...buttons),
  );
}
