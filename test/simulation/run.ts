// What one run knows, and the checks that follow writes, frames, patches and steps.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { ClientState, Protocol } from "@colyseus/core";
import { memoryStore } from "colyseus-inventory";
import { isWanted } from "./coverage.ts";
import { dice } from "./dice.ts";
import { Ledger } from "./ledger.ts";
import { network } from "./network.ts";
import { Outside } from "./outside.ts";
import { allowedView, clientView, marksIn } from "./sight.ts";

export class Run {
  store = memoryStore();
  ledger = new Ledger(this.store, (name) => this.count(name));
  outside = new Outside(this);
  /** The line of each address that has taken a lease. */
  lines = new Map();
  /** The leases that a fault made somebody force, as their holder's address and their key. */
  forced = new Set();
  hosts = [];
  players = new Set();
  joining = new Set();
  faulty = true;
  failure;
  counts = {};
  trace = createHash("sha256");
  #writing = Promise.resolve();
  /** By session id: the marks in what it was allowed to see, last and ever, and those in state frames since. */
  #marks = new Map();

  count(name) {
    this.counts[name] = (this.counts[name] ?? 0) + 1;
    this.trace.update(name);
    return true;
  }

  wants(name) {
    return isWanted(this.counts, name);
  }

  /** Picks a name. Half the time it is one that is wanted, so that a short run gets to them all. */
  pick(names, countedAs) {
    const wanting = names.filter((name) => this.wants(countedAs(name)));
    return dice.of(wanting.length > 0 && dice.oneIn(2) ? wanting : names);
  }

  /** Whether a fault strikes now, as one in so many. One that is wanted is ten times as likely. */
  strikes(name, odds) {
    return this.faulty && dice.oneIn(this.wants(name) ? Math.ceil(odds / 10) : odds);
  }

  fail = (error) => {
    this.failure ??= error;
  };

  /** One write at a time, each followed by the ledger's check. */
  write(call, keys) {
    const result = this.#writing.then(call);
    this.#writing = result.then(() => this.ledger.checkStore(keys)).catch(this.fail);
    return this.#writing.then(() => result);
  }

  /** In turn with the writes, so that no caller learns of one before the ledger has. */
  read(call) {
    return this.#writing.then(call);
  }

  inspect({ sessionId }, bytes) {
    const text = Buffer.from(bytes).toString("latin1");
    if (text.includes("SERVER-ONLY")) this.fail(new Error("A frame has a server-only field."));
    const marks = this.#marksOf(sessionId);
    if (bytes[0] === Protocol.ROOM_STATE_PATCH) marks.sent.push(...marksIn(text));
    // A reply can be late, so it may name what has since gone out of sight.
    const isState = [Protocol.ROOM_STATE, Protocol.ROOM_STATE_PATCH].includes(bytes[0]);
    if (!isState && marksIn(text).some((mark) => !marks.ever.has(mark) && !this.ledger.listings.marks.has(mark))) {
      this.fail(new Error("A reply has an item that its client was never allowed to see."));
    }
    if (bytes[0] === Protocol.ROOM_STATE && marksIn(text).some((mark) => !marks.allowed.has(mark))) {
      this.fail(new Error("A full state has an item that the client may not see."));
    }
  }

  /** An item can come and go between two patches, and a reply may name it if the player had it meanwhile. */
  beforeRequest(room, sessionId) {
    const plugin = room.plugins.inventory;
    const player = plugin.player(sessionId);
    const items = [player, player.inbox(), ...player.opened()].flatMap(({ id }) => plugin.items(id));
    for (const { state } of items) this.#marksOf(sessionId).ever.add(state.mark);
  }

  /** What each client may see now travels behind the patch, and is compared when it arrives. */
  afterPatch(room) {
    const plugin = room.plugins.inventory;
    // A player whom a newer login has replaced can be shown nothing, not even their own inventory.
    const active = [...room.playing].filter((id) => plugin.show(id, plugin.player(id).id).ok);
    for (const sessionId of active) {
      const allowed = allowedView(room, sessionId, active);
      const marks = this.#marksOf(sessionId);
      marks.allowed = new Set(marksIn(allowed));
      for (const mark of marks.allowed) marks.ever.add(mark);
      assert.deepEqual(
        marks.sent.splice(0).filter((mark) => !marks.allowed.has(mark)),
        [],
        "a patch has what the client may not see",
      );
      if (room.clients.get(sessionId)?.state !== ClientState.JOINED) continue;
      network.socketOf(sessionId)?.later("down", () => {
        const player = [...this.players].find((each) => each.sessionId === sessionId);
        if (!player || (player.predict && player.inventory.pending().length > 0)) return;
        const seen = clientView(player, active);
        if (seen !== allowed) assert.deepEqual(JSON.parse(seen), JSON.parse(allowed));
        this.count("view");
      });
    }
    for (const { sessionId } of room.clients.filter((client) => !active.includes(client.sessionId))) {
      assert.deepEqual(this.#marksOf(sessionId).sent, [], "a client that is not playing was sent items");
    }
  }

  /** Every inventory in every room, and each client's own, predictions included. */
  afterStep() {
    for (const { state, model } of this.hosts) if (state === "running") model.check();
    for (const { inventory, placement } of this.players) {
      if (inventory.inventoryOf(inventory.id)) placement.check([inventory.id]);
    }
  }

  #marksOf(sessionId) {
    if (!this.#marks.has(sessionId)) this.#marks.set(sessionId, { allowed: new Set(), ever: new Set(), sent: [] });
    return this.#marks.get(sessionId);
  }
}
