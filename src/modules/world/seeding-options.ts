import { z } from "zod";
import type { ChestRules, ItemState, ItemTree, LootContext, Position } from "../../catalog/definitions.ts";
import { nameFormat } from "../../catalog/formats/values.ts";
import { parseFormat } from "../../catalog/loading/parse-format.ts";
import type { Keep } from "./chests/spill.ts";
import { isPosition } from "./space/spatial-index.ts";

interface SeedingOptions {
  /** Each id is seeded once in a world, ever. */
  readonly id?: string;
  readonly position: Position;
  /** How long it lasts. Default: for ever. */
  readonly despawnMs?: number;
}

/** Players open it by its `id`. Default: a generated one. */
export interface ChestOptions extends SeedingOptions, ChestRules {
  readonly template: string;
  /** A loot table that fills it. Default: none. */
  readonly loot?: string;
  /** Saves its contents under its `id`, apart from the world, for whichever room opens it next. Default: false. */
  readonly save?: boolean;
  /** The game's own data, as for `setInventoryState`. It is saved with the world, and stays on the server. */
  readonly state?: ItemState;
}

/** `id` names the seeding, and is not the item's id. */
export interface WorldItemOptions extends SeedingOptions {
  readonly kind: string;
  /** More than one stack's worth makes several world items. Default: 1. */
  readonly quantity?: number;
  readonly state?: ItemState;
  readonly contents?: readonly ItemTree[];
  /** What the conditions of affixes are tested on. */
  readonly context?: LootContext;
}

export interface SpillOptions {
  /** What stays, with its contents: containers and equipment slots by name, and items by a test. Default: nothing. */
  readonly keep?: Keep | readonly Keep[];
  /** The corpse has the same containers, with each item where it lay. Default: false, for one list of slots. */
  readonly keepSlots?: boolean;
  /** Also drops what is in the inventory's `fixed` equipment. Default: false. */
  readonly dropFixed?: boolean;
  /** Default: where the player is. */
  readonly position?: Position;
  /** How long the corpse lasts. Default: until it is empty. */
  readonly despawnMs?: number;
}

const position = z.unknown().refine(isPosition, "must be { x, y } or { x, y, z }, with finite numbers.");
const milliseconds = z.number().min(1).max(1e13).optional();
const seeding = { id: nameFormat(z).optional(), position, despawnMs: milliseconds };
const flag = z.boolean().optional();

const isKeep = (keep: unknown): boolean => [keep].flat().every((each) => ["string", "function"].includes(typeof each));

const FORMATS = {
  addChest: z
    .strictObject({
      ...seeding,
      template: z.string(),
      loot: z.string().optional(),
      save: flag,
      state: z.unknown().optional(),
      takeOnly: flag,
      rollOnOpen: flag,
      personal: flag,
      restockMs: milliseconds,
    })
    .refine(({ save, id }) => !save || id !== undefined, 'needs an "id", under which the chest is saved.')
    .refine(
      ({ save, personal, restockMs }) => [save, personal, restockMs].filter(Boolean).length <= 1,
      'may have only one of "save", "personal" and "restockMs".',
    ),
  addItem: z.strictObject({
    ...seeding,
    kind: z.string(),
    quantity: z.number().optional(),
    context: z.unknown().optional(),
    contents: z.unknown().optional(),
    state: z.unknown().optional(),
  }),
  moveItem: z.strictObject({ position }),
  spill: z.strictObject({
    keep: z.unknown().refine(isKeep, "must be a name, a function of an item, or a list of those.").optional(),
    keepSlots: flag,
    dropFixed: flag,
    position: position.optional(),
    despawnMs: milliseconds,
  }),
};

export function checkSeedingOptions(call: keyof typeof FORMATS, options: unknown): void {
  const problems: string[] = [];
  parseFormat<unknown>(FORMATS[call], options, (path, message) =>
    problems.push(`${path.join(".") || "The call"} ${message}`),
  );
  if (problems.length > 0) throw new TypeError(`world.${call}: ${problems.join(" ")}`);
}
