// Whose the units in unsaved places are. Stacks merge and split, so one stack can be part loot and part several players'.
import type { Change } from "../../engine/changes.ts";
import type { Item } from "../../engine/records.ts";

/** Units of one stack that an owner put there. `owner` is their key. */
export interface Share {
  readonly owner: string;
  readonly quantity: number;
}

/** `open`: unsaved, and the acting player may deposit there. `unsaved`: deposits last there. `gone`: they do not. */
export type Zone = "saved" | "open" | "unsaved" | "gone";

/** A transaction's net effect on one item. Where it does not exist it is `gone`, with 0 units. */
export interface Flow {
  readonly item: Item;
  /** The id of the inventory that holds it, or that held it last. */
  readonly inventory: string;
  readonly reason: string;
  readonly before: { readonly zone: Zone; readonly quantity: number };
  readonly after: { readonly zone: Zone; readonly quantity: number };
}

const NOWHERE = { zone: "gone", quantity: 0 } as const;

export function flowsOf(changes: readonly Change[], zoneOf: (inventoryId: string) => Zone): Flow[] {
  const flows = new Map<string, Flow>();
  for (const change of changes) {
    if (change.type === "inventory" || (change.type === "changed" && flows.has(change.item.id))) continue;
    const { type, item, inventory, reason } = change;
    const was = "before" in change ? change.before : item;
    const from = "from" in change ? change.from : inventory;
    flows.set(item.id, {
      item,
      inventory,
      reason,
      before: type === "added" ? NOWHERE : { zone: zoneOf(from), quantity: was.quantity },
      after: type === "removed" ? NOWHERE : { zone: zoneOf(inventory), quantity: item.quantity },
    });
  }
  return [...flows.values()];
}

const isStationWork = ({ reason }: Flow): boolean => reason === "station";

function add(shares: Share[], owner: string, quantity: number): void {
  const index = shares.findIndex((share) => share.owner === owner);
  const total = (shares[index]?.quantity ?? 0) + quantity;
  if (index < 0) shares.push({ owner, quantity });
  else shares.splice(index, 1, ...(total > 0 ? [{ owner, quantity: total }] : []));
}

/** Moves up to so many units from one list to another, the first share's first. Returns how many it moved. */
function transfer(from: Share[], to: Share[], quantity: number): number {
  let left = quantity;
  for (let share = from[0]; share && left > 0; share = from[0]) {
    const units = Math.min(left, share.quantity);
    add(from, share.owner, -units);
    add(to, share.owner, units);
    left -= units;
  }
  return quantity - left;
}

/**
 * The shares of each item after a transaction. Units that leave a stack are the actor's first, then nobody's, then
 * other players'. They stay their owner's if a stack of the same kind gains them where deposits last. What the actor
 * makes of deposits on the spot, as by crafting, is the actor's. What a station makes of them belongs to whoever gave the most.
 */
export function reassign(
  flows: readonly Flow[],
  sharesOf: (itemId: string) => readonly Share[],
  actor: string | undefined,
): Map<Flow, Share[]> {
  const result = new Map<Flow, Share[]>();
  const made = new Map<Flow, number>();
  let usedUp = false;
  const fedToStation: Share[] = [];
  for (const ofKind of Map.groupBy(flows, ({ item }) => item.kind).values()) {
    const freed: Share[] = [];
    const gains = new Map<Flow, number>();
    /** Units that left saved inventories, and are not yet in a share. */
    let outflow = 0;
    for (const flow of ofKind) {
      const { item, before, after } = flow;
      const all = sharesOf(item.id);
      const own = all.filter(({ owner }) => owner === actor);
      const others = all.filter(({ owner }) => owner !== actor);
      const kept = after.zone === "open" || after.zone === "unsaved" ? after.quantity : 0;
      const had = before.zone === "saved" ? 0 : before.quantity;
      outflow += (before.zone === "saved" ? before.quantity : 0) - (after.zone === "saved" ? after.quantity : 0);
      if (kept < had) {
        const unowned = had - all.reduce((sum, { quantity }) => sum + quantity, 0);
        const left = had - kept - transfer(own, freed, had - kept);
        transfer(others, freed, Math.max(0, left - unowned));
      }
      const shares = [...own, ...others];
      result.set(flow, shares);
      if (actor && before.zone === "saved" && after.zone === "open") {
        add(shares, actor, kept);
        outflow -= kept;
      } else if (kept > had) gains.set(flow, kept - had);
    }
    for (const [flow, gain] of gains) {
      const shares = result.get(flow) as Share[];
      const rest = gain - transfer(freed, shares, gain);
      const units = Math.min(rest, outflow);
      made.set(flow, rest);
      if (!actor || flow.after.zone !== "open" || units <= 0) continue;
      add(shares, actor, units);
      outflow -= units;
    }
    usedUp ||= freed.length > 0;
    if (ofKind.some(isStationWork)) for (const { owner, quantity } of freed) add(fedToStation, owner, quantity);
  }
  const isOpen = ({ zone, quantity }: Flow["after"]): boolean => zone === "open" || quantity === 0;
  if (actor && usedUp && flows.every(({ before, after }) => isOpen(before) && isOpen(after))) {
    for (const [flow, units] of made) if (units > 0) add(result.get(flow) as Share[], actor, units);
  } else if (fedToStation.length > 0) {
    const { owner } = fedToStation.reduce((most, each) => (each.quantity > most.quantity ? each : most));
    for (const [flow, units] of made)
      if (units > 0 && isStationWork(flow)) add(result.get(flow) as Share[], owner, units);
  }
  return result;
}
