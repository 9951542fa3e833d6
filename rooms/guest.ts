import { createHash } from "node:crypto";
import { ErrorCode, ServerError } from "colyseus";

const MIN_SECRET_LENGTH = 20;

/** An owner id for whoever knows a secret, such as a random UUID that a browser keeps. The secret is not stored. */
export function guestId(secret: unknown): string {
  if (typeof secret !== "string" || secret.length < MIN_SECRET_LENGTH) {
    throw new ServerError(
      ErrorCode.AUTH_FAILED,
      `Join with { secret }: ${MIN_SECRET_LENGTH} or more random characters.`,
    );
  }
  return `guest-${createHash("sha256").update(secret).digest("base64url").slice(0, 22)}`;
}
