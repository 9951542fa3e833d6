import { z } from "zod";
import type { Fragment } from "../fragment.ts";
import { isRecord } from "../json.ts";
import { didYouMean } from "../suggest.ts";
import { PLAIN_FIELDS, tagProblem } from "./item.ts";
import { nameFormat } from "./values.ts";

/** The rules and defaults of a family of items. It is applied when definitions load, and is not kept. */
export interface Scheme {
  readonly id: string;
  readonly required: readonly string[];
  readonly allowed: readonly string[];
  readonly forbidden: readonly string[];
  readonly defaults: { readonly tags?: Readonly<Record<string, unknown>>; readonly [field: string]: unknown };
}

export function schemeFormat(fragments: readonly Fragment[]): z.ZodType<Scheme> {
  const claimed = fragments.map(({ tag }) => tag);
  const tag = z.string().refine((text) => !tagProblem(text, claimed), {
    error: ({ input }) => tagProblem(String(input), claimed),
  });
  return z
    .strictObject({
      id: nameFormat(z),
      required: z.array(tag).default([]).describe("Added to an item that lacks them."),
      allowed: z.array(tag).default([]).describe("The other fragments that an item may have."),
      forbidden: z.array(tag).default([]),
      defaults: z.strictObject({ ...PLAIN_FIELDS, tags: z.record(tag, z.json()).optional() }).default({}),
    })
    .superRefine(({ required, allowed, forbidden, defaults }, context) => {
      const listed = [...required, ...allowed];
      forbidden.forEach((each, index) => {
        const message = "is both forbidden and allowed. List it once.";
        if (listed.includes(each)) context.addIssue({ code: "custom", path: ["forbidden", index], message });
      });
      for (const each of Object.keys(defaults.tags ?? {}).filter((other) => !listed.includes(other))) {
        const message = `has defaults, but is not required or allowed.${didYouMean(each, listed) || " List it."}`;
        context.addIssue({ code: "custom", path: ["defaults", "tags", each], message });
      }
    });
}

/** An item as written, with its scheme's defaults and required tags filled in. Reports the tags that it may not have. */
export function applyScheme(
  raw: Record<string, unknown>,
  { id, required, allowed, forbidden, defaults }: Scheme,
  fragments: readonly Fragment[],
  report: (tag: string, message: string) => void,
): Record<string, unknown> {
  const { tags: written = {} } = raw;
  if (!isRecord(written)) return raw;
  const own = definedIn(written);
  const { tags: defaultTags = {}, size, shape, ...fields } = defaults;
  const tags = [...new Set([...own.keys(), ...required])].map((tag) => {
    const isUnlisted = !required.includes(tag) && !allowed.includes(tag) && fragments.some((each) => each.tag === tag);
    if (forbidden.includes(tag)) report(tag, `is forbidden by the scheme "${id}". Remove it, or use another scheme.`);
    else if (isUnlisted) report(tag, `is not listed by the scheme "${id}". Add it to the scheme's "allowed".`);
    const [given, fallback] = [own.get(tag), Object.hasOwn(defaultTags, tag) ? defaultTags[tag] : {}];
    if (given === undefined) return [tag, fallback];
    return [
      tag,
      isRecord(given) && isRecord(fallback) ? { ...fallback, ...Object.fromEntries(definedIn(given)) } : given,
    ];
  });
  const outline = raw.size === undefined &&
    raw.shape === undefined && { ...(size ? { size } : {}), ...(shape ? { shape } : {}) };
  return { ...fields, ...outline, ...Object.fromEntries(definedIn(raw)), tags: Object.fromEntries(tags) };
}

/** In definitions made in code, a field that is undefined is one that was left out. */
function definedIn(record: Record<string, unknown>): Map<string, unknown> {
  return new Map(Object.entries(record).filter(([, value]) => value !== undefined));
}
