/** @file Copies text, also where the browser has no clipboard API. */

/**
 * Copies a field's text. The field must select its text when it gets the focus.
 * @param {HTMLInputElement | HTMLTextAreaElement} field
 * @returns {Promise<string>} A sentence that says whether that worked.
 */
export async function copyField(field) {
  field.focus();
  // Over plain http there is no clipboard API, but the old command still copies the selection.
  const isCopied = await (navigator.clipboard?.writeText(field.value).then(
    () => true,
    () => false,
  ) ?? false);
  return isCopied || document.execCommand("copy") ? "Copied." : "It is selected. Copy it by hand.";
}
