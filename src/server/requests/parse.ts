import { type ZodType, z } from "zod";
import { isRecord, quote } from "../../catalog/json.ts";
import { refuse } from "../../engine/outcome.ts";
import type { Numbering } from "../../protocol/messages.ts";
import { expandFields } from "../../protocol/short-form.ts";
import type { Verb } from "../../verbs/define-verb.ts";
import { createFields, type Reference } from "../../verbs/fields.ts";

/** A message taken apart. Only its numbers have been checked. */
export interface Envelope {
  readonly verb: unknown;
  /** Undefined if they are not a map. */
  readonly fields: Record<string, unknown> | undefined;
  /** Undefined for a request that has none. Null if it is not valid. */
  readonly numbering: Numbering | undefined | null;
  /** It came as a list, and may be answered with one. */
  readonly short: boolean;
}

/** A request that has been parsed. */
export interface Call {
  readonly verb: Verb;
  readonly input: object;
  /** The ids that it names, in the order of its fields. */
  readonly references: readonly Reference[];
}

/** The fields of a request that are not its verb's. */
const RESERVED = ["verb", "seq", "ack", "predicted"];
const MAX_MESSAGE_LENGTH = 300;

/** Filled by the parse that is under way. Parsing is synchronous, so there is one at most. */
let references: Reference[] = [];
const fields = createFields(z, (reference) => references.push(reference));
const formats = new WeakMap<Verb, ZodType<object, object>>();

/** Made once for each verb, whatever the number of rooms. Throws if the verb's `input` is not valid. */
export function formatOf(verb: Verb): ZodType<object, object> {
  const known = formats.get(verb);
  if (known) return known;
  const format = verb.input ? verb.input(z, fields) : z.strictObject({});
  if (typeof format?.safeParse !== "function") {
    throw new TypeError(`The input of "${verb.name}" must return a format, such as z.strictObject({}).`);
  }
  const reserved = RESERVED.find((field) => field in Object(Reflect.get(format, "shape")));
  if (reserved) throw new TypeError(`The input of "${verb.name}" cannot have a field named "${reserved}".`);
  formats.set(verb, format);
  return format;
}

export function unwrap(message: unknown): Envelope {
  if (Array.isArray(message)) {
    const [seq, ack, verb, given, predicted] = message;
    const fields = isRecord(given) ? given : undefined;
    if (fields) expandFields(verb, fields);
    return { verb, fields, numbering: numberingOf(seq, ack, predicted), short: true };
  }
  if (!isRecord(message)) return { verb: undefined, fields: undefined, numbering: undefined, short: false };
  const { verb, seq, ack, predicted, ...fields } = message;
  return { verb, fields, numbering: numberingOf(seq, ack, predicted), short: false };
}

function numberingOf(seq: unknown, ack: unknown, predicted: unknown): Envelope["numbering"] {
  if (seq === undefined && ack === undefined && predicted === undefined) return undefined;
  const valid = isCount(seq) && isCount(ack) && (predicted === undefined || typeof predicted === "boolean");
  return valid ? { seq, ack, predicted } : null;
}

function isCount(value: unknown): value is number {
  return Number.isSafeInteger(value) && (value as number) >= 1;
}

/** Throws a refusal for anything but a valid request. */
export function parseRequest(verbs: ReadonlyMap<string, Verb>, envelope: Envelope): Call {
  if (!envelope.fields) return bad("request: It must be an object.");
  const verb = verbs.get(envelope.verb as string) ?? bad(`verb: This room has no verb ${quote(envelope.verb)}.`);
  references = [];
  const { data, error } = formatOf(verb).safeParse(envelope.fields);
  if (!error) return { verb, input: data, references };
  const [issue] = error.issues;
  return bad(`${issue?.path.join(".") || "request"}: ${issue?.message}`);
}

function bad(why: string): never {
  return refuse("bad_request", why.slice(0, MAX_MESSAGE_LENGTH));
}
