import { notFound } from "../../engine/arguments.ts";
import type { Refusal } from "../../engine/outcome.ts";
import type { InventoryReads } from "../../engine/reads.ts";
import type { Opened } from "../../protocol/records.ts";
import { checkItem, checkParent, type Viewer } from "../../verbs/access.ts";
import type { Reference } from "../../verbs/fields.ts";
import type { Player } from "../../verbs/player.ts";
import { syncAnswer } from "../sync-answer.ts";

type IdCheck = (player: Player, id: string) => Refusal | undefined;

/** The access rules of a room: the core's, and those that its modules add. */
export class AccessRules {
  readonly openedChecks: ((player: Player, inventoryId: string, opened: Opened) => Refusal | undefined)[] = [];
  /** What modules add to the cost of each request, in items. */
  readonly costs: ((player: Player) => number)[] = [];
  readonly #reads: InventoryReads;
  readonly #rules = new Map<string, IdCheck>();

  constructor(reads: InventoryReads) {
    this.#reads = reads;
  }

  define(rule: string, check: IdCheck): void {
    if (this.#rules.has(rule)) throw new Error(`The access rule "${rule}" is defined twice.`);
    this.#rules.set(rule, check);
  }

  /** The player is that of the connection, and never anything that a request says. */
  check(player: Player, reference: Reference): Refusal | undefined {
    const { id } = reference;
    if (reference.type === "id") {
      const check = this.#rules.get(reference.rule);
      return check ? syncAnswer("defineAccess", check(player, id)) : notFound(id);
    }
    return (reference.type === "item" ? checkItem : checkParent)(this.#reads, this.#viewer(player), id, reference.need);
  }

  /** Whether a player may go on using an inventory that they have open. */
  checkOpened(player: Player, inventoryId: string, opened: Opened): Refusal | undefined {
    for (const check of this.openedChecks) {
      const refused = syncAnswer("checkOpened", check(player, inventoryId, opened));
      if (refused) return refused;
    }
    return undefined;
  }

  #viewer(player: Player): Viewer {
    return {
      inventory: player.inventory,
      inbox: player.inbox,
      openedAs: (id) => player.opened.get(id),
      checkOpened: (id, opened) => this.checkOpened(player, id, opened),
    };
  }
}
