import type { Client } from "@colyseus/core";
import { z } from "zod";
import type { ChestRules, ItemTree, LootContext, Position, StateInput } from "../../catalog/definitions.ts";
import { nameFormat } from "../../catalog/formats/values.ts";
import type { JsonFields } from "../../catalog/json.ts";
import { parseFormat } from "../../catalog/loading/parse-format.ts";
import type { Kind, LootTableId, TemplateId } from "../../catalog/names.ts";
import type { WithReason } from "../../engine/arguments.ts";
import type { LootStamp } from "../../loot/roll.ts";
import type { Keep } from "./chests/spill.ts";
import { isPosition } from "./space/spatial-index.ts";

interface SeedingOptions extends WithReason {
  /** Each id is seeded once in a world, ever. */
  readonly id?: string;
  readonly position: Position;
  /** How long it lasts. Default: for ever. */
  readonly despawnMs?: number;
}

/** Players open it by its `id`. Default: a generated one. */
export interface ChestOptions extends SeedingOptions, ChestRules {
  readonly template: TemplateId;
  /** A loot table that fills it. Default: none. */
  readonly loot?: LootTableId;
  /** Saves its contents under its `id`, apart from the world, for whichever room opens it next. Default: false. */
  readonly save?: boolean;
  /** The game's own data, as for `setInventoryState`. It is saved with the world, and stays on the server. */
  readonly state?: JsonFields;
}

/** Who alone may touch some world items, and for how long. */
export interface ReserveOptions {
  /** Players who are in the room. The reservation is their owner's, so it outlasts a rejoin. */
  readonly clients?: readonly (Pick<Client, "sessionId"> | string)[];
  /** Owner ids, of players who are anywhere. */
  readonly owners?: readonly (string | number)[];
  readonly ms: number;
}

/** `id` names the seeding, and is not an item's id. */
interface GroundOptions extends SeedingOptions {
  /** Default: anybody may take it. */
  readonly reserve?: ReserveOptions;
}

interface RollOptions {
  /** A loot table. Default: none. */
  readonly loot?: LootTableId;
  /** The roll's luck and conditions. Its fields win over those of the world's `lootContext`. */
  readonly context?: LootContext;
  /** State for all that the roll makes. Default: what the world's `lootStamp` gives. */
  readonly stamp?: LootStamp;
}

export interface ScatterOptions extends GroundOptions, RollOptions {
  /** Made beside the loot. Default: none. */
  readonly items?: readonly ItemTree[];
  /** How far the items lie from `position`: along x and y, or along the one or two axes that are above 0. Default: 1. */
  readonly radius?: number | Position;
}

export interface ActorOptions extends RollOptions, WithReason {
  /** Free again once the actor is removed. Default: a generated one. */
  readonly id?: string;
  readonly template: TemplateId;
  readonly position: Position;
  /** Saves it with the world, if that is saved. Default: false, and it ends with the room. */
  readonly save?: boolean;
  /** The game's own data, as for `setInventoryState`. */
  readonly state?: JsonFields;
}

export interface WorldItemOptions extends GroundOptions {
  readonly kind: Kind;
  /** More than one stack's worth makes several world items. Default: 1. */
  readonly quantity?: number;
  readonly state?: StateInput;
  readonly contents?: readonly ItemTree[];
  /** What the conditions of affixes are tested on. */
  readonly context?: LootContext;
}

export interface SpillOptions extends WithReason {
  /** What stays, with its contents: containers and equipment slots by name, and items by a test. Default: nothing. */
  readonly keep?: Keep | readonly Keep[];
  /** The corpse has the same containers, with each item where it lay. Default: false, for one list of slots. */
  readonly keepSlots?: boolean;
  /** Also drops what is in the inventory's `fixed` equipment. Default: false. */
  readonly dropFixed?: boolean;
  /** Default: where the player or the actor is. */
  readonly position?: Position;
  /** How long the corpse lasts. Default: until it is empty. */
  readonly despawnMs?: number;
}

/** Of each list of a reservation, which every pile of it stores. */
const MAX_HOLDERS = 256;

const position = z.unknown().refine(isPosition, "must be { x, y } or { x, y, z }, with finite numbers.");
const milliseconds = z.number().min(1).max(1e13).optional();
const reason = z.unknown().optional();
const seeding = { reason, id: nameFormat(z).optional(), position, despawnMs: milliseconds };
const flag = z.boolean().optional();

const isKeep = (keep: unknown): boolean => [keep].flat().every((each) => ["string", "function"].includes(typeof each));

const isClient = (client: unknown): boolean => typeof (Object(client).sessionId ?? client) === "string";
const isOwner = (owner: unknown): boolean => Number.isSafeInteger(owner) || (typeof owner === "string" && owner !== "");

function isRadius(radius: unknown): boolean {
  const radii = typeof radius === "number" ? { x: radius, y: radius } : radius;
  if (!isPosition(radii)) return false;
  // Of three radii that are not negative, one is 0.
  return Math.min(radii.x, radii.y, radii.z ?? 0) === 0;
}

const reserve = z
  .strictObject({
    clients: z.array(z.unknown().refine(isClient, "must be a client or a session id.")).max(MAX_HOLDERS).optional(),
    owners: z.array(z.unknown().refine(isOwner, "must be text or a whole number.")).max(MAX_HOLDERS).optional(),
    ms: milliseconds.unwrap(),
  })
  .refine(({ clients, owners }) => clients ?? owners, 'needs "clients" or "owners".')
  .optional();
const rolling = {
  loot: z.string().optional(),
  context: z.record(z.string(), z.unknown()).optional(),
  stamp: z.unknown().optional(),
};
const tree = {
  kind: z.string(),
  quantity: z.number().optional(),
  contents: z.unknown().optional(),
  state: z.unknown().optional(),
  context: z.unknown().optional(),
};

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
  addItem: z.strictObject({ ...seeding, ...tree, reserve }),
  scatter: z
    .strictObject({
      ...seeding,
      ...rolling,
      items: z.array(z.strictObject({ ...tree, place: z.unknown().optional() })).optional(),
      radius: z
        .unknown()
        .refine(isRadius, "must be a number from 0, or { x, y, z } with at most two above 0.")
        .optional(),
      reserve,
    })
    .refine(({ loot, items }) => loot !== undefined || items, 'needs "loot" or "items".'),
  addActor: z
    .strictObject({
      id: seeding.id,
      reason,
      template: z.string(),
      position,
      ...rolling,
      save: flag,
      state: z.unknown().optional(),
    })
    .refine(({ save, id }) => !save || id !== undefined, 'needs an "id", by which the next room finds the actor.'),
  moveActor: z.strictObject({ position }),
  moveItem: z.strictObject({ position }),
  removeChest: z.strictObject({ reason }),
  removeActor: z.strictObject({ reason }),
  setChestState: z.strictObject({ reason }),
  spill: z.strictObject({
    reason,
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
