import { isFixed } from "../engine/fixed.ts";
import { refusal } from "../engine/outcome.ts";
import type { Item, Rotation } from "../engine/records.ts";
import type { ActionInfo } from "../modules/actions/action.ts";
import { noteDurations } from "./progress.ts";
import {
  accessTo,
  canEquip,
  canWield,
  checkDrop,
  equip,
  isBoundAgainst,
  isOwn,
  isWorn,
  moveItem,
  openStash,
  toggleWield,
} from "./quick-actions.ts";
import type { Ui } from "./ui.ts";

export interface MenuEntry {
  readonly id: string;
  readonly label: string;
  /** An action's own `icon`, for a menu of the game's. */
  readonly icon?: string;
  /** The menu must ask before it runs it. */
  readonly confirm?: boolean;
  readonly run: () => unknown;
}

function actionEntry(ui: Ui, item: Item, info: ActionInfo): MenuEntry {
  const action = { ...info, label: ui.titleOf("action", info.id, info.label) };
  if (action.id === "split") return { ...action, run: () => ui.splitting.set(item.id) };
  const run = (): unknown =>
    ui.report(item, ui.inventory.act(item.id, action.id), action.id === "use" ? "use" : undefined);
  return { ...action, confirm: action.id === "discard", run };
}

/** What the client knows that an item can do, and then the `actions` that the server offers. */
function menuEntriesOf(ui: Ui, item: Item, actions: readonly ActionInfo[]): readonly MenuEntry[] {
  const { inventory, words } = ui;
  const { id, place } = item;
  const record = inventory.inventoryOf(id);
  const [own, stash, home] = [isOwn(inventory, item), openStash(inventory), { parent: inventory.id }];
  const access = accessTo(inventory, item);
  const slots = Array.from(
    { length: inventory.catalog.template(record?.template ?? "")?.quickSlots ?? 0 },
    (_, n) => n + 1,
  );
  const [assigned, free] = [id, undefined].map((held) => slots.find((slot) => record?.quickSlots[slot] === held));
  const { w, h, shape } = inventory.catalog.sizeOf(item);

  const entries: MenuEntry[] = [];
  const add = (word: keyof typeof words, run: () => unknown): unknown =>
    entries.push({ id: word, label: String(words[word]), run });
  if (own && inventory.trade.state().status === "open") add("offer", () => ui.report(item, inventory.trade.add(id)));
  if (inventory.containers(id).length > 0) add("open", () => ui.openBag(id));
  if (access === "full" || access === "take") {
    const loose = !isFixed(inventory, item);
    if (loose && !own) add("take", () => moveItem(ui, item, home));
    if (loose && own && stash && !isBoundAgainst(inventory, item, stash)) add("store", () => moveItem(ui, item, stash));
    if (loose && canEquip(inventory, item)) add("equip", () => equip(ui, item));
    if (loose && isWorn(inventory, item)) add("unequip", () => moveItem(ui, item, home));
    if (canWield(inventory, item)) add(record?.hand === id ? "unwield" : "wield", () => toggleWield(ui, item));
    if (loose && access === "full" && place.rot !== undefined && (w !== h || shape)) {
      add("rotate", () => moveItem(ui, item, { ...place, rot: turn(place.rot) }));
    }
    if (own && assigned) add("unassign", () => ui.report(item, inventory.assignQuickSlot(assigned, null)));
    else if (own && free) add("assign", () => ui.report(item, inventory.assignQuickSlot(free, id)));
    if (loose && own && checkDrop(inventory, item)?.code !== "bound")
      add("drop", () => ui.report(item, inventory.drop(id), "drop"));
  }
  entries.push(...actions.map((action) => actionEntry(ui, item, action)));
  return ui.settings.value.menuEntries?.(entries, item) ?? entries;
}

/** The list may be older than the item, so an entry runs as it would be offered now. */
function runCurrent(ui: Ui, itemId: string, actions: readonly ActionInfo[], entryId: string): unknown {
  const item = ui.inventory.item(itemId);
  if (!item) return;
  const entry = menuEntriesOf(ui, item, actions).find(({ id }) => id === entryId);
  return entry ? entry.run() : ui.refuse(refusal("stale", "The menu's entry no longer applies."), item);
}

/** Resolves once the server has listed its actions, or refused to. Running an entry closes the menu. */
export async function loadMenu(ui: Ui, itemId: string): Promise<readonly MenuEntry[]> {
  const outcome = await ui.inventory.actions(itemId);
  const [item, actions] = [ui.inventory.item(itemId), outcome.ok ? outcome.value : []];
  noteDurations(ui.inventory, actions);
  return (item ? menuEntriesOf(ui, item, actions) : []).map((entry) => ({
    ...entry,
    run() {
      ui.menu.set(undefined);
      return runCurrent(ui, itemId, actions, entry.id);
    },
  }));
}

export function turn(rot: Rotation): Rotation {
  return ((rot + 90) % 360) as Rotation;
}
