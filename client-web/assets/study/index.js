/** @file The study board and its pages. This folder is no part of the first load. */

/** @import { App } from "../app.js" */
/** @import { Source } from "./address.js" */
import { dialog } from "../views/dialog.js";
import { button, el } from "../views/dom.js";
import { openFile } from "../views/open-file.js";
import { presentEntry } from "./address.js";
import { filePage } from "./file-page.js";
import { savedFile } from "./memory.js";
import { openBoard } from "./open-board.js";
import { openText } from "./opening.js";
import { SetupPage } from "./setup-page.js";
import { startPage } from "./start-page.js";

export { openGames } from "./opening.js";

/**
 * Builds the page that the present history entry stands for.
 * @param {App} app
 * @param {AbortSignal} signal Aborted when the page is left.
 * @returns {Promise<Node>}
 */
export async function page(app, signal) {
  const { source, wasShown, fileId, draft } = presentEntry(app);
  const file = savedFile(app.tab, fileId);
  if (file) return filePage(app, file);
  if (!app.study && !source?.room) return olderServerPage(app, source);
  if (draft) return new SetupPage(app, draft, signal).element;
  const element = source
    ? await openBoard(app, source, Boolean(wasShown), signal)
    : startPage(app, fileId && "That file is no longer open in this tab. Open it again.");
  takeWhatIsBrought(app, signal);
  return element;
}

/**
 * Opens a file that is dropped on the page, and text that is pasted outside its fields.
 * @param {App} app
 * @param {AbortSignal} signal
 */
function takeWhatIsBrought(app, signal) {
  const paste = (/** @type {ClipboardEvent} */ event) => {
    const text = event.clipboardData?.getData("text").trim();
    if (!text || document.querySelector("dialog[open], textarea:focus")) return;
    openText(app, text).catch(({ message }) => {
      if (!signal.aborted) dialog("The pasted text cannot be opened", el("p", { role: "alert" }, message));
    });
  };
  const drag = (/** @type {DragEvent} */ event) => {
    if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
    const file = event.type === "drop" && event.dataTransfer?.files[0];
    if (file) openFile(app, file);
  };
  addEventListener("paste", paste, { signal });
  addEventListener("dragover", drag, { signal });
  addEventListener("drop", drag, { signal });
}

/**
 * The page that says that the server has no study routes. A saved game can still be continued there.
 * @param {App} app
 * @param {Source | undefined} source
 * @returns {HTMLElement}
 */
function olderServerPage(app, source) {
  const play = () => app.seating.sit({ type: "create", record: source?.text });
  return el(
    "section",
    { class: "card narrow" },
    el("h1", {}, "No study board here"),
    el("p", {}, "This server is too old to study files and positions. It can review its own finished rooms."),
    source?.isSaved && button("Continue this game", play),
    el("a", { class: "button primary", href: app.api.base.href }, "Go to the home page"),
  );
}
