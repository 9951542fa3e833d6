// The model of what a client may see, worked out from positions and the server's public reads.
import assert from "node:assert/strict";
import { catalog, FAVOURED, REACH, SIGHT } from "./game.ts";

const byId = (a, b) => (a.id < b.id ? -1 : 1);
const withoutPlace = ({ place, ...item }) => item;
export const marksIn = (bytes) => bytes.match(/MARK\d+/g) ?? [];

/** `others` are the session ids of all who are playing in the room. */
export function allowedView(room, sessionId, others) {
  const plugin = room.plugins.inventory;
  const player = plugin.player(sessionId);
  const away = ({ x }) => Math.abs(x - room.positionOf(sessionId).x);
  const opened = player.opened().toSorted(byId);
  for (const { id, chest, bag } of opened) {
    if (!chest && !bag) {
      assert.ok(room.shown.has(`${sessionId} ${id}`), "something that the game does not show is open");
      continue;
    }
    const { position } = chest ? plugin.world.chest(chest) : plugin.world.worldItem(bag);
    assert.ok(away(position) <= REACH, "something out of reach is open");
  }
  const trade = player.trade.state();
  const offered = trade.mine.items.filter(({ place }) => !place);
  assert.deepEqual(
    trade.mine.items,
    offered
      .flatMap(({ id, quantity }) => [
        { ...withoutPlace(plugin.item(id)), quantity: Math.min(quantity, plugin.item(id).quantity) },
        ...plugin.items(id),
      ])
      .sort(byId),
    "an offer is not its items with their contents",
  );
  const inSight = (list) => list.filter(({ position }) => away(position) <= SIGHT).sort(byId);
  const withParts = (item) => item && { ...item, parts: plugin.partsOf(item.id) };
  const gearOf = (id) => [
    plugin.itemsIn({ parent: id, container: "equipment" }).toSorted(byId),
    withParts(plugin.item(plugin.inventoryOf(id).hand)),
  ];
  const actors = inSight(plugin.world.actors());
  const gear = [
    ...others.map((other) =>
      away(room.positionOf(other)) > SIGHT ? [[], undefined] : gearOf(plugin.player(other).id),
    ),
    ...actors.map(({ inventory }) => gearOf(inventory)),
  ];
  const { owner } = plugin.players().find(({ inventory }) => inventory === player.id);
  const marked = (item) => (item.reservedUntil && owner !== FAVOURED ? { ...item, reservedForOthers: true } : item);
  return describe({
    inventories: [player, player.inbox(), ...opened].map(({ id }) => [id, plugin.items(id)]),
    worldItems: inSight(plugin.world.worldItems()).map(marked),
    actors,
    chests: inSight(plugin.world.chests()),
    gear,
    trade,
  });
}

export function clientView({ inventory, connection }, others) {
  const roots = [inventory, inventory.inbox(), ...inventory.opened()];
  const replicated = [...connection.state.inventory.inventories.keys()];
  assert.deepEqual(replicated.sort(), roots.map(({ id }) => id).sort());
  return describe({
    inventories: roots.map(({ id }) => [id, inventory.items(id)]),
    worldItems: inventory.worldItems(),
    chests: inventory.chests(),
    actors: inventory.actors(),
    gear: [...others, ...inventory.actors().map(({ id }) => id)].map((other) => [
      inventory.equipmentOf(other),
      inventory.inHand(other),
    ]),
    trade: inventory.trade.state(),
  });
}

function describe({ inventories, worldItems, chests, actors, gear, trade }) {
  const brief = ({ id, kind, quantity, state, place, position, hauledBy, parts = [], ...more }) => {
    const { parent, container, x, y, rot, slot } = place ?? position ?? {};
    return [
      id,
      kind,
      quantity,
      Object.entries(state)
        .filter(([field]) => field !== "secret")
        .sort(),
      parent,
      container,
      x,
      y,
      rot,
      slot,
      hauledBy,
      more.reservedUntil,
      more.reservedForOthers,
      catalog.sizeOf({ kind, state }),
      parts.map(brief),
    ];
  };
  return JSON.stringify({
    inventories: inventories.map(([id, items]) => [id, items.map(brief)]),
    worldItems: worldItems.map(brief),
    chests: chests.map(({ id }) => id),
    actors: actors.map(({ id, inventory }) => [id, inventory]),
    gear: gear.map(([worn, held]) => [worn.map(brief), held && brief({ ...held, place: undefined })]),
    trade: [
      trade.status,
      trade.revision,
      ...[trade.mine, trade.theirs].map(({ items, accepted }) => [items.map(brief), accepted]),
    ],
  });
}
