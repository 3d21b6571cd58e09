// The `<whyplan-report>` custom element. docs/embedding.md is its manual.

/// <reference path="./assets.d.ts" />

import styles from "#bindings/element-css.txt";
import initView, { EmbeddedView } from "#bindings/whyplan_web.js";
import { downloadWasm } from "./download-wasm.js";
import { Session } from "./session.js";

/** @import { Choices } from "./session.js" */
/** @import { Report, Update } from "./updates.js" */

/** @typedef {{ name: string, text?: string, bytes?: Uint8Array<ArrayBuffer> }} HostInput */

const PROPERTIES = /** @type {const} */ (["inputs", "options", "report", "allowReveal"]);

const loadView = once(() =>
  initView({ module_or_path: downloadWasm(new URL("./view.wasm", import.meta.url)) }),
);
const loadEngine = once(() => downloadWasm(new URL("./engine.wasm", import.meta.url)));

// A constructed sheet needs no `style-src`.
const sheet = new CSSStyleSheet();
sheet.replaceSync(styles);

class WhyplanReport extends HTMLElement {
  static observedAttributes = ["allow-reveal"];

  #root = document.createElement("div");
  #session = new Session(loadEngine);
  /** @type {EmbeddedView | undefined} */
  #view;
  /** @type {HostInput[] | null} */
  #inputs = null;
  /** @type {object} */
  #options = {};
  /** @type {Report | null} */
  #report = null;
  #drawPending = false;
  /** @type {{ report: Report, total: number } | undefined} */
  #arriving;

  constructor() {
    super();
    const shadow = this.attachShadow({ mode: "open" });
    shadow.adoptedStyleSheets = [sheet];
    shadow.append(this.#root);
    this.#session.observer = (update, choices) => this.#observe(update, choices);
  }

  /** The texts to explain. Setting them clears `report`. */
  get inputs() {
    return this.#inputs;
  }

  set inputs(inputs) {
    this.#inputs = inputs ?? null;
    if (inputs) this.#report = null;
    this.#scheduleDraw();
  }

  /** The engine's options. `show_secrets` is ignored. */
  get options() {
    return this.#options;
  }

  set options(options) {
    this.#options = options ?? {};
    this.#scheduleDraw();
  }

  /** A finished report to draw. Setting it clears `inputs`. */
  get report() {
    return this.#report;
  }

  set report(report) {
    this.#report = report ?? null;
    if (report) this.#inputs = null;
    this.#scheduleDraw();
  }

  /** Whether viewers may see secrets. */
  get allowReveal() {
    return this.hasAttribute("allow-reveal");
  }

  set allowReveal(allow) {
    this.toggleAttribute("allow-reveal", Boolean(allow));
  }

  connectedCallback() {
    // A property set before the element was defined hides its accessor.
    for (const name of PROPERTIES.filter((each) => Object.hasOwn(this, each))) {
      const value = this[name];
      Reflect.deleteProperty(this, name);
      Reflect.set(this, name, value);
    }
    this.#scheduleDraw();
  }

  disconnectedCallback() {
    this.#clear();
  }

  attributeChangedCallback() {
    this.#scheduleDraw();
  }

  /** Properties set together are drawn once. */
  async #scheduleDraw() {
    if (this.#drawPending || !this.isConnected) return;
    this.#drawPending = true;
    try {
      await loadView().finally(() => (this.#drawPending = false));
      if (this.isConnected) this.#draw();
    } catch (error) {
      const { message } = /** @type {Error} */ (error);
      this.#clear();
      this.#root.replaceChildren(alertOf(message));
      this.#emit("whyplan-error", { message });
    }
  }

  #draw() {
    if (this.#report) {
      this.#session.setReport(checkedReport(this.#report, this.allowReveal));
    } else if (this.#inputs && this.#inputs.length !== 0) {
      this.#session.setInputs(checkedInputs(this.#inputs), this.#options);
    } else {
      this.#clear();
      return;
    }
    this.#view ??= new EmbeddedView(this.#root, this.#session);
    this.#view.show(!this.#report, this.allowReveal);
  }

  #clear() {
    this.#view?.destroy();
    this.#view = undefined;
    this.#arriving = undefined;
    this.#session.close();
    // Yew unmounts in a later microtask, so the next view gets a root of its own.
    const root = document.createElement("div");
    this.#root.replaceWith(root);
    this.#root = root;
  }

  /**
   * Tells the host of the report for its own inputs, and never of a viewer's forecast or secrets.
   *
   * @param {Update} update
   * @param {Choices} choices
   */
  #observe(update, { show_secrets, audit, upgrade_to, versions, fixes }) {
    if ("refused" in update) this.#emit("whyplan-error", { message: update.refused });
    if ("failed" in update) this.#emit("whyplan-error", { message: update.failed });
    if ("head" in update) {
      const { head: report, total } = update;
      const chosen = show_secrets || audit || upgrade_to || versions.length + fixes.length > 0;
      const hidden = chosen || report.secrets_shown;
      this.#arriving = hidden ? undefined : { report: { ...report, resources: [] }, total };
    }
    if (!this.#arriving) return;
    const { report, total } = this.#arriving;
    if ("resources" in update) report.resources?.push(...update.resources);
    if (report.resources?.length === total) {
      this.#arriving = undefined;
      this.#emit("whyplan-report", report);
    }
  }

  /**
   * Dispatches after the view has drawn the update, so that a listener may change or remove it.
   *
   * @param {string} type
   * @param {object} detail
   */
  #emit(type, detail) {
    const event = new CustomEvent(type, { detail, bubbles: true, composed: true });
    queueMicrotask(() => this.dispatchEvent(event));
  }
}

/** @param {HostInput[]} inputs */
function checkedInputs(inputs) {
  const usable = (/** @type {HostInput} */ input) =>
    typeof input?.name === "string" && (typeof input.text === "string" || ArrayBuffer.isView(input.bytes));
  if (!Array.isArray(inputs) || !inputs.every(usable)) {
    throw new TypeError("The inputs property takes an array of { name, text } or { name, bytes }.");
  }
  return inputs.map(({ name, text, bytes }) => ({ name, blob: new Blob([text ?? bytes ?? ""]) }));
}

/**
 * @param {Report} report
 * @param {boolean} allowReveal
 */
function checkedReport(report, allowReveal) {
  if (typeof report !== "object" || !("report_version" in report) || !Array.isArray(report.resources)) {
    throw new TypeError("The report property takes the parsed output of whyplan --format json.");
  }
  if (report.secrets_shown && !allowReveal) {
    throw new Error("This report holds secrets. Make it again without --show-secrets.");
  }
  return report;
}

/** @param {string} message */
function alertOf(message) {
  const paragraph = document.createElement("p");
  paragraph.className = "callout tone-danger";
  paragraph.role = "alert";
  paragraph.textContent = message;
  return paragraph;
}

/**
 * Shares one load between all elements, and lets a failed one be tried again.
 *
 * @template T
 * @param {() => Promise<T>} load
 * @returns {() => Promise<T>}
 */
function once(load) {
  /** @type {Promise<T> | undefined} */
  let loading;
  return () =>
    (loading ??= load().catch((error) => {
      loading = undefined;
      throw error;
    }));
}

if (!customElements.get("whyplan-report")) customElements.define("whyplan-report", WhyplanReport);
