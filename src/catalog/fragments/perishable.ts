import { durationFormat } from "../formats/values.ts";
import { defineFragment } from "../fragment.ts";
import { worthUntil } from "../worth.ts";

/** The name of its rate among a container's `rates`. */
export const SPOILAGE = "spoilage";

/** Either its clock runs, towards `spoilsAt`, or it stands still with `freshMs` left. Writing `freshMs` restarts it. */
interface Freshness {
  readonly spoilsAt?: number | undefined;
  /** Left out if it is 1. */
  readonly spoilRate?: number | undefined;
  readonly freshMs?: number | undefined;
}

const NO_CLOCK = { spoilsAt: undefined, spoilRate: undefined, freshMs: undefined };

/** How long it would keep at a rate of 1. Negative once it is overdue. */
export function freshMsOf({ spoilsAt = 0, spoilRate = 1, freshMs }: Freshness, now: number): number {
  return freshMs ?? (spoilsAt - now) * spoilRate;
}

/** It always rounds down, so no series of moves or merges gains a millisecond. */
function clockFor(freshMs: number, rate: number, now: number): Freshness {
  if (rate === 0 && freshMs >= 1) return { ...NO_CLOCK, freshMs: Math.floor(freshMs) };
  const spoilsAt = now + Math.floor(freshMs / (rate || 1));
  return { ...NO_CLOCK, spoilsAt, spoilRate: rate === 1 || rate === 0 ? undefined : rate };
}

function rateOf({ spoilsAt, spoilRate = 1 }: Freshness): number {
  return spoilsAt === undefined ? 0 : spoilRate;
}

/** After a time it turns into another kind, or is gone. Containers can slow that, and stacks of any age merge. */
export const perishable = defineFragment({
  tag: "item/perishable",
  settings: (z, references) =>
    z.strictObject({
      lifeMs: durationFormat(z).describe('How long it keeps, in containers with no "spoilage" rate.'),
      into: references.kind.optional().describe("The kind that it becomes. Without one it is destroyed."),
      merge: z.enum(["average", "oldest"]).default("average").describe("The freshness of two stacks that merge."),
    }),
  state: (z) =>
    z.object({
      spoilsAt: z.number().optional(),
      spoilRate: z.number().positive().optional(),
      freshMs: z.number().min(0).optional(),
    }),
  stateLimits: (z, { lifeMs }) => ({ freshMs: z.number().max(lifeMs) }),
  // What will spoil soonest is spent first, and then what is frozen, the least fresh first.
  worth: {
    spoilsAt: (_, time) => worthUntil(time),
    spoilRate: () => 0,
    freshMs: ({ lifeMs }, freshMs) => 0.4 * (Math.min(1, freshMs / lifeMs) - 1),
  },
  create: ({ lifeMs }, { state }) => (state.spoilsAt === undefined ? { freshMs: lifeMs } : {}),
  update({ lifeMs }, state, { now, rate: rateNamed }) {
    const [rate, { spoilsAt, freshMs }] = [rateNamed(SPOILAGE), state];
    if (spoilsAt === undefined && freshMs === undefined) return clockFor(lifeMs, rate, now);
    const left = freshMsOf(state, now);
    // A freezer does not save what is overdue.
    const isRight =
      freshMs === undefined ? rateOf(state) === rate || left < 1 : rate === 0 && spoilsAt === undefined && left >= 1;
    return isRight ? undefined : clockFor(Math.min(left, lifeMs), rate, now);
  },
  mergedFields: ["spoilsAt", "spoilRate", "freshMs"],
  merge({ merge }, stack, joining, now) {
    const [ours, theirs] = [freshMsOf(stack.state, now), freshMsOf(joining.state, now)];
    if (ours === theirs) return undefined;
    const average = (ours * stack.quantity + theirs * joining.quantity) / (stack.quantity + joining.quantity);
    return clockFor(merge === "oldest" ? Math.min(ours, theirs) : average, rateOf(stack.state), now);
  },
  dueAt: (_, { spoilsAt }) => spoilsAt,
  endsWhenDue: true,
  onDue({ into }, _, { tx, item }) {
    if (into === undefined) tx.remove(item.id, { keepContents: true, reason: "spoiled" });
    else tx.transform(item.id, into, { state: NO_CLOCK, reason: "spoiled" });
  },
});
