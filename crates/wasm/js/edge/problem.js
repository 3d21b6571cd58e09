const TITLES = {
  400: "Bad Request",
  401: "Unauthorized",
  404: "Not Found",
  405: "Method Not Allowed",
  413: "Content Too Large",
  415: "Unsupported Media Type",
  500: "Internal Server Error",
};

/** A failure to tell the client of, as RFC 9457 problem details. */
export class Problem extends Error {
  /**
   * @param {keyof typeof TITLES} status
   * @param {string} detail
   * @param {Record<string, string>} [headers]
   */
  constructor(status, detail, headers = {}) {
    super(detail);
    this.status = status;
    this.headers = headers;
  }

  /**
   * Only our own messages are passed on, since another error's may quote the input.
   * @param {unknown} error
   */
  static from(error) {
    if (error instanceof Problem) return error;
    if (!(error instanceof Error && "kind" in error)) return new Problem(500, "the request could not be handled");
    if (error.kind === "internal") return new Problem(500, error.message);
    return new Problem(error.kind === "limit" ? 413 : 400, error.message);
  }

  toResponse() {
    const { status, message: detail } = this;
    const headers = { ...this.headers, "content-type": "application/problem+json" };
    return Response.json({ type: "about:blank", title: TITLES[status], status, detail }, { status, headers });
  }
}
