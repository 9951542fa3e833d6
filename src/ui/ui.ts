import { INBOX } from "../catalog/built-in-templates.ts";
import { isExaminable } from "../catalog/capabilities.ts";
import type { ItemLike } from "../catalog/catalog.ts";
import type { ItemDefinition } from "../catalog/definitions.ts";
import type { Kind } from "../catalog/names.ts";
import type { InventoryClient } from "../client/inventory-client.ts";
import type { Outcome, Refusal } from "../engine/outcome.ts";
import type { Item } from "../engine/records.ts";
import { Drag } from "./drag.ts";
import { Gesture } from "./gesture.ts";
import { loadMenu, type MenuEntry } from "./menu-entries.ts";
import { containerName, itemName, slotName, type TextType } from "./names.ts";
import { noteRequests } from "./progress.ts";
import { describeDetails } from "./refusal-details.ts";
import type { Settings, SoundName } from "./settings.ts";
import { spotsOn } from "./steering.ts";
import { Store } from "./store.ts";
import { type Anchor, type Spot, type Surface, Surfaces, type Target } from "./surface.ts";
import type { Words } from "./words.ts";

/** An item, or something like one that has no place: a world item, an offer, a recipe's input. */
export interface ShownItem {
  readonly id?: string;
  readonly kind: Kind;
  readonly quantity?: number;
  readonly state?: ItemLike["state"];
  /** What is attached to an item that the client sees from outside. */
  readonly parts?: readonly Item[];
}

export interface Menu {
  readonly itemId: string;
  readonly anchor: Anchor;
  /** Undefined until the server has listed its actions. Then it never changes, so no entry moves under the pointer. */
  readonly entries?: readonly MenuEntry[];
}

export interface ShownRefusal {
  readonly refusal: Refusal;
  /** The words for it. */
  readonly text: string;
}

const NOTICE_MS = 2500;
/** This notice comes long after what the player did, when they may be looking elsewhere. */
const DISCONNECTED_MS = 10_000;

