import { isRecord, quote } from "../catalog/json.ts";
import { type Outcome, refusal } from "../engine/outcome.ts";
import type { Request } from "./define-verb.ts";

type Fields = Request & Record<string, unknown>;

/** They number a request on the wire. */
const ENVELOPE = ["seq", "ack", "predicted"];

/**
 * Sends a shorthand's options as further fields of its request, and the server refuses those that it does not know.
 * This refuses what would never reach it: options that are no object, and those that the request would overwrite.
 */
export function sendWithOptions<T>(
  send: (request: Fields) => Promise<Outcome<T>>,
  request: Fields,
  options: unknown = {},
): Promise<Outcome<T>> {
  const bad = (why: string): Promise<Outcome<T>> =>
    Promise.resolve(refusal("bad_request", `The options of ${request.verb} ${why}.`));
  if (!isRecord(options)) return bad(`must be an object, not ${quote(options)}`);
  for (const [field, value] of Object.entries(options)) {
    const overwritten = ENVELOPE.includes(field) || (Object.hasOwn(request, field) && request[field] !== value);
    if (overwritten && value !== undefined && value !== null) return bad(`cannot have the field ${quote(field)}`);
  }
  return send({ ...options, ...request });
}
