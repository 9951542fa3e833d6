import { isExaminable } from "../../catalog/capabilities.ts";
import type { ItemLike } from "../../catalog/catalog.ts";
import type { ItemDefinition } from "../../catalog/definitions.ts";
import type { InventoryClient } from "../../client/inventory-client.ts";
import type { Outcome, Refusal } from "../../engine/outcome.ts";
import { Store } from "../hooks/store.ts";
import type { Settings, SoundName } from "./settings.ts";
import type { Words } from "./words.ts";

/** An item, or something like one that has no place: a world item, an offer, a recipe's input. */
export interface ShownItem {
  readonly id?: string;
  readonly kind: string;
  readonly quantity?: number;
  readonly state?: ItemLike["state"];
}

export interface Anchored<Subject> {
  readonly subject: Subject;
  readonly anchor: HTMLElement;
}

export interface MenuRequest extends Anchored<string> {
  /** Its anchor had keyboard focus, which returns there when the menu closes. */
  readonly byKeyboard: boolean;
}

/** What the provider has on screen besides the game's own layout. */
export class Ui {
  readonly inventory: InventoryClient;
  readonly settings: Store<Settings>;
  /** Starts the ids of the provider's elements. */
  readonly id: string;
  readonly tooltip = new Store<Anchored<ShownItem> | undefined>(undefined);
  readonly menu = new Store<MenuRequest | undefined>(undefined);
  readonly splitting = new Store<string | undefined>(undefined);
  /** The ids of the bags that have a window, the front one last. */
  readonly bags = new Store<readonly string[]>([]);
  readonly notice = new Store<{ readonly refusal: Refusal; readonly text: string } | undefined>(undefined);
  readonly announcement = new Store("");

  constructor(inventory: InventoryClient, settings: Settings, id: string) {
    this.inventory = inventory;
    this.settings = new Store(settings);
    this.id = id;
  }

  get words(): Words {
    return this.settings.value.words;
  }

  definitionOf({ kind }: ShownItem): ItemDefinition | undefined {
    return this.inventory.catalog.definition(kind);
  }

  /** With its affixes, once its kind is examined. */
  nameOf(item: ShownItem): string {
    return this.inventory.catalog.nameOf(this.isKnown(item) ? item : { kind: item.kind });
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

  refuse(refusal: Refusal, item: ShownItem): void {
    const { onRefusal, textOf } = this.settings.value;
    const text = textOf(refusal);
    this.play("refuse", item);
    this.announcement.set(text);
    if (onRefusal) onRefusal(refusal, text);
    else this.notice.set({ refusal, text });
  }

  /** Waits for a verb, and then plays its sound or shows its refusal. */
  async report<Value>(item: ShownItem, request: Promise<Outcome<Value>>, sound?: SoundName): Promise<Outcome<Value>> {
    const outcome = await request;
    if (!outcome.ok) this.refuse(outcome, item);
    else if (sound) this.play(sound, item);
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

  openMenu(itemId: string, anchor: HTMLElement): void {
    this.tooltip.set(undefined);
    this.menu.set({ subject: itemId, anchor, byKeyboard: document.activeElement === anchor });
  }

  closeAll(): void {
    for (const store of [this.tooltip, this.menu, this.splitting]) store.set(undefined);
    this.bags.set([]);
  }
}
