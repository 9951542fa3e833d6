import { createHash } from "node:crypto";
import type { Outcome, PartialPlace } from "colyseus-inventory";
import type { TestPlayer } from "./players.ts";

/** Seeded choices. */
export class Choices {
  readonly #seed: string | number;
  #drawn = 0;

  constructor(seed: string | number) {
    this.#seed = seed;
  }

  below(count: number): number {
    return (
      createHash("sha256")
        .update(`${this.#seed} ${this.#drawn++}`)
        .digest()
        .readUInt32BE() % Math.max(1, count)
    );
  }

  of<T>(list: readonly T[]): T | undefined {
    return list[this.below(list.length)];
  }
}

/** By verb, a way to ask for it at random from what a player sees. None of them makes or destroys a unit. */
export function randomRequests(
  { inventory }: TestPlayer,
  others: readonly TestPlayer[],
  choices: Choices,
): Record<string, () => Promise<Outcome<unknown>>> {
  const roots = (): string[] => [inventory.id, ...inventory.opened().map(({ parent }) => parent)];
  const ids = (): string[] => roots().flatMap((root) => inventory.items(root).map(({ id }) => id));
  const item = (): string => choices.of(ids()) ?? "";
  const isWearable = (id: string): boolean =>
    Boolean(inventory.catalog.definition(inventory.item(id)?.kind ?? "")?.equipSlots.length);
  const groundItem = (): string => choices.of(inventory.worldItems())?.id ?? "";
  const area = (): PartialPlace => {
    const parent = choices.of([...roots(), ...ids().filter((id) => inventory.containers(id).length > 0)]) ?? "";
    return { parent, container: choices.of([undefined, ...inventory.containers(parent)])?.name };
  };
  const cell = (): PartialPlace => ({
    ...area(),
    x: choices.below(4),
    y: choices.below(4),
    rot: choices.of([0, 90] as const),
  });
  return {
    move: () =>
      inventory.move(item(), choices.below(3) > 0 ? area() : cell(), { quantity: choices.of([undefined, 1]) }),
    equip: () => inventory.equip(choices.of(ids().filter(isWearable)) ?? ""),
    split: () => inventory.split(item(), { quantity: 1 + choices.below(3) }),
    swap: () => inventory.swap(item(), item()),
    moveAll: () => inventory.moveAll(area(), area()),
    sort: () => inventory.sort(area()),
    fold: () => inventory.fold(item(), choices.below(2) === 0),
    wield: () => inventory.wield(item()),
    assignQuickSlot: () => inventory.assignQuickSlot(1 + choices.below(3), item()),
    open: () => inventory.open(choices.of([...inventory.chests(), ...inventory.worldItems()])?.id ?? ""),
    close: () => inventory.close(choices.of(roots()) ?? ""),
    drop: () => inventory.drop(item()),
    pickUp: () => inventory.pickUp(groundItem()),
    haul: () => inventory.haul(groundItem()),
    putDown: () => inventory.putDown(),
    trade() {
      const { status, askedBy, mine } = inventory.trade.state();
      if (status !== "open") return inventory.trade.request(askedBy[0] ?? choices.of(others)?.sessionId ?? "");
      if (mine.items.length > 0) return inventory.trade.accept();
      return inventory.trade.add(item(), { quantity: choices.of([undefined, undefined, 1]) });
    },
  };
}
