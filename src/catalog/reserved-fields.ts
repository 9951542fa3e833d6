// The state fields that have rules though they belong to none of a kind's fragments.
import type { ItemDefinition, ItemState } from "./definitions.ts";
import { type Fragment, settingsOf } from "./fragment.ts";
import { isRecord, quote } from "./json.ts";
import { LIMITS } from "./limits.ts";
import type { Report } from "./loading/problems.ts";
import { markedFields, mayStack, SECRETS_FIELD } from "./public-state.ts";

export function isSlotCount(value: unknown): value is number | "unlimited" {
  return value === "unlimited" || (Number.isInteger(value) && Number(value) >= 0 && Number(value) <= LIMITS.slots);
}

const secretOwners = new WeakMap<readonly Fragment[], ReadonlyMap<string, Fragment>>();

/** The fragment of each `serverOnly` field. */
function secretOwnersOf(fragments: readonly Fragment[]): ReadonlyMap<string, Fragment> {
  let owners = secretOwners.get(fragments);
  if (!owners) {
    owners = new Map(fragments.flatMap((each) => (each.serverOnly ?? []).map((field) => [field, each] as const)));
    secretOwners.set(fragments, owners);
  }
  return owners;
}

/** `written` has the fields that a write gives, and `previous` the item's state before it. */
export function checkReservedFields(
  definition: ItemDefinition,
  fragments: readonly Fragment[],
  written: ItemState,
  previous: ItemState,
  report: Report,
): void {
  for (const field of Object.keys(written)) {
    const value = written[field];
    if (field === "unlockedSlots") {
      checkUnlockedSlots(definition, value, previous[field], (path, message) => report([field, ...path], message));
    } else if (field === SECRETS_FIELD) {
      const isList = Array.isArray(value) && value.every((each) => typeof each === "string");
      if (!isList) report([field], "must be a list of the names of fields.");
    } else {
      const owner = secretOwnersOf(fragments).get(field);
      if (!owner || markedFields({ ...previous, ...written }).includes(field)) continue;
      const own = fragments.filter((fragment) => settingsOf(definition, fragment) !== undefined);
      if (own.includes(owner) || !mayStack(definition, own)) continue;
      report([field], `is serverOnly, and a stack that stopped merging would show it. Tag the kind "${owner.tag}".`);
    }
  }
}

function checkUnlockedSlots({ containers }: ItemDefinition, sizes: unknown, previous: unknown, report: Report): void {
  if (!isRecord(sizes)) {
    report([], `is ${quote(sizes)}. It must be an object in { }, with a size for each slot list.`);
    return;
  }
  for (const [name, size] of Object.entries(sizes)) {
    if (isRecord(previous) && previous[name] === size) continue;
    if (!containers.some((container) => container.type === "slots" && container.name === name)) {
      report([name], "is not one of the kind's slot lists.");
    } else if (!isSlotCount(size)) report([name], `is ${quote(size)}. It must be a whole number or "unlimited".`);
  }
}
