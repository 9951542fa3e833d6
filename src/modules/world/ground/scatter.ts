import type { Position } from "../../../catalog/definitions.ts";
import { refuse } from "../../../engine/outcome.ts";
import type { Transaction } from "../../../engine/transaction.ts";
import { findTable } from "../../../loot/find-table.ts";
import { makeDrops } from "../../../server/loot/make-drops.ts";
import { toPosition, type WorldItem } from "../records.ts";
import type { ScatterOptions } from "../seeding-options.ts";
import { GAME, type WorldData } from "../world-data.ts";
import type { WorldParts } from "../world-parts.ts";
import { stacksOf } from "../world-random.ts";

/** World items from one call. */
const MAX_SCATTERED = 1000;
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));
const AXES = ["x", "y", "z"] as const;

/** Makes a roll's drops and some item trees, each stack in a pile of its own. `data` is for every pile. */
export function scatter(
  tx: Transaction,
  { random, piles, shares, chests, hooks, entities, worldState }: WorldParts,
  { id, loot, context, stamp, items = [], radius = 1 }: ScatterOptions,
  data: WorldData & { readonly position: Position },
  stream: string,
): WorldItem[] {
  const table = loot === undefined ? undefined : findTable(tx.catalog, loot);
  const roll = random.roll(table, { id: id ?? loot ?? "", context, stamp }, stream);
  const drops = items.map(({ kind, quantity = 1 }) => ({ kind, quantity }));
  if (stacksOf(tx.catalog, { ...roll, drops: [...roll.drops, ...drops] }) > MAX_SCATTERED)
    refuse("too_many_items", `One call scatters at most ${MAX_SCATTERED} stacks and single items.`);

  // In one pile, a stack would merge into an equal one inside a bag.
  const made: string[] = [];
  const newPile = () => {
    const pile = piles.create(tx, data);
    made.push(pile.parent);
    return pile;
  };
  chests.loot.report(tx, id ?? loot ?? "", makeDrops(tx, roll, newPile));
  for (const [index, { kind, quantity, state, contents, context: own = context }] of items.entries()) {
    const seed = random.seedFor(stream, index);
    tx.add(kind, newPile(), { quantity, state, contents, context: own, seed });
  }

  const stacks = made.flatMap((parent) => {
    const found = tx.itemsIn({ parent });
    if (found.length === 0) tx.deleteInventory(parent);
    return found.map(({ id }, index) => ({ id, pile: index === 0 ? parent : undefined }));
  });
  if (data.placedBy === GAME) shares.chargeGame(tx, stacks.length);
  const turn = 2 * Math.PI * random.stream(stream, "turn")();
  return stacks.map(({ id, pile }, index) => {
    const [share, angle] = [(index + 0.5) / stacks.length, turn + index * GOLDEN_ANGLE];
    const position = hooks.ground(spread(data.position, radius, share, angle));
    if (pile === undefined) tx.move(id, piles.create(tx, { ...data, position }));
    else worldState.update(tx, pile, { position });
    return entities.worldItem(id) as WorldItem;
  });
}

/** A point of a sunflower spiral, which covers an ellipse evenly as `share` goes from 0 to 1. With one axis it is a line. */
function spread(center: Position, radius: number | Position, share: number, angle: number): Position {
  const radii = { z: 0, ...(typeof radius === "number" ? { x: radius, y: radius } : radius) };
  const axes = AXES.filter((axis) => radii[axis] > 0);
  const away = Math.sqrt(share);
  const offsets = axes.length === 1 ? [2 * share - 1] : [away * Math.cos(angle), away * Math.sin(angle)];
  const point = { x: center.x, y: center.y, z: center.z ?? 0 };
  for (const [index, axis] of axes.entries()) point[axis] += radii[axis] * (offsets[index] as number);
  return toPosition(point);
}
