/** @file What the browser remembers. Where storage is blocked or full, it is remembered until the page closes. */

/** JSON values by name, kept apart from those of other servers under the same origin. */
export class Store {
  /** @type {Map<string, string>} */
  #memory = new Map();
  #prefix;
  #area;

  /**
   * Finds out whether anything will last.
   * @param {string} path The server's root.
   * @param {"localStorage" | "sessionStorage"} [area]
   */
  constructor(path, area = "localStorage") {
    this.path = path;
    this.#prefix = `oddclusters:${path}:`;
    this.#area = area;
    this.isLasting = true;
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
    const [key, text] = [this.#prefix + name, JSON.stringify(value)];
    this.#memory.delete(name);
    if (value === undefined) return void this.#try((storage) => storage.removeItem(key));
    if (this.#try((storage) => (storage.setItem(key, text), true))) return;
    this.#memory.set(name, text);
    this.isLasting = false;
  }

  /**
   * Every value whose name starts so.
   * @param {string} start
   * @returns {any[]}
   */
  all(start) {
    const keys = this.#try(Object.keys) ?? [];
    const stored = keys.filter((key) => key.startsWith(this.#prefix)).map((key) => key.slice(this.#prefix.length));
    const names = [...new Set([...stored, ...this.#memory.keys()])].filter((name) => name.startsWith(start));
    return names.map((name) => this.get(name)).filter(Boolean);
  }

  /**
   * Uses the browser's storage, which may throw even on being named.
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
