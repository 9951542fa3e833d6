// Checks on the verbs and modules that a game gives the plugin.
import { z } from "zod";
import { isPlainName } from "../../engine/arguments.ts";
import { is, isFunction, milliseconds } from "../option-formats.ts";

const hook = is(isFunction, "must be a function.");
const name = is(
  (value) => isPlainName(value) && /^[^\s/:]+\/[^\s:]+$/.test(value),
  'must have a slash, and no space or colon, as in "game/sacrifice".',
);

export const verbFormat = z
  .strictObject({
    name,
    codes: z.array(z.string()),
    reason: is(isPlainName, "must be short, plain text."),
    durationMs: z
      .number()
      .min(0)
      .max(2 ** 30),
    timeoutMs: milliseconds,
    predict: z.boolean(),
    query: z.boolean(),
    ...Object.fromEntries(
      ["input", "authorize", "cost", "actsOn", "alias", "wait", "run", "after", "plan", "handle"].map((each) => [
        each,
        hook,
      ]),
    ),
  })
  .partial()
  .required({ name: true })
  .refine(
    (verb) => ["run", "after", "plan", "handle", "alias"].some((step) => Reflect.get(verb, step)),
    "does nothing. Give it a `run`.",
  )
  .refine(
    (verb) =>
      !Reflect.get(verb, "handle") ||
      !["run", "after", "plan", "wait", "durationMs"].some((step) => Reflect.get(verb, step)),
    "has a `handle`, which takes the place of `run`, `after`, `plan`, `wait` and `durationMs`.",
  )
  .refine(
    (verb) => !verb.predict || (Reflect.get(verb, "run") && !verb.durationMs && !Reflect.get(verb, "wait")),
    "can be predicted only if it has a `run`, and does not wait.",
  );

export const moduleFormat = z.strictObject({
  name,
  verbs: z.array(verbFormat).optional(),
  templates: z.array(z.unknown()).optional(),
  setup: hook,
});
