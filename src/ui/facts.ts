import type { Catalog } from "../catalog/catalog.ts";
import type { Bonuses, ItemDefinition, Rarity } from "../catalog/definitions.ts";
import { addBonuses, NO_BONUSES } from "../catalog/derive.ts";
import { settingsOf } from "../catalog/fragment.ts";
import { affixes } from "../catalog/fragments/affixes.ts";
import { abilities, attributes, effects } from "../catalog/fragments/bonuses.ts";
import { bound } from "../catalog/fragments/bound.ts";
import { durability } from "../catalog/fragments/durability.ts";
import { setPiece } from "../catalog/fragments/set-piece.ts";
import { countdownsOf } from "../catalog/time-left.ts";
import type { Item } from "../engine/records.ts";
import { isWorn } from "./quick-actions.ts";
import type { ShownItem, Ui } from "./ui.ts";

/** One line of a tooltip. */
export interface Fact {
  readonly type:
    | "bound"
    | "bonus"
    | "affix"
    | "part"
    | "total"
    | "set"
    | "setBonus"
    | "units"
    | "time"
    | "durability"
    | "uses"
    | "weight";
  readonly label?: string;
  readonly text: string;
  /** For a set's bonus: whether the player wears enough pieces. */
  readonly active?: boolean;
}

/** What a tooltip says, in the player's words. A kind that is not yet examined has only its name and a description. */
export interface ItemFacts {
  readonly name: string;
  readonly quantity: number;
  readonly rarity?: { readonly name: string; readonly color?: string };
  readonly description?: string;
  readonly lines: readonly Fact[];
}

export function rarityOf(catalog: Catalog, { state }: ShownItem): Rarity | undefined {
  return catalog.rarities.find(({ id }) => id === state?.rarity);
}

export function durabilityOf(catalog: Catalog, { kind, state }: ShownItem): { left: number; max: number } | undefined {
  const read = state?.durability !== undefined && catalog.read({ kind, state }, durability);
  return read ? { left: read.state.durability, max: read.settings.max } : undefined;
}

/** For screen readers. */
export function spokenName(ui: Ui, item: ShownItem): string {
  const { quantity = 1 } = item;
  const rarity = rarityOf(ui.inventory.catalog, item);
  const parts = [ui.nameOf(item), quantity > 1 && quantity, rarity && ui.titleOf("rarity", rarity.id, rarity.name)];
  return parts.filter(Boolean).join(", ");
}

export function factsOf(ui: Ui, item: ShownItem): ItemFacts {
  const [name, definition] = [ui.nameOf(item), ui.definitionOf(item)];
  if (!definition || !ui.isKnown(item)) return { name, quantity: 1, description: ui.words.unexamined, lines: [] };
  const rarity = rarityOf(ui.inventory.catalog, item);
  const parts = item.parts ?? ui.inventory.partsOf(item.id ?? "");
  return {
    name,
    quantity: item.quantity ?? 1,
    rarity: rarity && { name: ui.titleOf("rarity", rarity.id, rarity.name), color: rarity.color },
    description: ui.titleOf("description", item.kind, definition.description ?? "") || undefined,
    lines: [
      ...(settingsOf(definition, bound) ? [{ type: "bound", text: ui.words.bound } as const] : []),
      ...bonusFacts(ui, item, definition, parts),
      ...setFacts(ui, definition),
      ...unitFacts(ui, item, parts),
      ...conditionFacts(ui, item, definition, parts),
    ],
  };
}

function inWords(ui: Ui, { attributes = {}, abilities = [], effects = [] }: Partial<Bonuses>): string[] {
  return [
    ...Object.entries(attributes).map(([name, value]) => ui.words.bonus(ui.titleOf("bonus", name), value)),
    ...[...abilities, ...effects].map((name) => ui.titleOf("bonus", name)),
  ];
}

