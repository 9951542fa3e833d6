import { z } from "zod";
import type { ContainerDefinition, ItemDefinition, ItemState } from "../definitions.ts";
import { passesFilter } from "../filter.ts";
import { type Fragment, settingsOf } from "../fragment.ts";
import { quote } from "../json.ts";
import { LIMITS } from "../limits.ts";
import { didYouMean } from "../suggest.ts";
import type { LootRow } from "./check-loot.ts";
import { parseFormat } from "./parse-format.ts";
import type { Report } from "./problems.ts";
import { writtenGifts } from "./written-gifts.ts";

/** The fields of a gift that has passed its format. */
interface Checked {
  readonly kind?: string;
  readonly state?: ItemState;
  readonly contents?: readonly unknown[];
  readonly container?: string;
  readonly slot?: string | number;
}

/** Checks `state` and `contents` against the kinds, so that a rare drop does not first fail in a running game. */
export function checkGifts(
  rows: readonly LootRow<unknown>[],
  definitions: readonly ItemDefinition[],
  fragments: readonly Fragment[],
): void {
  const kinds = new Map<unknown, ItemDefinition>(definitions.map((definition) => [definition.kind, definition]));
  const formats = fragments.flatMap((fragment) => {
    const format = fragment.state?.(z);
    return format instanceof z.ZodObject ? [{ fragment, shape: format.shape as Record<string, z.ZodType> }] : [];
  });
  for (const row of rows.filter(({ value }) => value)) {
    for (const written of writtenGifts(row.raw)) {
      const [gift, holder = {}]: [Checked, Checked?] = [written.gift, written.holder];
      const [definition, outer] = [kinds.get(gift.kind), kinds.get(holder.kind)];
      const report: Report = (path, message) => row.report([...written.path, ...path], message);
      if (definition && gift.state) {
        const own = formats.filter(({ fragment }) => settingsOf(definition, fragment) !== undefined);
        checkState(gift.state, Object.assign({}, ...own.map(({ shape }) => shape)), report);
      }
      if (gift.contents && definition?.containers.length === 0) {
        report(["contents"], `has nowhere to go: ${quote(gift.kind)} has no containers. Give it "inventory/storage".`);
      }
      if (outer?.containers.length) checkPlace(gift, definition, outer, !!holder.state?.unlockedSlots, report);
    }
  }
}

/** Field by field, as the fragments make the ones that are left out. */
function checkState(state: ItemState, formats: Readonly<Record<string, z.ZodType>>, report: Report): void {
  if (new TextEncoder().encode(JSON.stringify(state)).length > LIMITS.stateBytes) {
    report(["state"], `is more than ${LIMITS.stateBytes} bytes of JSON. Shorten it.`);
  }
  for (const [field, value] of Object.entries(state)) {
    const format = formats[field];
    if (field in {}) report(["state", field], "cannot be the name of a field of state. Rename it.");
    else if (format) parseFormat(format, value, (path, message) => report(["state", field, ...path], message));
  }
}

function checkPlace(
  { container, slot }: Checked,
  definition: ItemDefinition | undefined,
  { kind, containers }: ItemDefinition,
  unlocksSlots: boolean,
  report: Report,
): void {
  const names = containers.map(({ name }) => name);
  const named = containers.filter(({ name }) => container === undefined || name === container);
  if (named.length === 0) {
    const repair = didYouMean(String(container), names) || ` Use one of: ${names.join(", ")}.`;
    report(["container"], `names ${quote(container)}, which is not a container of ${quote(kind)}.${repair}`);
    return;
  }
  // Without a container, a slot's number means one of the first slot list, as in any place.
  const meant = typeof slot === "number" ? named.filter(({ type }) => type === "slots").slice(0, 1) : named;
  const open = meant.filter((each) =>
    slot === undefined ? each.auto || container !== undefined : hasSlot(each, slot, unlocksSlots),
  );
  if (open.length === 0 && slot !== undefined) {
    const where = container === undefined ? quote(kind) : `${quote(container)} of ${quote(kind)}`;
    const slots = named.flatMap((each) => (each.type === "equipment" ? each.slots : []));
    const repair = didYouMean(String(slot), slots) || " Slot lists count from 0, and grids have no slots.";
    report(["slot"], `is ${quote(slot)}, which is not a slot in ${where}.${repair}`);
  } else if (open.length === 0) {
    report([], `needs a "container", as none of ${quote(kind)} fills by itself. Add one of: ${names.join(", ")}.`);
  } else if (definition && !open.some((each) => takes(each, definition, slot))) {
    const where = `${open.map(({ name }) => quote(name)).join(" or ")} of ${quote(kind)}`;
    report(["kind"], `names ${quote(definition.kind)}, which ${where} does not accept. Change the kind or its place.`);
  }
}

function hasSlot(container: ContainerDefinition, slot: string | number, unlocksSlots: boolean): boolean {
  if (container.type === "equipment") return container.slots.some((name) => name === slot);
  if (container.type === "grid" || typeof slot === "string") return false;
  return slot < (container.slots === "unlimited" || unlocksSlots ? LIMITS.slots : container.slots);
}

function takes(container: ContainerDefinition, { kind, equipSlots }: ItemDefinition, slot?: string | number): boolean {
  if (!passesFilter(container, kind)) return false;
  if (container.type !== "equipment") return true;
  return container.slots.some((name) => equipSlots.includes(name) && (slot === undefined || slot === name));
}
