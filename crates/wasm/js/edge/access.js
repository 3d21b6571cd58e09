// Who may call the worker: the bearer token and CORS.

import { Problem } from "./problem.js";

/** @param {string} text */
async function digest(text) {
  return new Uint8Array(await crypto.subtle.digest("SHA-256", new TextEncoder().encode(text))).join();
}

/**
 * @param {Request} request
 * @param {string | null | undefined} token
 */
export async function checkToken(request, token) {
  if (token === undefined || token === null) return;
  const expected = String(token).trim();
  // An empty token is a secret that failed to load, not a wish to be open.
  if (expected === "") throw new Problem(500, "WHYPLAN_TOKEN is set but empty");
  const given = /^Bearer +(.+)$/i.exec(request.headers.get("authorization") ?? "")?.[1] ?? "";
  // Comparing digests keeps the time taken from telling how much of the token was right.
  if ((await digest(given)) !== (await digest(expected))) {
    throw new Problem(401, "send the token as `Authorization: Bearer TOKEN`", { "www-authenticate": "Bearer" });
  }
}

/**
 * @param {Request} request
 * @param {string | null | undefined} origins separated by commas, or `*`
 * @returns {Record<string, string>}
 */
export function corsHeaders(request, origins) {
  const origin = request.headers.get("origin");
  const allowed = (origins ?? "").split(",").map((entry) => entry.trim().replace(/\/$/, ""));
  if (!origin || !(allowed.includes(origin) || allowed.includes("*"))) return {};
  const forPreflight = {
    "access-control-allow-methods": "POST",
    "access-control-allow-headers": "authorization, content-encoding, content-type",
    "access-control-max-age": "3600",
  };
  return { "access-control-allow-origin": origin, ...(request.method === "OPTIONS" && forPreflight) };
}
