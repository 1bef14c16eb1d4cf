/** @file The account's page: the password, the sessions, the blocked players, the games as a file, and deletion. */

/** @import { Me, SessionEntry } from "protocol" */
/** @import { App } from "../app.js" */
/** @import { Child } from "../views/dom.js" */
import { dialog } from "../views/dialog.js";
import { button, el, set, write } from "../views/dom.js";
import { who } from "../views/who.js";
import { attempt, requestForm } from "./attempt.js";
import { frame } from "./frame.js";
import { passwordField, plainHttpWarning, usernameField } from "./passwords.js";
import { dateText } from "./summary-words.js";

/**
 * Builds the page.
 * @param {App} app
 * @param {AbortSignal} signal
 * @returns {Promise<Node>}
 */
export async function accountPage(app, signal) {
  const sessions = el("ul", { class: "list" });
  const blocks = el("ul", { class: "list" });
  const noBlocks = el(
    "p",
    { class: "faint" },
    "Nobody. You can block a player from their profile, or from a challenge.",
  );
  const remove = (/** @type {string} */ route) => () => attempt(() => app.api.send("DELETE", route).then(refresh));
  const endOthers = button("Sign out everywhere else", remove("sessions/others"));
  const refresh = async () => {
    /** @type {Me} */
    const me = await app.api.get("me");
    sessions.replaceChildren(
      ...me.sessions.map((it) => sessionRow(it, remove(`sessions/${encodeURIComponent(it.id)}`))),
    );
    blocks.replaceChildren(
      ...me.blocked.map((name) => blockRow(app, name, remove(`me/blocks/${encodeURIComponent(name)}`))),
    );
    set(endOthers, { hidden: me.sessions.length < 2 });
    set(noBlocks, { hidden: me.blocked.length > 0 });
  };
  await refresh();
  const download = el(
    "a",
    { class: "button", href: app.api.route("me/export"), download: "my-games.pgn" },
    "Download all my games",
  );
  const cards = [
    card("Where you are signed in", sessions, endOthers),
    card("Password", ...passwordForm(app, refresh)),
    card("Blocked players", blocks, noBlocks),
    card(
      "Your data",
      download,
      button("Delete my account…", () => deletionDialog(app)),
    ),
  ];
  return frame(app, signal, "Account", el("div", { class: "pair" }, ...cards));
}

/**
 * A card under a heading.
 * @param {string} title
 * @param {...Child} content
 * @returns {HTMLElement}
 */
function card(title, ...content) {
  return el("section", { class: "card" }, el("h2", {}, title), ...content);
}

/**
 * One session, with a button that ends it unless it is this browser's.
 * @param {SessionEntry} session
 * @param {() => void} end
 * @returns {HTMLElement}
 */
function sessionRow({ device, current, used_at: usedAt }, end) {
  const name = device || "An unnamed device";
  const detail = el("small", {}, current ? "This browser" : `Last used ${dateText(usedAt, true)}`);
  const words = el("span", { class: "described" }, el("b", {}, el("bdi", {}, name)), " ", detail);
  return el("li", {}, words, !current && button("End", end, { "aria-label": `End the session: ${name}` }));
}

/**
 * One blocked player.
 * @param {App} app
 * @param {string} name
 * @param {() => void} unblock
 * @returns {HTMLElement}
 */
function blockRow(app, name, unblock) {
  const words = el("span", { class: "described" }, who(app, { name }));
  return el("li", {}, words, button("Unblock", unblock, { "aria-label": `Unblock ${name}` }));
}

/**
 * The form that changes the password, and the line that says when it has.
 * @param {App} app
 * @param {() => Promise<void>} changed
 * @returns {Node[]}
 */
function passwordForm(app, changed) {
  const present = passwordField("Present password", "current-password");
  const next = passwordField("New password", "new-password");
  const status = el("p", { role: "status" });
  const submit = async () => {
    write(status, "");
    await app.api.send("POST", "me/password", { password: present.input.value, new_password: next.input.value });
    element.reset();
    write(status, "Your password is changed, and you are signed out everywhere else.");
    await changed();
  };
  const fields = [plainHttpWarning(), usernameField(app.session.player).element, present.element, next.element];
  const element = requestForm("Change the password", submit, fields);
  return [element, status];
}

/**
 * Opens the dialog that deletes the account, once the player has typed their password.
 * @param {App} app
 */
function deletionDialog(app) {
  const password = passwordField("Password", "current-password");
  const submit = async () => {
    await app.api.send("POST", "me/deletion", { password: password.input.value });
    app.session.end();
  };
  const warning =
    "This cannot be undone. Your opponents keep their games with you, and your name stays taken. Download your games first if you want them.";
  const fields = [plainHttpWarning(), usernameField(app.session.player).element, password.element];
  dialog("Delete your account?", el("p", {}, warning), requestForm("Delete my account", submit, fields, "danger"));
}
