import type { Catalog } from "../catalog.ts";
import type { Recipe } from "../definitions.ts";
import { matchesAny } from "../filter.ts";
import { durationFormat, nameFormat } from "../formats/values.ts";
import { defineFragment } from "../fragment.ts";
import type { DueContext } from "../time-hooks.ts";

/** A station can burn it. */
export const fuel = defineFragment({
  tag: "item/fuel",
  settings: (z) => z.strictObject({ burnMs: durationFormat(z).describe("How long one unit keeps a station working.") }),
});

export interface StationSettings {
  readonly input: string;
  readonly output: string;
  readonly fuel?: string | undefined;
  readonly speed: number;
}

export interface Work {
  readonly recipe?: string | undefined;
  /** What is left of the recipe's time and of the fuel that is alight, as of `workingSince`. */
  readonly workMs?: number | undefined;
  readonly fuelMs?: number | undefined;
  /** Unset while it is idle or waits for fuel or space. */
  readonly workingSince?: number | undefined;
  /** When its contents changed, if it has not looked at them since. */
  readonly wakeAt?: number | undefined;
}

const recipesByKind = new WeakMap<Catalog, Map<string, readonly Recipe[]>>();

/** The timed recipes that a kind of station makes, in the catalog's order. */
export function recipesAt(catalog: Catalog, kind: string): readonly Recipe[] {
  const known = recipesByKind.get(catalog) ?? new Map<string, readonly Recipe[]>();
  const recipes =
    known.get(kind) ?? catalog.recipes.filter((each) => each.durationMs && matchesAny([each.station ?? ""], kind));
  recipesByKind.set(catalog, known.set(kind, recipes));
  return recipes;
}

/** Takes a unit from a container, and returns how long it burns: 0 if there is none. */
function lightFuel({ tx, item }: DueContext, container: string): number {
  for (const each of tx.itemsIn({ parent: item.id, container })) {
    const burnMs = tx.catalog.read(each, fuel)?.settings.burnMs;
    if (burnMs === undefined || tx.itemCount(each.id) > 0) continue;
    tx.remove(each.id, { quantity: 1, reason: "burned" });
    return burnMs;
  }
  return 0;
}

/** Inputs are used up only when a recipe is done, so taking them out midway loses nothing but the time and the fuel. */
function advance(settings: StationSettings, work: Work, context: DueContext): Work {
  const { tx, item } = context;
  const { workingSince = context.now } = work;
  const now = Math.max(context.now, workingSince);
  const place = { parent: item.id, container: settings.input };
  const options = { to: { parent: item.id, container: settings.output }, reason: "station" };
  const refusalOf = ({ id }: Recipe): string | undefined => {
    const outcome = tx.can((trial) => trial.craft(id, place, options));
    return outcome.ok ? undefined : outcome.code;
  };
  const recipes = recipesAt(tx.catalog, item.kind);
  let recipe = recipes.find(({ id }) => id === work.recipe);
  let [workMs, fuelMs] = [work.workMs, work.fuelMs].map((ms = 0) => Math.max(0, ms - (now - workingSince))) as [
    number,
    number,
  ];

  const refused = recipe && refusalOf(recipe);
  const waitsForSpace = refused !== undefined && refused !== "not_enough";
  if (recipe && !refused && workMs === 0) tx.craft(recipe.id, place, options);
  if (!waitsForSpace && (!recipe || refused || workMs === 0)) {
    const isEmpty = tx.itemsIn(place).length === 0;
    recipe = recipes.find((each) => !(isEmpty && each.inputs.length > 0) && !refusalOf(each));
    workMs = Math.ceil((recipe?.durationMs ?? 0) / settings.speed);
  }
  const canWork = recipe !== undefined && !waitsForSpace;
  if (canWork && settings.fuel !== undefined && fuelMs === 0) fuelMs = lightFuel(context, settings.fuel);
  return {
    recipe: recipe?.id,
    workMs: recipe && workMs,
    fuelMs: fuelMs || undefined,
    workingSince: canWork && (settings.fuel === undefined || fuelMs > 0) ? now : undefined,
    wakeAt: undefined,
  };
}

/** Makes the recipes that name it and have a `durationMs`, by itself, from what lies in one of its containers. */
export const station = defineFragment<StationSettings, Work>({
  tag: "item/station",
  settings: (z) =>
    z.strictObject({
      input: nameFormat(z).default("input").describe("Its container for inputs and tools."),
      output: nameFormat(z).default("output").describe("Its container for what it makes."),
      fuel: nameFormat(z).optional().describe("Its container for fuel. Without one it needs none."),
      speed: z.number().min(0.001).max(1000).default(1),
    }),
  state: (z) =>
    z.object({
      recipe: z.string().optional(),
      workMs: z.number().min(0).optional(),
      fuelMs: z.number().min(0).optional(),
      workingSince: z.number().optional(),
      wakeAt: z.number().optional(),
    }),
  update: (_, { wakeAt }, { contentsChanged, now }) =>
    contentsChanged && wakeAt === undefined ? { wakeAt: now } : undefined,
  dueAt: (settings, { workMs = 0, fuelMs = 0, workingSince = Infinity, wakeAt = Infinity }) =>
    Math.min(wakeAt, workingSince + (settings.fuel === undefined ? workMs : Math.min(workMs, fuelMs))),
  onDue(settings, work, context) {
    context.tx.setState(context.item.id, { ...advance(settings, work, context) }, { reason: "station" });
  },
});
