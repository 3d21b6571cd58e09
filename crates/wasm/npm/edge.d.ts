export interface Settings {
  /** When set, requests must carry it as a bearer token. */
  WHYPLAN_TOKEN?: string | null;
  /** The origins whose pages may call the worker, separated by commas, or `*`. */
  WHYPLAN_CORS_ORIGINS?: string | null;
  /** The largest body accepted. */
  WHYPLAN_MAX_BYTES?: string | number | null;
}

declare const worker: { fetch(request: Request, settings?: Settings): Promise<Response> };
export default worker;
