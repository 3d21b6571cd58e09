// wasm-bindgen copies this file, so it imports nothing.

/**
 * Copies the text of an element. Plain HTTP and most iframes have no clipboard API, so there it
 * copies a selection; if that fails too, the text is left selected for the reader to copy.
 *
 * @param {HTMLElement} element
 * @returns {Promise<boolean>} Whether it was copied.
 */
export async function copyTextOf(element) {
  try {
    await navigator.clipboard.writeText(element.textContent ?? "");
    return true;
  } catch {
    getSelection()?.selectAllChildren(element);
    return document.execCommand("copy");
  }
}
