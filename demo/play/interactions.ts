import { builtInFragments, type Chest, type InventoryClient, type WorldItem } from "colyseus-inventory/client";
import { distance, REACH } from "../../rooms/sample/island.ts";
import type { Game } from "./game.ts";
import { toast, toastOutcome, toastRefusal } from "./toasts.ts";
import { itemName } from "./words.ts";

function isChest(thing: Chest | WorldItem): thing is Chest {
  return "template" in thing;
}

/** What the use key would act on. */
export function nearestInReach({ inventory, walkers: { own } }: Game): Chest | WorldItem | undefined {
  if (!own) return undefined;
  return [...inventory.worldItems(), ...inventory.chests()]
    .filter(({ position }) => distance(own, position) <= REACH)
    .sort((first, second) => distance(own, first.position) - distance(own, second.position))[0];
}

/** Walks up to a thing, and then picks it up or opens it. */
export function goAndUse({ inventory, movement }: Game, thing: Chest | WorldItem): void {
  movement.approach(thing.position, () => (isChest(thing) ? open(inventory, thing) : pickUp(inventory, thing)));
}

function open(inventory: InventoryClient, { id }: Chest): void {
  const opened = inventory.opened();
  if (opened.some(({ chest }) => chest === id)) return;
  for (const other of opened) toastOutcome(inventory.close(other.id));
  toastOutcome(inventory.open(id));
}

/** Gear is worn at once if its slot is free, so a bag that fits in no pocket can still be had. */
async function pickUp(inventory: InventoryClient, { id, kind }: WorldItem): Promise<void> {
  const wearable = inventory.catalog.definition(kind)?.tags[builtInFragments.equippable.tag] !== undefined;
  const before = inventory.count(inventory.id, kind);
  const to = { parent: inventory.id, container: "equipment" };
  const worn = wearable ? await inventory.pickUp(id, { to }) : undefined;
  const outcome = worn?.ok ? worn : await inventory.pickUp(id);
  if (!outcome.ok) return toastRefusal(outcome);
  toast(`Picked up: ${itemName(inventory.catalog, { kind, quantity: inventory.count(inventory.id, kind) - before })}`);
}
