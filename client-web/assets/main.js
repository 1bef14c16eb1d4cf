/** @file Starts the page. */

import { App } from "./app.js";

new App(document.body, new URL(".", import.meta.url)).start();
