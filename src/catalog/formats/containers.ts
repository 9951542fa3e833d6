import type { z } from "zod";
import type { ContainerDefinition, GridDefinition } from "../definitions.ts";
import type { Zod } from "../fragment.ts";
import { LIMITS } from "../limits.ts";
import type { SlotName } from "../names.ts";
import { gridFormat, keyFormat, maxWeightFormat, nameFormat, oneOf, ratesFormat, slotNameFormat } from "./values.ts";

/** The slots of a container that says `"equipment": true`. */
export const DEFAULT_EQUIPMENT_SLOTS: readonly string[] = Object.freeze([
  "Head",
  "Body",
  "UpperBody",
  "Backpack",
  "Frontpack",
  "Arms",
  "Legs",
  "Shoes",
]);

/** A container as its author writes it. */
export interface ContainerSettings {
  readonly grid?: Pick<GridDefinition, "w" | "h" | "mask">;
  readonly slots?: number | "unlimited";
  readonly equipment?: true | readonly SlotName[];
  readonly accepts?: readonly string[];
  readonly excludes?: readonly string[];
  readonly auto?: boolean;
  readonly public?: boolean;
  readonly attachment?: boolean;
  readonly maxWeight?: number | null;
  readonly maxUnits?: number;
  readonly ordered?: boolean;
  readonly fixed?: boolean;
  readonly preferred?: boolean;
  readonly rates?: Readonly<Record<string, number>>;
  readonly texture?: string;
}

export function oneFilterFormat(z: Zod): z.ZodString {
  return keyFormat(z, LIMITS.kindLength).refine(
    (text) => !text.includes("*"),
    'has a "*". A filter such as "ammo/" already matches everything below it.',
  );
}

export function filterFormat(z: Zod): z.ZodOptional<z.ZodArray<z.ZodString>> {
  return z.array(oneFilterFormat(z)).optional().describe('Kinds, or families of kinds such as "ammo/".');
}

export function containersFormat(z: Zod, owner: "item" | "template"): z.ZodType<Record<string, ContainerSettings>> {
  const slotNames = z
    .array(slotNameFormat(z))
    .min(1)
    .refine((names) => new Set(names).size === names.length, "names a slot twice. Give each slot its own name.");
  const fields = z.strictObject({
    grid: gridFormat(z).optional(),
    slots: z
      .union([z.int().min(0).max(LIMITS.slots), z.literal("unlimited")], 'must be a whole number or "unlimited".')
      .optional()
      .describe("A slot list, and how many of its slots start unlocked."),
    equipment: z
      .union([z.literal(true), slotNames], "must be a list of slot names, or true for the usual eight.")
      .optional()
      .describe("Named slots; true for the usual eight."),
    accepts: filterFormat(z),
    excludes: filterFormat(z),
    auto: z.boolean().optional().describe("False if items enter only when a place names this container."),
    maxWeight: maxWeightFormat(z).optional(),
    maxUnits: z.int().min(1).max(LIMITS.stack).optional().describe("The most units that may lie directly in it."),
    ordered: z.boolean().optional().describe("Sorting leaves it alone. A slot list is filled and spent at its end."),
    fixed: z.boolean().optional().describe("True if only server code can take its items off."),
    preferred: z.boolean().optional().describe("True if it takes what it accepts before other containers do."),
    rates: ratesFormat(z),
    texture: z.string().optional(),
  });
  const shown = z.boolean().optional().describe("True if other players see what lies directly in it.");
  const attachment = z.boolean().optional().describe("True if what lies in it is part of the item, as a scope is.");
  const container =
    owner === "template"
      ? fields.extend({ public: shown })
      : fields.extend({ attachment }).refine((settings) => !(settings.attachment && settings.auto), {
          path: ["auto"],
          error: "cannot be true, as nothing is attached unless a place names the container. Remove it.",
        });
  return z
    .record(nameFormat(z), container.superRefine(oneOf(["grid", "slots", "equipment"])).superRefine(checkOptions))
    .refine((all) => Object.keys(all).length > 0, "is empty. Add a container.")
    .refine((all) => Object.keys(all).length <= LIMITS.containers, `has more than ${LIMITS.containers} containers.`);
}

function checkOptions(settings: ContainerSettings, context: z.RefinementCtx): void {
  const { equipment, attachment, auto, ordered, fixed, preferred } = settings;
  const reject = (field: string, message: string): void => context.addIssue({ code: "custom", path: [field], message });
  if (fixed && !equipment && !attachment) reject("fixed", "applies only to equipment and attachments.");
  if (ordered && equipment) reject("ordered", "does not apply to equipment, which is never sorted.");
  if (preferred && (equipment || attachment || auto === false)) {
    reject("preferred", 'needs a grid or a slot list that the engine fills by itself, without "auto": false.');
  }
}

export function toContainers(all: Readonly<Record<string, ContainerSettings>>): ContainerDefinition[] {
  return Object.entries(all).map(([name, settings]) => {
    const rules = {
      name,
      accepts: settings.accepts ?? [],
      excludes: settings.excludes ?? [],
      auto: settings.auto ?? !settings.attachment,
      ...(settings.attachment && { attachment: true }),
      public: settings.public ?? false,
      maxWeight: settings.maxWeight ?? null,
      ...(settings.maxUnits !== undefined && { maxUnits: settings.maxUnits }),
      ...(settings.ordered && { ordered: true }),
      ...(settings.fixed && { fixed: true }),
      ...(settings.preferred && { preferred: true }),
      ...(settings.rates && { rates: settings.rates }),
      ...(settings.texture !== undefined && { texture: settings.texture }),
    };
    const { grid, equipment, slots = 0 } = settings;
    if (grid) return { type: "grid", ...rules, ...grid };
    if (!equipment) return { type: "slots", ...rules, slots };
    return {
      type: "equipment",
      ...rules,
      slots: equipment === true ? (DEFAULT_EQUIPMENT_SLOTS as readonly SlotName[]) : equipment,
    };
  });
}
