import { z } from "zod";
import type { AuthoredItem } from "../definitions.ts";
import { distance } from "../edit-distance.ts";
import type { Fragment } from "../fragment.ts";
import { BUILT_IN_FRAGMENTS } from "../fragments/built-in.ts";
import { withManualStation } from "../fragments/station.ts";
import { isRecord } from "../json.ts";
import { LIMITS } from "../limits.ts";
import type { Kind } from "../names.ts";
import { sizeOfShape } from "../shape.ts";
import { didYouMean } from "../suggest.ts";
import type { References } from "./references.ts";
import { gramsFormat, keyFormat, shapeFormat, sizeFormat } from "./values.ts";

/** An unclaimed tag in one of these families is a typo. Elsewhere it is the game's own data. */
const RESERVED_TAG = /^\s*(inventory|equipment|item)\s*[/\\]/i;

/** A typo in the family's name, as in "inventroy/stackable", must not quietly turn a fragment into the game's data. */
function isTypo(tag: string): boolean {
  return (
    RESERVED_TAG.test(tag) || BUILT_IN_FRAGMENTS.some((fragment) => distance(tag.toLowerCase(), fragment.tag) <= 2)
  );
}

/** What is wrong with a tag that no fragment claims, if it looks as if one was meant to. */
export function tagProblem(tag: string, claimed: readonly string[]): string | undefined {
  if (claimed.includes(tag) || !isTypo(tag)) return undefined;
  const repair = didYouMean(tag, claimed) || ' Put your own data in a family of its own, such as "game/".';
  return `is not the tag of any fragment.${repair}`;
}

function tagsFormat(fragments: readonly Fragment[], references: References): z.ZodType<Record<string, unknown>> {
  const claimed = fragments.map(({ tag }) => tag);
  return z
    .object(Object.fromEntries(fragments.map((each) => [each.tag, each.settings(z, references).optional()])))
    .catchall(z.json("must be plain JSON."))
    .superRefine(
      (tags, context) => {
        for (const tag of Object.keys(tags)) {
          const message = tagProblem(tag, claimed);
          if (message) context.addIssue({ code: "custom", path: [tag], message });
        }
      },
      { when: ({ value }) => isRecord(value) },
    );
}

/** The fields that a scheme can give defaults for. */
export const PLAIN_FIELDS = {
  description: z.string().optional(),
  icon: z.string().optional(),
  model: z.string().optional(),
  sounds: z.record(z.string(), z.string()).optional(),
  weight: gramsFormat(z).optional().describe("Of one unit, in grams."),
  size: sizeFormat(z).optional().describe("In cells."),
  shape: shapeFormat(z, true).optional(),
};

export function itemFormat(fragments: readonly Fragment[], references: References): z.ZodType<AuthoredItem> {
  return z
    .strictObject({
      kind: keyFormat<Kind>(z, LIMITS.kindLength)
        .refine((kind) => !/^\/|\/\/|\/$/.test(kind), 'has a stray "/". Write it like "ammo/9mm".')
        .describe('The key of this definition, such as "ammo/9mm". Filters match it up to any "/".'),
      version: z
        .int()
        .min(1)
        .max(2 ** 31 - 1)
        .default(1),
      name: z.string().min(1),
      scheme: references.scheme.optional(),
      ...PLAIN_FIELDS,
      tags: tagsFormat(fragments, references).default({}).describe("Fragments, and the game's own data."),
    })
    .refine(({ size, shape }) => !size || !shape || (size.h === shape.length && size.w === shape[0]?.length), {
      path: ["size"],
      error: 'is not that of the "shape". Remove it: the shape sets the size.',
    })
    .transform(({ shape, size = { w: 1, h: 1 }, weight = 0, ...item }) => ({
      ...item,
      tags: withManualStation(item.tags),
      weight,
      size: shape ? sizeOfShape(shape) : size,
    }));
}
