import type { EquipmentDefinition, ItemDefinition } from "../../catalog/definitions.ts";
import { quote } from "../../catalog/json.ts";
import type { SlotName } from "../../catalog/names.ts";
import type { ItemNode } from "../nodes.ts";
import { type Refusal, refusal } from "../outcome.ts";
import type { PartialPlace, SlotSpot } from "../records.ts";
import type { Traits } from "../traits.ts";
import { Container } from "./container.ts";

/** Whether either of a kind on a slot and a worn item blocks the other's slot. */
function blocks({ blocksSlots }: ItemDefinition, slot: SlotName, { traits, record }: ItemNode): boolean {
  return traits.definition.blocksSlots.includes(slot) || blocksSlots.includes(record.place.slot as SlotName);
}

/** Named slots. While `equip` runs, what it has taken off waits in numbered ones, where it blocks nothing. */
export class Equipment extends Container<EquipmentDefinition> {
  readonly #worn = new Map<unknown, ItemNode>();

  understands(target: PartialPlace): boolean {
    return typeof target.slot === "string";
  }

  override accepts(traits: Traits): boolean {
    return super.accepts(traits) && traits.definition.equipSlots.some((slot) => this.definition.slots.includes(slot));
  }

  at({ slot }: Pick<PartialPlace, "slot">): ItemNode | undefined {
    return this.#worn.get(slot);
  }

  rank({ slot }: SlotSpot): number {
    const { slots } = this.definition;
    return typeof slot === "string" ? slots.indexOf(slot) : slots.length + slot;
  }

  check({ definition }: Traits, spot: SlotSpot, ignored?: ItemNode): Refusal | undefined {
    const slot = spot.slot as SlotName;
    if (this.rank(spot) < 0) return refusal("out_of_bounds", `"${this.definition.name}" has no slot ${quote(slot)}.`);
    if (!definition.equipSlots.includes(slot))
      return refusal("not_accepted", `${definition.kind} is not worn on ${slot}.`);
    for (const [worn, other] of this.#worn) {
      if (other === ignored || typeof worn === "number") continue;
      if (worn !== slot && !blocks(definition, slot, other)) continue;
      const message =
        worn === slot
          ? `The slot ${slot} is taken.`
          : `${definition.kind} on ${slot} cannot be worn with what is on ${worn}.`;
      return refusal("occupied", message, { blocker: other.record.id });
    }
    return undefined;
  }

  /** The items that must come off before one can be worn on a slot, the one in that slot first. */
  inTheWayOf({ definition }: Traits, slot: SlotName): ItemNode[] {
    const worn = this.at({ slot });
    const blocking = this.inOrder().filter((other) => other !== worn && blocks(definition, slot, other));
    return worn ? [worn, ...blocking] : blocking;
  }

  mark(node: ItemNode, taken: boolean): void {
    if (taken) this.#worn.set(node.record.place.slot, node);
    else this.#worn.delete(node.record.place.slot);
  }

  firstFit(traits: Traits): SlotSpot | undefined {
    const slot = traits.definition.equipSlots.find((each) => !this.check(traits, { slot: each }));
    return slot === undefined ? undefined : { slot };
  }
}
