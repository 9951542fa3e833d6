import { createHash, timingSafeEqual } from "node:crypto";
import type { InspectorOptions } from "../options.ts";

/** Digests have equal lengths, so the comparison does not leak the password's length. */
const digest = (data: string | Buffer): Buffer => createHash("sha256").update(data).digest();

/** An `authorize` that has the browser ask for a name and a password, by HTTP basic authentication. Use it over HTTPS. */
export function requirePassword(login: {
  readonly user: string;
  /** It throws if this is undefined or empty, as when an environment variable is not set. */
  readonly password: string | undefined;
}): InspectorOptions["authorize"] {
  const { user, password } = login ?? {};
  if (![user, password].every((text) => typeof text === "string" && text !== "") || user.includes(":")) {
    throw new Error('requirePassword needs a `user` with no ":" and a `password`. Neither may be empty.');
  }
  const expected = digest(`${user}:${password}`);
  return (request, response) => {
    const given = request.headers.authorization?.match(/^Basic +(\S+)$/i)?.[1] ?? "";
    if (timingSafeEqual(digest(Buffer.from(given, "base64")), expected)) return true;
    response.setHeader("WWW-Authenticate", 'Basic realm="Inventory inspector", charset="UTF-8"');
    return false;
  };
}