/** Its own bonuses, its affixes and its parts, and then the sum if parts or the game's fragments change that. */
function bonusFacts(
  ui: Ui,
  { id = "", kind, state }: ShownItem,
  definition: ItemDefinition,
  parts: readonly Item[],
): Fact[] {
  const { inventory, words } = ui;
  const { catalog } = inventory;
  const own = {
    attributes: settingsOf(definition, attributes),
    abilities: settingsOf(definition, abilities),
    effects: settingsOf(definition, effects),
  };
  const rolled = (state && catalog.read({ kind, state }, affixes)?.state.affixes) ?? [];
  const listed = inWords(ui, [own, ...rolled].reduce<Bonuses>(addBonuses, NO_BONUSES));
  const total = inWords(ui, inventory.bonusesOf(id));
  const isNews = total.some((text) => !listed.includes(text));
  return [
    ...inWords(ui, own).map((text): Fact => ({ type: "bonus", text })),
    ...rolled.map((affix): Fact => {
      const label = ui.titleOf("affix", affix.id, catalog.affix(affix.id)?.name);
      return { type: "affix", label, text: inWords(ui, affix).join(", ") };
    }),
    ...parts.map((part): Fact => ({ type: "part", label: words.attached, text: ui.nameOf(part) })),
    ...(isNews ? [{ type: "total", label: words.inAll, text: total.join(", ") } as const] : []),
  ];
}

/** Pieces count as they do for `bonuses`: worn or in hand, with their parts, unbroken, and one of each kind. */
function setFacts(ui: Ui, definition: ItemDefinition): Fact[] {
  const { inventory, words } = ui;
  const setOf = (each: ItemDefinition | undefined): string | undefined => each && settingsOf(each, setPiece)?.id;
  const set = inventory.catalog.set(setOf(definition) ?? "");
  if (!set) return [];
  const held = inventory.item(inventory.inventoryOf(inventory.id)?.hand ?? "") ?? [];
  const worn = inventory
    .itemsIn({ parent: inventory.id })
    .filter((item) => isWorn(inventory, item))
    .concat(held)
    .flatMap((item) => (item.state.durability === 0 ? [] : [item, ...inventory.partsOf(item.id)]))
    .filter((item) => item.state.durability !== 0 && setOf(ui.definitionOf(item)) === set.id);
  const count = new Set(worn.map(({ kind }) => kind)).size;
  const most = Math.max(count, ...set.bonuses.map(({ pieces }) => pieces));
  return [
    { type: "set", label: ui.titleOf("set", set.id, set.name), text: `${count} / ${most}` },
    ...set.bonuses.map(
      (row): Fact => ({
        type: "setBonus",
        label: words.pieces(row.pieces),
        text: inWords(ui, row).join(", "),
        active: row.pieces <= count,
      }),
    ),
  ];
}

/** How full its magazines are, and those of its parts. A client knows that only of the inventories that it sees. */
function unitFacts(ui: Ui, item: ShownItem, parts: readonly Item[]): Fact[] {
  const { inventory, words } = ui;
  return [item, ...parts].flatMap((holder) => {
    const parent = holder.id ?? "";
    const limited = inventory.containers(parent).filter(({ maxUnits }) => maxUnits !== undefined);
    return limited.map(({ name, maxUnits }): Fact => {
      const units = inventory.itemsIn({ parent, container: name }).reduce((sum, { quantity }) => sum + quantity, 0);
      const ownLabel = limited.length > 1 ? ui.titleOf("container", name) : words.holds;
      return { type: "units", label: holder === item ? ownLabel : ui.nameOf(holder), text: `${units} / ${maxUnits}` };
    });
  });
}

function conditionFacts(ui: Ui, item: ShownItem, definition: ItemDefinition, parts: readonly Item[]): Fact[] {
  const { inventory, words } = ui;
  const { catalog } = inventory;
  const { id = "", kind, state } = item;
  const facts = (state ? countdownsOf(catalog, { kind, state }, inventory.now()) : []).map(
    ({ type, leftMs, paused }): Fact => {
      const left = words.duration(leftMs);
      return { type: "time", label: words[type], text: paused ? words.paused(left) : left };
    },
  );
  const wear = durabilityOf(catalog, item);
  if (wear) {
    const text = wear.left === 0 ? words.broken : `${Math.ceil(wear.left)} / ${wear.max}`;
    facts.push({ type: "durability", label: words.durability, text });
  }
  if (typeof state?.usesRemaining === "number")
    facts.push({ type: "uses", label: words.uses, text: `${state.usesRemaining}` });
  const weigh = ({ kind, state, quantity = 1 }: ShownItem): number =>
    (state ? catalog.derive({ kind, state }) : definition).weight * quantity;
  // An offer may be part of a stack that the client sees whole.
  const seen = inventory.item(id);
  const weight = seen
    ? (inventory.totalWeight(id) * (item.quantity ?? seen.quantity)) / seen.quantity
    : parts.reduce((sum, part) => sum + weigh(part), weigh(item));
  if (weight > 0) facts.push({ type: "weight", label: words.weight, text: words.grams(weight) });
  return facts;
}
