import { createHash } from "node:crypto";
import { z } from "zod";
import { LIMITS } from "../catalog/limits.ts";
import type { Edit } from "../server/inspection/calls.ts";
import { HttpError } from "./http/http-error.ts";

const REASON = "inspector";
export const NOTE_LENGTH = LIMITS.nameLength - `${REASON}: `.length;

const name = z.string().min(1).max(LIMITS.kindLength);
const wholeNumber = z
  .string()
  .regex(/^\d{1,15}$/, "it must be a whole number")
  .transform(Number);
const json = z
  .string()
  .max(LIMITS.stateBytes)
  .transform((text, context): unknown => {
    try {
      return text.trim() === "" ? undefined : JSON.parse(text);
    } catch {
      context.addIssue("it must be JSON");
      return z.NEVER;
    }
  });

const common = { nonce: name, quantity: wholeNumber, note: z.string().trim().max(NOTE_LENGTH).default("") };
const form = z.discriminatedUnion("verb", [
  z.object({
    ...common,
    verb: z.literal("give"),
    kind: z.string().trim().pipe(name),
    to: json.pipe(z.strictObject({ parent: name, container: name.optional() }).optional()).optional(),
    state: json.optional(),
  }),
  z.object({ ...common, verb: z.literal("remove"), item: name, inside: wholeNumber }),
]);

/**
 * The change that a form asks for, with an id that is the same whenever that form is sent with those values.
 * Whether the values make sense is left to the verbs.
 */
export function readEdit(inventory: string, fields: unknown): { id: string; edit: Edit } {
  const { data, error } = form.safeParse(fields);
  if (!data) {
    const [issue] = error.issues;
    throw new HttpError(400, `Nothing was changed. Correct the field "${issue?.path.join(".")}": ${issue?.message}.`);
  }
  const { nonce, note, ...rest } = data;
  const base = { inventory, reason: note ? `${REASON}: ${note}` : REASON };
  const edit = { ...rest, ...base, ...(rest.verb === "give" && { to: rest.to ?? { parent: inventory } }) } as Edit;
  return {
    id: createHash("sha256")
      .update(JSON.stringify([nonce, edit]))
      .digest("base64url")
      .slice(0, 22),
    edit,
  };
}
