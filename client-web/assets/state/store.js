/** @file The browser's storage. Where that is blocked or full, values are kept in memory until the page closes. */

/** JSON values by name, kept apart from those of other servers under the same origin. */
export class Store {
  /** @type {Map<string, string>} */
  #memory = new Map();
  #prefix;
  #area;

  /**
   * Writes one value, to find out whether the storage works and so set `isPersistent`.
   * @param {string} path The server's root.
   * @param {"localStorage" | "sessionStorage"} [area]
   */
  constructor(path, area = "localStorage") {
    this.#prefix = `oddclusters:${path}:`;
    this.#area = area;
    this.isPersistent = true;
    this.set("version", 1);
  }

  /**
   * A value, or `undefined` if there is none or it cannot be read.
   * @param {string} name
   * @returns {any}
   */
  get(name) {
    const text = this.#memory.get(name) ?? this.#try((storage) => storage.getItem(this.#prefix + name));
    try {
      return JSON.parse(text ?? "");
    } catch {
      return undefined;
    }
  }

  /**
   * Stores a value, or with `undefined` deletes it.
   * @param {string} name
   * @param {unknown} value
   */
  set(name, value) {
    const key = this.#prefix + name;
    const text = JSON.stringify(value);
    this.#memory.delete(name);
    if (value === undefined) {
      this.#try((storage) => storage.removeItem(key));
      return;
    }
    const isStored = this.#try((storage) => {
      storage.setItem(key, text);
      return true;
    });
    if (isStored) return;
    this.#memory.set(name, text);
    this.isPersistent = false;
  }

  /**
   * Every value whose name starts with `start`.
   * @param {string} start
   * @returns {any[]}
   */
  all(start) {
    return this.#names(start)
      .map((name) => this.get(name))
      .filter(Boolean);
  }

  /**
   * Deletes every value whose name starts with `start`.
   * @param {string} start
   */
  clear(start) {
    for (const name of this.#names(start)) this.set(name, undefined);
  }

  /**
   * The names that start with `start`.
   * @param {string} start
   * @returns {string[]}
   */
  #names(start) {
    const keys = this.#try(Object.keys) ?? [];
    const stored = keys.filter((key) => key.startsWith(this.#prefix)).map((key) => key.slice(this.#prefix.length));
    return [...new Set([...stored, ...this.#memory.keys()])].filter((name) => name.startsWith(start));
  }

  /**
   * Calls `use` with the storage, and returns `undefined` if that throws. Even reading `window.localStorage` may.
   * @template T
   * @param {(storage: Storage) => T} use
   * @returns {T | undefined}
   */
  #try(use) {
    try {
      return use(window[this.#area]);
    } catch {
      return undefined;
    }
  }
}
