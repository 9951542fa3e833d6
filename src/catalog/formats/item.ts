import { distance } from "fastest-levenshtein";
import { z } from "zod";
import type { AuthoredItem } from "../definitions.ts";
import type { Fragment } from "../fragment.ts";
import { BUILT_IN_FRAGMENTS } from "../fragments/built-in.ts";
import { isRecord } from "../json.ts";
import { LIMITS } from "../limits.ts";
import { didYouMean } from "../suggest.ts";
import { gramsFormat, keyFormat, sizeFormat } from "./values.ts";

/** An unclaimed tag in one of these families is a typo. Elsewhere it is the game's own data. */
const RESERVED_TAG = /^\s*(inventory|equipment|item)\s*[/\\]/i;

/** A slip in the family's name, as in "inventroy/stackable", must not quietly turn a fragment into the game's data. */
function isTypo(tag: string): boolean {
  return (
    RESERVED_TAG.test(tag) || BUILT_IN_FRAGMENTS.some((fragment) => distance(tag.toLowerCase(), fragment.tag) <= 2)
  );
}

function tagsFormat(fragments: readonly Fragment[]): z.ZodType<Record<string, unknown>> {
  const claimed = fragments.map(({ tag }) => tag);
  return z
    .object(Object.fromEntries(fragments.map((fragment) => [fragment.tag, fragment.settings(z).optional()])))
    .catchall(z.json("must be plain JSON."))
    .superRefine(
      (tags, context) => {
        for (const tag of Object.keys(tags)) {
          if (claimed.includes(tag) || !isTypo(tag)) continue;
          const repair = didYouMean(tag, claimed) || ' Put your own data in a family of its own, such as "game/".';
          context.addIssue({ code: "custom", path: [tag], message: `is not the tag of any fragment.${repair}` });
        }
      },
      { when: ({ value }) => isRecord(value) },
    );
}

export function itemFormat(fragments: readonly Fragment[]): z.ZodType<AuthoredItem> {
  return z.strictObject({
    kind: keyFormat(z, LIMITS.kindLength)
      .refine((kind) => !/^\/|\/\/|\/$/.test(kind), 'has a stray "/". Write it like "ammo/9mm".')
      .describe('The key of this definition, such as "ammo/9mm". Filters match it up to any "/".'),
    version: z
      .int()
      .min(1)
      .max(2 ** 31 - 1)
      .default(1),
    name: z.string().min(1),
    description: z.string().optional(),
    icon: z.string().optional(),
    model: z.string().optional(),
    sounds: z.record(z.string(), z.string()).optional(),
    weight: gramsFormat(z).default(0).describe("Of one unit, in grams."),
    size: sizeFormat(z).default({ w: 1, h: 1 }).describe("In cells."),
    tags: tagsFormat(fragments).default({}).describe("Fragments, and the game's own data."),
  });
}
