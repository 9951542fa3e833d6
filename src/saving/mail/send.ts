import { MAIN } from "../../catalog/built-in-templates.ts";
import { quote } from "../../catalog/json.ts";
import { LIMITS } from "../../catalog/limits.ts";
import { checkFields, findItem, isPlainName, useReason } from "../../engine/arguments.ts";
import type { Container } from "../../engine/containers/container.ts";
import { type ItemNode, isInside, rootOf } from "../../engine/nodes.ts";
import { refuse } from "../../engine/outcome.ts";
import type { Tree } from "../../engine/tree.ts";
import { move } from "../../engine/verbs/move.ts";
import type { SendOptions } from "../../engine/verbs/send.ts";
import { keyOf, ownerOf } from "../keys.ts";
import { leaseKeyOf } from "../lease.ts";
import { newParcel } from "./parcel.ts";

const FIELDS = ["note", "sender", "notBefore", "returnAfterMs", "reason"];

/** Moves items into a new parcel, which its transaction's save sends. `actor` is the key of the player who asked. */
export function packParcel(
  tree: Tree,
  itemIds: readonly string[],
  owner: string | number,
  options: SendOptions,
  actor: string | undefined,
): string {
  checkSendOptions(options);
  useReason(tree, options);
  // The value is left out, as a player may get this refusal.
  if (!Number.isSafeInteger(owner) && !isPlainName(owner)) {
    refuse("bad_request", `An owner's id must be 1 to ${LIMITS.nameLength} plain characters or a whole number.`);
  }
  if (actor?.startsWith("unsaved:")) refuse("not_accepted", "A player without an owner id cannot send parcels.");
  const nodes = outermost(tree, itemIds);
  const source = rootOf(nodes[0] as ItemNode).record;
  const sourceKey = leaseKeyOf(source) ?? "";
  const sourceOwner = sourceKey.startsWith("player:") ? ownerOf(sourceKey) : undefined;
  const [to, from] = [keyOf("player", owner), actor ?? sourceOwner];
  const { note, sender, notBefore, returnAfterMs } = options;
  if (returnAfterMs !== undefined && from === undefined) {
    refuse("bad_request", "Only what comes from a player's inventory can return. Leave out returnAfterMs.");
  }
  const sentAt = Date.now();
  const returns = returnAfterMs !== undefined && from !== to;
  const label = {
    ...{ sentAt, sender, note, notBefore },
    from: actor !== undefined || returns ? from : undefined,
    returnAt: returns ? Math.max(sentAt, notBefore ?? 0) + returnAfterMs : undefined,
  };
  // Bound items may go to their own owner, and to nobody else.
  const { id } = tree.setInventory(
    newParcel(tree.newId(), to, label, sourceOwner === to ? source.belongsTo : null),
  ).record;
  // A slot each, so that no stacks merge and every id arrives.
  for (const [slot, { record }] of nodes.entries()) move(tree, record.id, { parent: id, container: MAIN, slot });
  return id;
}

/**
 * Moves all of a parcel into a new one, for the owner with the key `to`. No rule or limit is asked, as time may have
 * made its items bound, or more.
 */
export function sendBack(tree: Tree, parcelId: string, to: string): void {
  const nodes = tree.inventories.get(parcelId)?.containers.flatMap((each) => each.inOrder()) ?? [];
  if (nodes.length === 0) return;
  const { containers } = tree.setInventory(newParcel(tree.newId(), to, { sentAt: Date.now(), returned: true }));
  for (const [slot, node] of nodes.entries()) tree.put(node, containers[0] as Container, { slot });
}

export function checkSendOptions(options: SendOptions): void {
  checkFields(options, "The options of send", FIELDS);
  const { note, sender, notBefore, returnAfterMs } = options;
  if (note !== undefined && !(typeof note === "string" && note.length <= LIMITS.noteLength && note.isWellFormed())) {
    refuse("bad_request", `A note must be text of up to ${LIMITS.noteLength} characters.`);
  }
  if (sender !== undefined && !isPlainName(sender)) {
    refuse("bad_request", `A sender must be 1 to ${LIMITS.nameLength} plain characters.`);
  }
  for (const [name, ms] of Object.entries({ notBefore, returnAfterMs })) {
    if (ms === undefined || (Number.isSafeInteger(ms) && ms >= 0)) continue;
    refuse("bad_request", `${name} must be a whole number of milliseconds, not ${quote(ms)}.`);
  }
}

/** An item in a bag that is sent too stays in it. */
function outermost(tree: Tree, itemIds: readonly string[]): ItemNode[] {
  if (!Array.isArray(itemIds) || itemIds.length === 0) refuse("bad_request", "A parcel needs a list of items' ids.");
  const tooMany = (): never => refuse("too_many_items", `A parcel holds at most ${LIMITS.parcelItems} items.`);
  if (itemIds.length > LIMITS.parcelItems) tooMany();
  const named = new Set(itemIds.map((id) => findItem(tree, id)));
  if (named.size < itemIds.length) refuse("bad_request", "An item is listed twice.");
  const bags = [...named].filter(({ count }) => count > 0);
  const nodes = [...named].filter((node) => !bags.some((bag) => bag !== node && isInside(node, bag)));
  if (nodes.reduce((sum, { count }) => sum + 1 + count, 0) > LIMITS.parcelItems) tooMany();
  return nodes;
}
