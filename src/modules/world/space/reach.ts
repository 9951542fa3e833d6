import { notFound } from "../../../engine/arguments.ts";
import { type Refusal, refusal } from "../../../engine/outcome.ts";
import type { Opened } from "../../../protocol/records.ts";
import type { Player } from "../../../verbs/player.ts";
import type { WorldOptions } from "../world-options.ts";
import type { WorldParts } from "../world-parts.ts";
import type { Entity } from "./entities.ts";
import type { Sight } from "./sight.ts";
import { distance } from "./spatial-index.ts";

/** Whether a player may touch a chest or a world item now. It asks the game afresh each time. */
export class Reach {
  readonly #parts: WorldParts;
  readonly #sight: Sight;
  readonly #options: WorldOptions;

  constructor(parts: WorldParts, sight: Sight, options: WorldOptions) {
    this.#parts = parts;
    this.#sight = sight;
    this.#options = options;
  }

  checkChest(player: Player, chestId: string): Refusal | undefined {
    const { entities, hooks, chests } = this.#parts;
    const entity = entities.byChest.get(chestId);
    return (
      this.#checkDistance(player, entity, chestId) ??
      hooks.canOpen(player.client, chests.describeCached(entity as Entity))
    );
  }

  checkItem(player: Player, itemId: string): Refusal | undefined {
    const entity = this.#parts.entities.byItem.get(itemId);
    if (entity?.hauledBy === player.sessionId) return undefined;
    const hauled = entity?.hauledBy === undefined ? undefined : refusal("locked", "Another player is hauling it.");
    return (
      this.#checkDistance(player, entity, itemId) ?? this.#parts.reservations.check(player, entity?.inventory) ?? hauled
    );
  }

  /** For `open`, which takes a chest's id or a world item's. */
  checkEither(player: Player, id: string): Refusal | undefined {
    return this.#parts.entities.byChest.has(id) ? this.checkChest(player, id) : this.checkItem(player, id);
  }

  checkOpened(player: Player, inventory: string, { chest, bag }: Opened): Refusal | undefined {
    if (chest !== undefined) return this.checkChest(player, chest);
    if (bag === undefined) return undefined;
    // The player sees the whole pile, so the bag must be alone on it.
    const entity = this.#parts.entities.byItem.get(bag);
    return entity?.inventory === inventory && entity.items.size === 1 ? this.checkItem(player, bag) : notFound(bag);
  }

  /** Closes the chests and bags that a player may no longer use, so that their contents are no longer sent. */
  closeUnreachable(player: Player): void {
    if (player.opened.size === 0) return;
    for (const [inventory, opened] of player.opened) {
      if (this.checkOpened(player, inventory, opened)) player.close(inventory);
    }
  }

  /** What is out of sight is refused as if it did not exist. */
  #checkDistance(player: Player, entity: Entity | undefined, id: string): Refusal | undefined {
    const position = this.#parts.hooks.position(player.client);
    if (!entity || !position) return notFound(id);
    const away = distance(position, entity.position);
    if (away <= this.#options.reach) return undefined;
    const sight = this.#sight;
    const known =
      away <= this.#options.sight ||
      sight.sees(player, "chests", entity.inventory) ||
      sight.sees(player, "worldItems", id);
    return known ? refusal("out_of_reach", "It is too far away.") : notFound(id);
  }
}
