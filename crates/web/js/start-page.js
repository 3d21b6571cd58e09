import initView, { mountPage } from "#bindings/whyplan_web.js";
import { Session } from "./session.js";

/**
 * Shows the page once both modules are in memory, so that nothing is requested afterwards.
 *
 * @param {Promise<ArrayBuffer>} viewWasm
 * @param {Promise<ArrayBuffer>} engineWasm
 */
export async function startPage(viewWasm, engineWasm) {
  const root = /** @type {HTMLElement} */ (document.getElementById("app"));
  try {
    await Promise.all([initView({ module_or_path: viewWasm }), engineWasm]);
    mountPage(root, new Session(() => engineWasm));
  } catch (error) {
    const message = document.createElement("p");
    message.className = "loading";
    message.role = "alert";
    message.textContent = `whyplan could not load. ${error} From a disk or in a sandboxed iframe, use whyplan.html.`;
    root.replaceChildren(message);
  }
}
