import { type ZodType, z } from "zod";
import { isRecord, quote } from "../../catalog/json.ts";
import { refuse } from "../../engine/outcome.ts";
import type { Numbering } from "../../protocol/messages.ts";
import type { Verb } from "../../verbs/define-verb.ts";
import { createFields, type Reference } from "../../verbs/fields.ts";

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

const numbering = z.object({ seq: z.int().min(1), ack: z.int().min(1), predicted: z.boolean().optional() });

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

/** Throws a refusal for anything but a valid request. */
export function parseRequest(verbs: ReadonlyMap<string, Verb>, message: unknown): Call {
  const bad = (why: string): never => refuse("bad_request", why.slice(0, MAX_MESSAGE_LENGTH));
  if (!isRecord(message)) return bad("request: It must be an object.");
  const { verb: name, seq, ack, predicted, ...rest } = message;
  const verb = verbs.get(name as string) ?? bad(`verb: This room has no verb ${quote(name)}.`);
  references = [];
  const { data, error } = formatOf(verb).safeParse(rest);
  if (!error) return { verb, input: data, references };
  const [issue] = error.issues;
  return bad(`${issue?.path.join(".") || "request"}: ${issue?.message}`);
}

/** Undefined for a request that has none. Null if it is not valid. */
export function parseNumbering(message: unknown): Numbering | undefined | null {
  const { seq, ack, predicted } = Object(message);
  if (seq === undefined && ack === undefined && predicted === undefined) return undefined;
  return numbering.safeParse({ seq, ack, predicted }).data ?? null;
}
