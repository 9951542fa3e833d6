// Follows what players do to inventories that are not their own, and to fixed gear.
import assert from "node:assert/strict";
import { isDeepStrictEqual } from "node:util";

const GAINS = { added: () => 1, removed: () => -1, changed: ({ item, before }) => item.quantity - before.quantity };

const withoutClocks = ({ spoilsAt, spoilRate, freshMs, wakeAt, ...state }) => state;

/** A berry's clock follows the rate of its place, a furnace wakes, and a sword's size follows its parts. None needs any access. */
function isSideEffect({ type, item, before }) {
  if (type !== "changed" || item.kind !== before.kind || item.quantity !== before.quantity) return false;
  return isDeepStrictEqual(withoutClocks(item.state), withoutClocks(before.state));
}

/** For each inventory that a change touches: more than 0 if it gains, less if it loses. */
function effectsOf(change) {
  if (change.type === "inventory" || isSideEffect(change)) return [];
  if (change.type !== "moved") return [[change.inventory, GAINS[change.type](change)]];
  return [
    [change.from, -1],
    [change.inventory, 1],
  ];
}

/** A corpse has the same container, and may be looted. */
function leavesBody(plugin, { type, item, before }) {
  const place = (type === "moved" ? before : type === "removed" ? item : undefined)?.place;
  return place?.container === "body" && plugin.inventoryOf(place.parent)?.template === "player";
}

export function followPlayers(run, plugin) {
  const follow = (changes, { sessionId, owner }) => {
    const opened = plugin.player(sessionId).opened();
    for (const change of changes) {
      assert.ok(!leavesBody(plugin, change), "a player took fixed gear off");
      if (change.inventory === "depot") run.ledger.parcels.deposited.add(`${owner} ${change.item.id}`);
      for (const [id, gain] of effectsOf(change)) {
        if (id === "depot" && gain !== 0) run.count(gain > 0 ? "deposit" : "taken deposit");
        if (plugin.inventoryOf(id)?.template !== "bank") continue;
        const access = opened.find((each) => each.id === id)?.access;
        const needed = ["full", ...(gain < 0 ? ["take"] : gain > 0 ? ["put"] : [])];
        assert.ok(needed.includes(access), `a player with the access ${access} changed a bank`);
        run.count(`bank move with ${access}`);
      }
    }
  };
  // No public event says for whom a transaction was done.
  plugin.engine.observe((changes, cause, [player]) => {
    try {
      if (cause === "commit" && player) follow(changes, player);
    } catch (error) {
      run.fail(error);
    }
  });
}
