/** @file What this browser is called in a player's list of sessions. */

/**
 * The browser and its system, such as "Firefox on Linux".
 * @returns {string}
 */
export function deviceName() {
  // Each names others besides itself, so the order matters.
  const browsers = {
    Edge: /Edg/,
    Opera: /OPR\//,
    "Samsung Internet": /SamsungBrowser/,
    Firefox: /Firefox|FxiOS/,
    Chrome: /Chrom|CriOS/,
    Safari: /Safari/,
  };
  const systems = {
    iPhone: /iPhone/,
    iPad: /iPad/,
    Android: /Android/,
    ChromeOS: /CrOS/,
    Windows: /Windows/,
    macOS: /Mac OS/,
    Linux: /Linux/,
  };
  const [browser, system] = [browsers, systems].map(
    (patterns) => Object.entries(patterns).find(([, pattern]) => pattern.test(navigator.userAgent))?.[0],
  );
  return `${browser ?? "A browser"}${system ? ` on ${system}` : ""}`;
}
