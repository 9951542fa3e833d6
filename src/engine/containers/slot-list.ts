import type { SlotListDefinition } from "../../catalog/definitions.ts";
import { isRecord } from "../../catalog/json.ts";
import { LIMITS } from "../../catalog/limits.ts";
import { isSlotCount } from "../../catalog/reserved-fields.ts";
import type { ItemNode, Node } from "../nodes.ts";
import { type Refusal, refusal } from "../outcome.ts";
import type { PartialPlace, SlotCount, SlotSpot } from "../records.ts";
import { NO_STATE } from "../state.ts";
import type { Traits } from "../traits.ts";
import { Container } from "./container.ts";

/** An inventory holds fewer items than this, so its first free slot is always below it. */
const INDEXED_SLOTS = 32 ** 3;

/** The sizes that were set at run time. An item keeps them in its state, so they travel and are saved with it. */
export function unlockedSlotsOf(holder: Node): Readonly<Record<string, unknown>> {
  const sizes = holder.traits ? holder.record.state.unlockedSlots : holder.record.unlockedSlots;
  return isRecord(sizes) ? sizes : NO_STATE;
}

function lowestZeroBit(bits = 0): number {
  return 31 - Math.clz32(~bits & (bits + 1));
}

function withBit(bits: number | undefined, index: number, on: boolean): number {
  return on ? (bits ?? 0) | (1 << index) : (bits ?? 0) & ~(1 << index);
}

/** Slots below this are kept in an array, which is quicker than a map but takes memory for its gaps. */
const NEAR_SLOTS = 256;

export class SlotList extends Container<SlotListDefinition> {
  readonly #near: (ItemNode | undefined)[] = [];
  #far: Map<number, ItemNode> | undefined;
  /** A bit for each taken slot, and above those a bit for each full word of them. */
  readonly #taken: number[] = [];
  readonly #fullWords: number[] = [];

  get slots(): SlotCount {
    const sizes = unlockedSlotsOf(this.holder);
    const unlocked = sizes === NO_STATE ? undefined : sizes[this.definition.name];
    return isSlotCount(unlocked) ? unlocked : this.definition.slots;
  }

  protected get capacity(): number {
    const { slots } = this;
    return slots === "unlimited" ? LIMITS.slots : slots;
  }

  understands(target: PartialPlace): boolean {
    return typeof target.slot === "number";
  }

  at({ slot }: Pick<PartialPlace, "slot">): ItemNode | undefined {
    if (typeof slot !== "number") return undefined;
    return slot < NEAR_SLOTS ? this.#near[slot] : this.#far?.get(slot);
  }

  rank({ slot }: SlotSpot): number {
    return slot as number;
  }

  check(_: Traits, spot: SlotSpot, ignored?: ItemNode): Refusal | undefined {
    const slot = this.rank(spot);
    const { name } = this.definition;
    if (slot < 0 || slot >= this.capacity) return refusal("out_of_bounds", `"${name}" has no unlocked slot ${slot}.`);
    const occupant = this.at(spot);
    if (!occupant || occupant === ignored) return undefined;
    return refusal("occupied", `Slot ${slot} of "${name}" is taken.`, { blocker: occupant.record.id });
  }

  mark(node: ItemNode, taken: boolean): void {
    const slot = node.record.place.slot as number;
    if (slot < NEAR_SLOTS) this.#near[slot] = taken ? node : undefined;
    else if (taken) this.#far = (this.#far ?? new Map()).set(slot, node);
    else this.#far?.delete(slot);
    if (slot >= INDEXED_SLOTS) return;
    const word = slot >> 5;
    this.#taken[word] = withBit(this.#taken[word], slot & 31, taken);
    this.#fullWords[word >> 5] = withBit(this.#fullWords[word >> 5], word & 31, this.#taken[word] === -1);
  }

  firstFit(): SlotSpot | undefined {
    let group = 0;
    while (this.#fullWords[group] === -1) group++;
    const word = group * 32 + lowestZeroBit(this.#fullWords[group]);
    const slot = word * 32 + lowestZeroBit(this.#taken[word]);
    return slot < this.capacity ? { slot } : undefined;
  }
}
