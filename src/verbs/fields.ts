import type { ZodType } from "zod";
import type { TextFormat } from "../catalog/formats/values.ts";
import type { Zod } from "../catalog/fragment.ts";
import { LIMITS } from "../catalog/limits.ts";
import type { SlotName } from "../catalog/names.ts";
import type { ContainerPlace, PartialPlace, TargetPlace } from "../engine/records.ts";
import type { Need } from "./access.ts";

/**
 * The fields of a verb's input. An id is declared with the access that it needs, from which its parsing, its access
 * check and its cost all follow. They work at any depth, and with zod's `optional`, `nullable` and `array`.
 */
export interface Fields {
  item(need: Need): ZodType<string, string>;
  /** `{ parent, container }`. */
  area(need: Need): ZodType<ContainerPlace, ContainerPlace>;
  /** An area with a cell or a slot. `"unchecked"` is for one that is only compared, and never touched. */
  place(need: Need | "unchecked"): ZodType<PartialPlace, TargetPlace>;
  /** An id whose access rule a module defines, such as `"world/chest"`. Without that module it is `not_found`. */
  id(rule: string): ZodType<string, string>;
  /** A number of units, from 1. */
  quantity(): ZodType<number, number>;
  /** Short text that gives access to nothing. `f.name<Kind>()` gives it a type, and checks no more. */
  name<Name extends string = string>(): ZodType<NoInfer<Name>, NoInfer<Name>>;
}

/** An id that a request names. */
export type Reference =
  | { readonly type: "item" | "parent"; readonly id: string; readonly need: Need }
  | { readonly type: "id"; readonly id: string; readonly rule: string };

const NEEDS: readonly unknown[] = ["read", "take", "put", "own"];

function checkNeed(need: Need): void {
  if (!NEEDS.includes(need)) throw new TypeError(`An id needs the access ${NEEDS.join(", ")}, and not ${need}.`);
}

/** `found` is called for each id as it is parsed. */
export function createFields(z: Zod, found: (reference: Reference) => void): Fields {
  const name = z.string().max(LIMITS.nameLength);
  const named = (type: "item" | "parent", need: Need): ZodType<string, string> => {
    checkNeed(need);
    return name.check(({ value }) => found({ type, id: value, need }));
  };
  const spot = {
    x: z.int().optional(),
    y: z.int().optional(),
    rot: z.literal([0, 90, 180, 270]).optional(),
    slot: z.union([z.int(), name as TextFormat<SlotName>]).optional(),
  };
  return {
    item: (need) => named("item", need),
    area: (need) => z.strictObject({ parent: named("parent", need), container: name.optional() }),
    place: (need) =>
      z.strictObject({
        parent: need === "unchecked" ? name : named("parent", need),
        container: name.optional(),
        ...spot,
      }),
    id: (rule) => name.check(({ value }) => found({ type: "id", id: value, rule })),
    quantity: () => z.int().min(1).max(LIMITS.stack),
    name: () => name as never,
  };
}