/** The state of the interface, whoever draws it. */
export class Ui {
  readonly inventory: InventoryClient;
  readonly settings: Store<Settings>;
  readonly surfaces: Surfaces;
  /** Whether the inventory screen is open. */
  readonly open: Store<boolean>;
  readonly drag: Drag = new Drag(this);
  readonly gesture: Gesture = new Gesture(this);
  /** The item that has the keyboard. */
  readonly focus = new Store<Spot | undefined>(undefined);
  readonly tooltip = new Store<{ readonly item: ShownItem; readonly anchor: Anchor } | undefined>(undefined);
  readonly menu = new Store<Menu | undefined>(undefined);
  readonly splitting = new Store<string | undefined>(undefined);
  /** The ids of the bags that have a window, the front one last. */
  readonly bags = new Store<readonly string[]>([]);
  /** For each panel that the close key shuts, what does so. The latest to open is last. */
  readonly panels = new Set<() => void>();
  readonly notice = new Store<ShownRefusal | undefined>(undefined);
  readonly announcement = new Store("");
  #noticeTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    inventory: InventoryClient,
    settings: Settings,
    open: Store<boolean>,
    surfaces = new Surfaces(inventory),
  ) {
    this.inventory = inventory;
    this.settings = new Store(settings);
    this.open = open;
    this.surfaces = surfaces;
  }

  /** Follows the inventory and the toggle, until the function that it returns is called. */
  connect(): () => void {
    const stops = [
      this.inventory.subscribe(() => this.#refresh()),
      this.open.subscribe(() => this.open.value || this.#closeAll()),
    ];
    return () => {
      for (const stop of stops) stop();
      this.gesture.cancel();
      clearTimeout(this.#noticeTimer);
    };
  }

  /** Returns a function that takes it away, which cancels a drag from it or over it. */
  addSurface(surface: Surface): () => void {
    this.surfaces.add(surface);
    return () => {
      this.surfaces.delete(surface);
      const { source, aim } = this.drag.state.value ?? {};
      if (source === surface || aim?.surface === surface) this.drag.cancel();
      if (this.focus.value?.surface === surface) this.focus.set(undefined);
    };
  }

  get words(): Words {
    return this.settings.value.words;
  }

  definitionOf({ kind }: ShownItem): ItemDefinition | undefined {
    return this.inventory.catalog.definition(kind);
  }

  /** A name in the player's language. `text` is the author's, and defaults to the id in words. */
  titleOf(type: TextType, id: string, text = id === INBOX ? this.words.inbox : this.words.title(id)): string {
    return this.settings.value.translate?.(type, id, text) ?? text;
  }

  nameOf(item: ShownItem): string {
    return itemName(this, item);
  }

  /** What announcements call a target. */
  labelOf(target: Target): string {
    if ("quickSlot" in target) return this.words.quickSlot(target.quickSlot);
    if (!("container" in target)) return target.label;
    const { parent, container, slot, label = containerName(this, parent, container) } = target;
    return slot === undefined ? label : `${label}, ${slotName(this, slot)}`;
  }

  isKnown(item: ShownItem): boolean {
    const { inventory } = this;
    const definition = this.definitionOf(item);
    if (!definition || !isExaminable(definition)) return true;
    return inventory.inventoryOf(inventory.id)?.examined.includes(item.kind) ?? false;
  }

  play(sound: SoundName, item: ShownItem): void {
    const definition = this.definitionOf(item);
    if (definition) this.settings.value.onSound?.(sound, definition);
  }

  /** What a player is told of a refusal, perhaps of something that they did with an item. */
  textOf(refusal: Refusal<string>, item?: ShownItem): string {
    return this.settings.value.textOf(refusal, describeDetails(this, refusal, item));
  }

  refuse(refusal: Refusal, item?: ShownItem): void {
    const { onRefusal } = this.settings.value;
    const text = this.textOf(refusal, item);
    if (item) this.play("refuse", item);
    this.announcement.set(text);
    if (onRefusal) return void onRefusal(refusal, text);
    this.notice.set({ refusal, text });
    clearTimeout(this.#noticeTimer);
    const shownMs = refusal.code === "disconnected" ? DISCONNECTED_MS : NOTICE_MS;
    this.#noticeTimer = setTimeout(() => this.notice.set(undefined), shownMs);
  }

  /** Waits for a verb, and then plays its sound or shows its refusal. */
  async report<Value>(
    item: ShownItem | undefined,
    request: Promise<Outcome<Value>>,
    sound?: SoundName,
  ): Promise<Outcome<Value>> {
    const outcome = await request;
    if (!outcome.ok) this.refuse(outcome, item);
    else if (sound && item) this.play(sound, item);
    return outcome;
  }

  /** Opens a bag's window, or brings it to the front. */
  readonly openBag = (id: string): void => {
    const [bag, open] = [this.inventory.item(id), this.bags.value];
    if (!bag || this.inventory.containers(id).length === 0 || open.at(-1) === id) return;
    if (!open.includes(id)) this.play("open", bag);
    this.bags.set([...open.filter((other) => other !== id), id]);
  };

  readonly closeBag = (id: string): void => this.bags.set(this.bags.value.filter((other) => other !== id));

  openMenu(itemId: string, anchor: Anchor): void {
    const menu = { itemId, anchor };
    this.tooltip.set(undefined);
    this.menu.set(menu);
    void loadMenu(this, itemId).then((entries) => this.menu.value === menu && this.menu.set({ ...menu, entries }));
  }

  /** Ends the question of how many to split off. */
  split(quantity: number): void {
    const item = this.inventory.item(this.splitting.value ?? "");
    this.splitting.set(undefined);
    if (item) void this.report(item, this.inventory.split(item.id, { quantity }), "drop");
  }

  focusSpot(spot: Spot): void {
    this.focus.set(spot);
  }

  /** Gives the keyboard to the first item on screen of an inventory or a bag. False if there is none. */
  focusFirst(parent: string): boolean {
    const own = this.surfaces.shown().filter((surface) => "parent" in surface && surface.parent === parent);
    const [first] = spotsOn(this.surfaces, own);
    if (first) this.focusSpot(first);
    return first !== undefined;
  }

  #refresh(): void {
    const { inventory, menu, splitting, bags } = this;
    noteRequests(inventory);
    this.drag.refresh();
    if (menu.value && !inventory.item(menu.value.itemId)) menu.set(undefined);
    if (splitting.value && (inventory.item(splitting.value)?.quantity ?? 0) < 2) splitting.set(undefined);
    for (const id of bags.value) if (!inventory.item(id)) this.closeBag(id);
    this.#followFocus();
  }

  #followFocus(): void {
    const { surfaces, focus } = this;
    if (!focus.value) return;
    const { surface, item } = focus.value;
    const findOn = (among: Surface[]): Spot | undefined =>
      spotsOn(surfaces, among).find((spot) => spot.item.id === item.id);
    const containers = (): Surface[] => surfaces.shown().filter((each) => "container" in each);
    const spot = findOn([surface]) ?? findOn(containers()) ?? spotsOn(surfaces, [surface])[0];
    if (spot?.item !== item || spot.surface !== surface) focus.set(spot);
  }

  #closeAll(): void {
    this.drag.cancel();
    for (const store of [this.tooltip, this.menu, this.splitting, this.focus]) store.set(undefined);
    this.bags.set([]);
  }
}
