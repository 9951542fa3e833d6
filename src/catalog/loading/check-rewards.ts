import { z } from "zod";
import type { ContainerDefinition, ItemDefinition, ItemState, StateRolls, TreePlace } from "../definitions.ts";
import { stepOf } from "../draw.ts";
import { passesFilter } from "../filter.ts";
import { stateRollsFormat } from "../formats/loot.ts";
import { type Fragment, type RollDefinitions, settingsOf } from "../fragment.ts";
import { affixes } from "../fragments/affixes.ts";
import { rarity } from "../fragments/rarity.ts";
import { quote } from "../json.ts";
import { LIMITS } from "../limits.ts";
import type { SlotName } from "../names.ts";
import { checkReservedFields } from "../reserved-fields.ts";
import { didYouMean } from "../suggest.ts";
import type { LootRow } from "./check-loot.ts";
import { parseFormat } from "./parse-format.ts";
import type { Path, Report } from "./problems.ts";
import { limitCheckOf } from "./state-limits.ts";
import { writtenRewards } from "./written-rewards.ts";

const NO_ROLLS: RollDefinitions = { rarities: [], affixes: [] };

/** The fields of a reward that has passed its format. */
interface Checked {
  readonly kind?: string;
  readonly state?: ItemState;
  readonly rollState?: unknown;
  readonly contents?: readonly unknown[];
  readonly place?: TreePlace;
  readonly container?: string;
  readonly slot?: SlotName | number;
}

/**
 * Checks `state` and `contents` against the kinds, so that a rare drop does not first fail in a running game.
 * `rolls` is undefined if some of them could not be read, and rarities and affixes are then not looked up.
 */
export function checkRewards(
  rows: readonly LootRow<unknown>[],
  definitions: readonly ItemDefinition[],
  fragments: readonly Fragment[],
  rolls: RollDefinitions | undefined,
): void {
  const kinds = new Map<unknown, ItemDefinition>(definitions.map((definition) => [definition.kind, definition]));
  const formats = fragments.flatMap((fragment) => {
    const format = fragment.state?.(z);
    if (!(format instanceof z.ZodObject)) return [];
    const needsRolls = fragment.tag === rarity.tag || fragment.tag === affixes.tag;
    const checkLimits = rolls || !needsRolls ? limitCheckOf(fragment) : undefined;
    return [{ fragment, shape: format.shape as Record<string, z.ZodType>, checkLimits }];
  });
  const rollsFormat = stateRollsFormat();
  const checkState = (definition: ItemDefinition, state: ItemState, report: Report): void => {
    const own = formats.filter(({ fragment }) => settingsOf(definition, fragment) !== undefined);
    const valid = parseState(state, Object.assign({}, ...own.map(({ shape }) => shape)), report);
    for (const { checkLimits } of own) checkLimits?.(definition, rolls ?? NO_ROLLS, valid, {}, report);
    checkReservedFields(definition, fragments, state, {}, report);
  };
  for (const row of rows.filter(({ value }) => value)) {
    for (const written of writtenRewards(row.raw)) {
      const [reward, holder = {}]: [Checked, Checked?] = [written.reward, written.holder];
      const [definition, outer] = [kinds.get(reward.kind), kinds.get(holder.kind)];
      const report: Report = (path, message) => row.report([...written.path, ...path], message);
      if (definition && reward.state) {
        checkState(definition, reward.state, (path, message) => report(["state", ...path], message));
      }
      if (definition && reward.rollState) {
        for (const [at, state] of samplesOf(rollsFormat.parse(reward.rollState))) {
          checkState(definition, state, (path, message) => report(["rollState", ...at, ...path.slice(1)], message));
        }
      }
      if (reward.contents?.length && definition?.containers.length === 0) {
        report(
          ["contents"],
          `has nowhere to go: ${quote(reward.kind)} has no containers. Give it "inventory/storage".`,
        );
      }
      if (outer?.containers.length) checkPlace(reward, definition, outer, !!holder.state?.unlockedSlots, report);
    }
  }
}

/** Each value of a list. For a range, its ends, and its second value if that shows a fraction. */
function* samplesOf(rolls: StateRolls): Generator<[Path, ItemState]> {
  for (const [field, roll] of Object.entries(rolls)) {
    if ("min" in roll) {
      yield [[field, "min"], { [field]: roll.min }];
      if (roll.max === roll.min) continue;
      yield [[field, "max"], { [field]: roll.max }];
      if (!Number.isInteger(roll.step)) yield [[field, "step"], { [field]: stepOf(roll, 1) }];
    } else for (const [index, { value }] of roll.entries()) yield [[field, index, "value"], { [field]: value }];
  }
}

/** Field by field, as the fragments make the ones that are left out. Returns those that are valid, as parsed. */
function parseState(state: ItemState, formats: Readonly<Record<string, z.ZodType>>, report: Report): ItemState {
  if (new TextEncoder().encode(JSON.stringify(state)).length > LIMITS.stateBytes) {
    report([], `is more than ${LIMITS.stateBytes} bytes of JSON. Shorten it.`);
  }
  const valid: Record<string, unknown> = {};
  for (const [field, value] of Object.entries(state)) {
    const format = formats[field];
    if (field in {}) report([field], "cannot be the name of a field of state. Rename it.");
    else if (format) valid[field] = parseFormat(format, value, (path, message) => report([field, ...path], message));
  }
  return valid as ItemState;
}

function checkPlace(
  reward: Checked,
  definition: ItemDefinition | undefined,
  { kind, containers }: ItemDefinition,
  unlocksSlots: boolean,
  report: Report,
): void {
  const { container, slot, x, y = 0 }: TreePlace = reward.place ?? reward;
  const within = reward.place ? ["place"] : [];
  const names = containers.map(({ name }) => name);
  const named = containers.filter(({ name }) => container === undefined || name === container);
  if (named.length === 0) {
    const repair = didYouMean(String(container), names) || ` Use one of: ${names.join(", ")}.`;
    report([...within, "container"], `names ${quote(container)}, which is not a container of ${quote(kind)}.${repair}`);
    return;
  }
  // Without a container, a slot's number means one of the first slot list, and a cell one of the first grid.
  const type = typeof slot === "number" ? "slots" : x !== undefined && "grid";
  const meant = type ? named.filter((each) => each.type === type).slice(0, 1) : named;
  if (x !== undefined && !meant.some((each) => each.type === "grid" && x < each.w && y < each.h)) {
    report(within, `has the cell ${x}, ${y}, which is not in that grid of ${quote(kind)}. Cells count from 0.`);
    return;
  }
  const open = meant.filter((each) =>
    slot === undefined ? each.auto || container !== undefined || x !== undefined : hasSlot(each, slot, unlocksSlots),
  );
  if (open.length === 0 && slot !== undefined) {
    const where = container === undefined ? quote(kind) : `${quote(container)} of ${quote(kind)}`;
    const slots = named.flatMap((each) => (each.type === "equipment" ? each.slots : []));
    const repair = didYouMean(String(slot), slots) || " Slot lists count from 0, and grids have no slots.";
    report([...within, "slot"], `is ${quote(slot)}, which is not a slot in ${where}.${repair}`);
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
