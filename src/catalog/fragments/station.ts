import type { Catalog, ItemLike } from "../catalog.ts";
import type { Recipe, StationSettings } from "../definitions.ts";
import { matchesAny } from "../filter.ts";
import type { ContainerSettings } from "../formats/containers.ts";
import { durationFormat, nameFormat } from "../formats/values.ts";
import { defineFragment, type Zod } from "../fragment.ts";
import { nextLookAt, type Work, wakeUp } from "../station-work.ts";
import type { DueContext } from "../time-hooks.ts";
import { storage } from "./storage.ts";

/** A station can burn it. */
export const fuel = defineFragment({
  tag: "item/fuel",
  settings: (z) => z.strictObject({ burnMs: durationFormat(z).describe("How long one unit keeps a station working.") }),
});

const recipesByKind = new WeakMap<Catalog, Map<string, readonly Recipe[]>>();

/** The timed recipes that a kind or a template makes, in the catalog's order. */
export function recipesAt(catalog: Catalog, kind: string): readonly Recipe[] {
  const known = recipesByKind.get(catalog) ?? new Map<string, readonly Recipe[]>();
  const recipes =
    known.get(kind) ?? catalog.recipes.filter((each) => each.durationMs && matchesAny([each.station ?? ""], kind));
  recipesByKind.set(catalog, known.set(kind, recipes));
  return recipes;
}

/** A station's step. `name` is its kind, or its template. */
interface Turn extends Pick<DueContext, "tx" | "now" | "present"> {
  readonly id: string;
  readonly name: string;
}

/** Nothing tells a station that a limit around it has room again, so it looks this often. */
const LOOK_AGAIN_MS = 30_000;

/** Takes a unit from a container, and returns how long it burns: 0 if there is none. */
function lightFuel({ tx, id }: Turn, container: string): number {
  for (const each of tx.itemsIn({ parent: id, container })) {
    const burnMs = tx.catalog.read(each, fuel)?.settings.burnMs;
    if (burnMs === undefined || tx.itemCount(each.id) > 0) continue;
    tx.remove(each.id, { quantity: 1, reason: "burned" });
    return burnMs;
  }
  return 0;
}

/** Inputs are used up only when a recipe is done, so taking them out midway loses nothing but the time and the fuel. */
export function advance(settings: StationSettings, work: Work, turn: Turn): Work {
  const { tx, id: parent } = turn;
  const { workingSince = turn.now } = work;
  const now = Math.max(turn.now, workingSince);
  const leftOf = (ms = 0): number => Math.max(0, ms - (now - workingSince));
  const place = { parent, container: settings.input };
  const options = { to: { parent, container: settings.output }, reason: "station" };
  let isHeldFromOutside = false;
  const refusalOf = ({ id }: Recipe): string | undefined => {
    const outcome = tx.can((trial) => trial.craft(id, place, options));
    if (outcome.ok) return undefined;
    isHeldFromOutside ||= outcome.code === "too_heavy" && outcome.details?.parent !== parent;
    return outcome.code;
  };
  const recipes = recipesAt(tx.catalog, turn.name);
  let recipe = recipes.find(({ id }) => id === work.recipe);
  let [workMs, fuelMs] = [leftOf(work.workMs), leftOf(work.fuelMs)];

  const refused = recipe && refusalOf(recipe);
  const waitsForSpace = refused !== undefined && refused !== "not_enough";
  if (recipe && !refused && workMs === 0) tx.craft(recipe.id, place, options);
  if (!waitsForSpace && (!recipe || refused || workMs === 0)) {
    const isEmpty = tx.itemsIn(place).length === 0;
    recipe = recipes.find((each) => !(isEmpty && each.inputs.length > 0) && !refusalOf(each));
    workMs = Math.ceil((recipe?.durationMs ?? 0) / settings.speed);
  }
  const canWork = recipe !== undefined && !waitsForSpace;
  if (canWork && settings.fuel !== undefined && fuelMs === 0) fuelMs = lightFuel(turn, settings.fuel);
  return {
    recipe: recipe?.id,
    workMs: recipe && workMs,
    fuelMs: fuelMs || undefined,
    workingSince: canWork && (settings.fuel === undefined || fuelMs > 0) ? now : undefined,
    wakeAt: isHeldFromOutside && !canWork ? turn.present + LOOK_AGAIN_MS : undefined,
  };
}

export function stationFormat(z: Zod) {
  return z.strictObject({
    input: nameFormat(z).default("input").describe("Its container for inputs and tools."),
    output: nameFormat(z).default("output").describe("Its container for what it makes."),
    fuel: nameFormat(z).optional().describe("Its container for fuel. Without one it needs none."),
    speed: z.number().min(0.001).max(1000).default(1),
  });
}

/** Makes the recipes that name it and have a `durationMs`, by itself, from what lies in one of its containers. */
export const station = defineFragment<StationSettings, Work>({
  tag: "item/station",
  settings: stationFormat,
  state: (z) =>
    z.object({
      recipe: z.string().optional(),
      workMs: z.number().min(0).optional(),
      fuelMs: z.number().min(0).optional(),
      workingSince: z.number().optional(),
      wakeAt: z.number().optional(),
    }),
  update: (_, work, { contentsChanged, now }) => (contentsChanged ? wakeUp(work, now) : undefined),
  dueAt: nextLookAt,
  onDue(settings, work, { tx, item: { id, kind }, now, present }) {
    tx.setState(id, { ...advance(settings, work, { tx, id, name: kind, now, present }) }, { reason: "station" });
  },
});

/** The settings of an item or an inventory that is a station. */
export function stationOf(catalog: Catalog, holder: ItemLike | { template: string }): StationSettings | undefined {
  return "kind" in holder ? catalog.read(holder, station)?.settings : catalog.template(holder.template)?.station;
}

function usesContainer({ input, output, fuel }: StationSettings, name: string): boolean {
  return [input, output, fuel].includes(name);
}

/** Whether a container of an item or an inventory is its station's. What is left in one may be burned or cooked. */
export function isStationContainer(catalog: Catalog, holder: ItemLike | { template: string }, name: string): boolean {
  const own = stationOf(catalog, holder);
  return own !== undefined && usesContainer(own, name);
}

type Containers = Record<string, ContainerSettings>;

/** A station's containers default to `"auto": false`, or what its carrier picks up could be burned or cooked there. */
function manual(own: StationSettings, containers: Containers): Containers {
  const entries = Object.entries(containers).map(([name, settings]) => {
    const isStations = usesContainer(own, name);
    return [name, isStations ? { ...settings, auto: settings.auto ?? settings.preferred === true } : settings];
  });
  return Object.fromEntries(entries);
}

/** An item's tags, with its station's containers made manual. */
export function withManualStation(tags: Record<string, unknown>): Record<string, unknown> {
  const own = tags[station.tag] as StationSettings | undefined;
  const stored = tags[storage.tag] as { containers?: Containers } | undefined;
  if (!own || !stored?.containers) return tags;
  return { ...tags, [storage.tag]: { ...stored, containers: manual(own, stored.containers) } };
}

/** A template's containers. One that is nothing but a station gets only what is meant for it, so it stays automatic. */
export function templateContainers(own: StationSettings | undefined, containers: Containers): Containers {
  const hasOthers = own && Object.keys(containers).some((name) => !usesContainer(own, name));
  return hasOthers ? manual(own, containers) : containers;
}
