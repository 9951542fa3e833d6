// A parcel's note says what its sender asked for, so that whoever finds it can check what became of it.
import assert from "node:assert/strict";
import { dice } from "./dice.ts";
import { PENDING_PARCELS, RETURN_MS, USERS } from "./game.ts";

/** Never joins, so parcels to them pile up and then return. */
const ABSENT = "absent";

/** A recipient, and the options of a parcel that the game's code sends from a user's inventory. */
export function byServer(from) {
  const to = dice.of([...USERS, ABSENT]);
  const notBefore = dice.of([undefined, Date.now() + dice.below(3000)]);
  const returnAfterMs = to === ABSENT || dice.oneIn(2) ? dice.below(RETURN_MS) : undefined;
  const returnAt = returnAfterMs === undefined ? undefined : (notBefore ?? Date.now()) + returnAfterMs;
  return [to, { notBefore, returnAfterMs, note: JSON.stringify({ from, to, notBefore, returnAt }) }];
}

export function byPlayer(from) {
  const to = dice.oneIn(2) ? ABSENT : dice.of(USERS);
  return [to, { note: JSON.stringify({ from, to, returnAt: Date.now() + RETURN_MS, bounded: true }) }];
}

/** Follows parcels and deposits through the store. */
export class Parcels {
  /** The ids of all that were ever stored. */
  sent = new Set();
  /** Each item that a user ever deposited, as their name and its id. */
  deposited = new Set();
  /** By key, those that are stored now, with the player against whose bound each counts. */
  underWay = new Map();
  #arrived = new Set();
  #count;
  #listings;

  constructor(count, listings) {
    this.#count = count;
    this.#listings = listings;
  }

  checkRows(key, { inventories: [row], items }) {
    this.underWay.delete(key);
    if (!row) return assert.deepEqual(items, [], "items outlasted their parcel");
    this.sent.add(row.id);
    const owner = key.match(/^player:(\w+)/)[1];
    const { note, escrow } = JSON.parse(row.data).state.$parcel;
    if (escrow) return this.#listings.checkRows(key, { inventories: [row], items }, this.underWay.set(key, false));
    const { from, bounded } = JSON.parse(note ?? "{}");
    this.underWay.set(key, bounded && from);
    if (bounded) {
      const pending = [...this.underWay.values()].filter((sender) => sender === from).length;
      assert.ok(pending <= PENDING_PARCELS, `${from} has ${pending} parcels under way`);
    }
    // Units of a stack have no ids to follow.
    for (const { id } of note ? [] : items.filter(({ state }) => state.includes("MARK"))) {
      assert.ok(this.deposited.has(`${owner} ${id}`), `${id} would return to ${owner}, who never deposited it`);
    }
  }

  checkInbox(owner, { parcels }) {
    for (const { id, note, returned } of parcels.filter(({ id }) => !this.#arrived.has(id))) {
      this.#arrived.add(id);
      if (this.#listings.checkArrival(owner, { id, returned })) continue;
      if (!note) {
        this.#count("returned deposit");
        continue;
      }
      const { from, to, notBefore = 0, returnAt } = JSON.parse(note);
      assert.equal(owner, returned ? from : to, "a parcel came to the wrong player");
      assert.ok(Date.now() >= (returned ? returnAt : notBefore), "a parcel came before its time");
      this.#count(returned ? "returned parcel" : notBefore ? "delayed parcel" : "delivered parcel");
    }
  }
}
