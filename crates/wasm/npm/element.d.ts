import type { Input, Options, Report } from "./index.js";

/** The `<whyplan-report>` element, which importing this module defines. */
export interface WhyplanReportElement extends HTMLElement {
  /** The texts to explain. Setting them clears `report`. */
  inputs: readonly Input[] | null;
  /** The engine's options. `show_secrets` is ignored. */
  options: Options;
  /** A finished report to draw. Setting it clears `inputs`. */
  report: Report | null;
  /** Whether viewers may see secrets. */
  allowReveal: boolean;
}

declare global {
  interface HTMLElementTagNameMap {
    "whyplan-report": WhyplanReportElement;
  }

  interface GlobalEventHandlersEventMap {
    "whyplan-report": CustomEvent<Report>;
    "whyplan-error": CustomEvent<{ message: string }>;
  }
}
