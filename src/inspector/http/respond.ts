import { createHash } from "node:crypto";
import type { ServerResponse } from "node:http";
import type { WebPage } from "../pages/frame.ts";
import { STYLES } from "../pages/styles.ts";

const STYLES_HASH = createHash("sha256").update(STYLES.text).digest("base64");

const HEADERS = {
  "Content-Security-Policy": `default-src 'none'; style-src 'sha256-${STYLES_HASH}'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'`,
  "X-Frame-Options": "DENY",
  "X-Content-Type-Options": "nosniff",
  "Cross-Origin-Resource-Policy": "same-origin",
  // With "no-referrer", a browser would send the page's own forms with `Origin: null`.
  "Referrer-Policy": "same-origin",
  "Cache-Control": "no-store",
};

/** Sets the headers that every answer has. */
export function protect(response: ServerResponse): void {
  // Colyseus lets every origin read every response, with credentials. Any site could then read these pages.
  for (const name of response.getHeaderNames()) if (name.startsWith("access-control-")) response.removeHeader(name);
  for (const [name, value] of Object.entries(HEADERS)) response.setHeader(name, value);
}

export function sendPage(response: ServerResponse, { status, document }: WebPage): void {
  response.statusCode = status;
  response.setHeader("Content-Type", "text/html; charset=utf-8");
  response.end(document.text);
}

/** The browser gets the address with GET, so that a reload sends no form. */
export function redirect(response: ServerResponse, location: string): void {
  response.writeHead(303, { Location: location }).end();
}
