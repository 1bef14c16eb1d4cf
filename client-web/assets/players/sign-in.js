/** @file The pages for signing in and signing up. */

/** @import { Credentials } from "protocol" */
/** @import { App } from "../app.js" */
/** @import { Child } from "../views/dom.js" */
import { el } from "../views/dom.js";
import { checkbox } from "../views/fields.js";
import { adoptableSeats } from "./adoption.js";
import { requestForm } from "./attempt.js";
import { deviceName } from "./device.js";
import { passwordField, plainHttpWarning, usernameField } from "./passwords.js";

/**
 * Builds the page for signing in.
 * @param {App} app
 * @returns {Node}
 */
export function signInPage(app) {
  const name = usernameField();
  const password = passwordField("Password", "current-password");
  const shared = sharedBox();
  const submit = () =>
    startSession(app, "sessions", {
      name: name.input.value,
      password: password.input.value,
      shared: shared.input.checked,
    });
  const signUp = el("a", { class: "link", href: app.api.signInLink("sign-up") }, "Create an account");
  return card(
    app,
    "Sign in",
    requestForm("Sign in", submit, [plainHttpWarning(), name.element, password.element, shared.label]),
    app.session.accounts?.sign_up !== "closed" && el("p", {}, "New here? ", signUp),
    el("p", { class: "faint" }, "If you have forgotten your password, whoever runs this server can reset it."),
  );
}

/**
 * Builds the page for signing up, or one that says that the server takes no new players.
 * @param {App} app
 * @returns {Node}
 */
export function signUpPage(app) {
  const policy = app.session.accounts?.sign_up;
  const signIn = el("p", {}, "Have one already? ", el("a", { class: "link", href: app.api.signInLink() }, "Sign in"));
  if (policy === "closed")
    return card(app, "Create an account", el("p", {}, "This server takes no new players."), signIn);
  const name = usernameField();
  const password = passwordField("Password", "new-password");
  const key = el("input", {
    name: "key",
    required: true,
    autocomplete: "off",
    autocapitalize: "none",
    spellcheck: "false",
  });
  const shared = sharedBox();
  key.value = app.store.get("key") ?? "";
  const submit = () =>
    startSession(app, "players", {
      name: name.input.value,
      password: password.input.value,
      shared: shared.input.checked,
      key: policy === "key" ? key.value : undefined,
    });
  const fields = [
    plainHttpWarning(),
    name.element,
    el("small", {}, "From 2 to 20 characters. Everybody sees it, and it cannot be changed."),
    password.element,
    el("small", {}, "At least 8 characters. There is no email to recover it by, so keep it safe."),
    policy === "key" && el("label", { class: "field" }, "The club's key", key),
    shared.label,
  ];
  const reason = app.api.nextPage().endsWith("/enter")
    ? "This also enters you in the tournament."
    : "Your games on any device, with ratings and challenges.";
  const why = el("p", { class: "faint" }, reason);
  return card(app, "Create an account", why, requestForm("Create the account", submit, fields), signIn);
}

/**
 * The box for a session that is to end with the browser.
 * @returns {ReturnType<typeof checkbox>}
 */
function sharedBox() {
  const detail = el("small", {}, "Signs you out when the browser closes");
  return checkbox(el("span", { class: "described" }, "This is a shared computer ", detail));
}

/**
 * A narrow page under a heading, which also names the tab.
 * @param {App} app
 * @param {string} title
 * @param {...Child} content
 * @returns {HTMLElement}
 */
function card(app, title, ...content) {
  app.title.show([], `${title} · Odd Clusters`);
  return el("section", { class: "card narrow" }, el("h1", {}, title), ...content);
}

/**
 * Signs in or up, and loads the next page: the offer to adopt this device's guest seats, if it has any. The answer's
 * session is not read, since the browser has it as a cookie.
 * @param {App} app
 * @param {"sessions" | "players"} route
 * @param {Credentials} credentials
 */
async function startSession(app, route, credentials) {
  await app.api.send("POST", route, { ...credentials, name: credentials.name.trim(), device: deviceName() });
  const answer = await app.api.games().catch(() => undefined);
  if (answer && !answer.accounts?.player) {
    throw new Error("This browser did not keep the session. Allow cookies for this site, and then sign in.");
  }
  // The club's key also starts games, so it is kept for this player.
  app.store.clear("player:");
  app.store.set("player:name", answer?.accounts?.player);
  app.store.set("player:key", credentials.key);
  const offer = new URL(app.api.signInLink("adopt"));
  if (credentials.shared) offer.searchParams.set("shared", "");
  app.session.begin(adoptableSeats(app).length > 0 ? offer.href : app.api.nextPage());
}
