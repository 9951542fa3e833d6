import { randomUUID } from "node:crypto";
import { Client, type Room } from "@colyseus/sdk";
import { connectInventory, type InventoryClient, type Item, type Position } from "colyseus-inventory/client";
import type { LootState } from "colyseus-inventory/rooms";
import { drawInventory } from "./draw-inventory.ts";

/** Joins, loots the half of the map where x has the sign of `side`, and returns a drawing of what it carries. */
export async function runLooter(url: string, name: string, side: 1 | -1): Promise<string> {
  const room: Room = await new Client(url).joinOrCreate("island", { secret: randomUUID() });
  const inventory = await connectInventory(room);
  const own = { parent: inventory.id };
  const isMine = ({ position }: { position: Position }): boolean => Math.sign(position.x) === side;
  const say = (text: string): void => console.log(`${name} ${text}`);

  for (const chest of inventory.chests().filter(isMine)) {
    await walkTo(room, chest.position);
    const opened = await inventory.open(chest.id);
    if (!opened.ok) continue;
    const found = inventory.items(opened.value);
    for (const item of found) await wearIfFree(inventory, item);
    const left = await inventory.moveAll({ parent: opened.value }, own);
    say(left.ok ? `takes ${found.length - left.value.length} of ${found.length} from ${chest.id}` : left.message);
    await inventory.close(chest.id);
  }
  for (const { id, kind, position } of inventory.worldItems().filter(isMine)) {
    await walkTo(room, position);
    const worn = await inventory.pickUp(id, { to: { ...own, container: "equipment" } });
    const outcome = worn.ok ? worn : await inventory.pickUp(id);
    say(outcome.ok ? `picks up ${kind}` : `leaves ${kind}: ${outcome.code}`);
  }

  const drawing = drawInventory(inventory, inventory.id, name);
  await room.leave();
  return drawing;
}

async function wearIfFree(inventory: InventoryClient, { id }: Item): Promise<void> {
  const equipment = { parent: inventory.id, container: "equipment" };
  if (inventory.can((tx) => tx.move(id, equipment)).ok) await inventory.move(id, equipment);
}

function walkTo(room: Room, { x, y }: Position): Promise<void> {
  room.send("walk", { x, y });
  return new Promise((resolve) => {
    const check = ({ walkers }: LootState): void => {
      const walker = walkers.get(room.sessionId);
      if (walker?.x !== x || walker.y !== y) return;
      room.onStateChange.remove(check);
      resolve();
    };
    room.onStateChange(check);
    check(room.state);
  });
}
