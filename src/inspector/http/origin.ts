import type { IncomingMessage } from "node:http";

/**
 * Whether the browser says that one of this origin's pages sent the request. No page can set either header.
 * Browsers send `Sec-Fetch-Site` only over HTTPS and to localhost, and `Origin` with every POST.
 */
export function isSameOrigin({ headers }: IncomingMessage): boolean {
  const { origin = "", host, "sec-fetch-site": site } = headers;
  if (site !== undefined) return site === "same-origin";
  return URL.canParse(origin) && new URL(origin).host === host;
}
