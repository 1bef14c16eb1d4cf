/** @file The wall: a tournament on a projector, which nobody touches. It changes its layout with each stage. */

/** @import { Status } from "protocol" */
/** @import { App } from "../../app.js" */
/** @import { Following } from "../following.js" */
import { button, el, set } from "../../views/dom.js";
import { stageLine } from "../stage.js";
import { termsText } from "../words.js";
import { entriesView } from "./entries.js";
import { finalView } from "./final.js";
import { roundView } from "./round.js";

/**
 * One stage's part of the wall. `show` is called after every change.
 * @typedef {{ element: HTMLElement, show: () => void }} View
 */

/**
 * Builds the wall.
 * @param {App} app
 * @param {Following} following
 * @returns {Node}
 */
export function wallPage(app, following) {
  const { id, signal, tournament } = following;
  const views = { waiting: entriesView, playing: roundView, over: finalView };
  const body = el("div", { class: "wall-body" });
  const printButton = button("Print", () => print(), { class: "link" });
  const fullScreen = () => document.documentElement.requestFullscreen().catch(() => undefined);
  const tools = el(
    "p",
    { class: "wall-tools" },
    printButton,
    document.fullscreenEnabled && button("Full screen", fullScreen, { class: "link full-screen" }),
    el("a", { class: "link", href: app.api.tournamentLink(id) }, "Overview"),
  );
  const heading = el("h1", {}, el("bdi", {}, tournament.name));
  const terms = el("p", { class: "faint" }, termsText(app, tournament));
  const top = el("div", { class: "wall-top" }, heading, stageLine(following), terms, tools);
  /** @type {{ status: Status, view: View, lifetime: AbortController } | undefined} */
  let shown;
  following.on(() => {
    const { status } = following.tournament;
    if (shown?.status !== status) {
      const lifetime = new AbortController();
      shown?.lifetime.abort();
      shown = { status, lifetime, view: views[status](app, following, lifetime.signal) };
      body.replaceChildren(shown.view.element);
    }
    shown.view.show();
    set(printButton, { hidden: status !== "over" });
  });
  signal.addEventListener("abort", () => shown?.lifetime.abort());
  keepAwake(signal);
  app.title.show([], `${tournament.name} · Wall`);
  return el("div", { class: "wall" }, top, body);
}

/**
 * Keeps the screen from sleeping while the wall is in view, where the browser allows that.
 * @param {AbortSignal} signal
 */
function keepAwake(signal) {
  const request = async () => {
    const lock = document.hidden ? undefined : await navigator.wakeLock?.request().catch(() => undefined);
    if (signal.aborted) lock?.release();
    else signal.addEventListener("abort", () => lock?.release());
  };
  document.addEventListener("visibilitychange", request, { signal });
  request();
}
