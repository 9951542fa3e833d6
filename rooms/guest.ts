import { createHash } from "node:crypto";
import { ErrorCode, ServerError } from "colyseus";

const SHORTEST_SECRET = 20;

/** An owner id for whoever knows a secret, such as a random UUID that a browser keeps. The secret is not stored. */
export function guestId(secret: unknown): string {
  if (typeof secret !== "string" || secret.length < SHORTEST_SECRET) {
    throw new ServerError(ErrorCode.AUTH_FAILED, `Join with { secret }: ${SHORTEST_SECRET} or more random characters.`);
  }
  return `guest-${createHash("sha256").update(secret).digest("base64url").slice(0, 22)}`;
}
