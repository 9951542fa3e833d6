import assert from "node:assert/strict";
import type { Item, RoomInventory } from "colyseus-inventory";
import {
  type ClientRoom,
  type ConnectOptions,
  connectInventory,
  type InventoryClient,
} from "colyseus-inventory/client";

export interface TestPlayer {
  readonly sessionId: string;
  readonly inventory: InventoryClient;
  /** Anywhere in the player's own inventory, as a place. */
  readonly own: { readonly parent: string };
  /** Resolves when the client has all that the server had done. It counts as a request, with the verb `close`. */
  caughtUp(): Promise<void>;
}

/** Takes a joined room, such as `await colyseus.connectTo(room)`. */
export async function testPlayer(connection: ClientRoom, options?: ConnectOptions): Promise<TestPlayer> {
  const inventory = await connectInventory(connection, options);
  return {
    sessionId: connection.sessionId,
    inventory,
    own: { parent: inventory.id },
    async caughtUp() {
      // A reply comes only after the next patch, and so does a veto.
      const outcome = await inventory.close("");
      if (!outcome.ok && outcome.code !== "vetoed") assert.fail(`The player cannot catch up. ${outcome.message}`);
    },
  };
}

/** Waits for a client to catch up. Throws unless its inventories and its trade then equal the server's, less what is hidden. */
export async function assertInSync(
  plugin: RoomInventory,
  { inventory, sessionId, caughtUp }: TestPlayer,
): Promise<void> {
  await caughtUp();
  const player = plugin.player(sessionId);
  const declared = plugin.catalog.fragments.flatMap(({ serverOnly }) => serverOnly ?? []);
  const isHidden = ({ $serverOnly }: Item["state"], field: string): boolean =>
    ["$serverOnly", $serverOnly, declared].flat().includes(field);
  const visible = <Each extends Pick<Item, "state">>(item: Each): Each => ({
    ...item,
    state: Object.fromEntries(Object.entries(item.state).filter(([field]) => !isHidden(item.state, field))),
  });
  const opened = player.opened().toSorted((a, b) => (a.id < b.id ? -1 : 1));
  assert.deepEqual([inventory.id, inventory.inbox().id, inventory.opened()], [player.id, player.inbox().id, opened]);
  for (const { id } of [player, player.inbox(), ...opened]) {
    assert.deepEqual(inventory.items(id), plugin.items(id).map(visible));
    assert.deepEqual(inventory.containers(id), plugin.containers(id));
    assert.deepEqual(inventory.inventoryOf(id), { ...plugin.inventoryOf(id), state: {} });
    assert.equal(inventory.weight(id), plugin.weight(id));
  }
  const { mine, theirs, ...trade } = player.trade.state();
  const [own, partner] = [mine, theirs].map((offer) => ({ ...offer, items: offer.items.map(visible) }));
  assert.deepEqual(inventory.trade.state(), { ...trade, mine: own, theirs: partner });
}
