import type { ContainerDefinition, ItemDefinition } from "../../catalog/definitions.ts";
import type { InventoryClient } from "../../client/inventory-client.ts";
import type { Refusal, RefusalCode } from "../../engine/outcome.ts";
import type { Item, PartialPlace } from "../../engine/records.ts";
import type { MenuEntry } from "./menu-entries.ts";
import type { InventoryComponents } from "./replaceable.ts";
import { REFUSAL_WORDS, WORDS, type Words } from "./words.ts";

/** Each is a keyboard event's `key`, in either case, or its `code`. `null` turns one off. */
export interface InventoryKeys {
  /** Default: "r". */
  readonly rotate?: string | null;
  /** Default: "i". */
  readonly toggle?: string | null;
  /** From quick slot 1. Default: "1" to "9". */
  readonly quickSlots?: readonly string[] | null;
}

export type SoundName = "pickup" | "drop" | "equip" | "use" | "open" | "refuse";

export interface InventoryUiOptions {
  readonly keys?: InventoryKeys;
  /** An image's URL. An item without one shows its name. */
  readonly iconOf?: (definition: ItemDefinition) => string | undefined;
  /** The URL of a container's background. */
  readonly textureOf?: (container: ContainerDefinition) => string | undefined;
  /** The game plays what it likes, such as `definition.sounds?.[name]`. */
  readonly onSound?: (name: SoundName, definition: ItemDefinition) => void;
  /** Gets each refusal of what the player did through the components, in place of the built-in notice. */
  readonly onRefusal?: (refusal: Refusal, text: string) => void;
  /** Replaces what a quick slot does. Default: use, wield, equip or open, whichever the item allows first. */
  readonly onQuickSlot?: (item: Item, slot: number) => void;
  /** Where shift-click sends an item. `undefined` leaves it to the default. */
  readonly quickMoveTo?: (item: Item, inventory: InventoryClient) => PartialPlace | undefined;
  /** Adds to, removes from or reorders an item's menu. */
  readonly menuEntries?: (entries: readonly MenuEntry[], item: Item) => readonly MenuEntry[];
  /** How long a finger rests on an item before it drags, so that a swipe can scroll. Default: 0, at once. */
  readonly touchDelayMs?: number;
  readonly components?: Partial<InventoryComponents>;
  readonly refusalWords?: Partial<Record<RefusalCode, string>>;
  readonly words?: Partial<Words>;
}

export interface Settings extends InventoryUiOptions {
  readonly keys: Required<InventoryKeys>;
  textOf(refusal: Refusal<string>): string;
  readonly words: Words;
}

const DIGITS = ["1", "2", "3", "4", "5", "6", "7", "8", "9"];

export function withDefaults(options: InventoryUiOptions): Settings {
  const { rotate = "r", toggle = "i", quickSlots = DIGITS } = options.keys ?? {};
  // A veto, a rule and a code of the game's own come with its message, which is written for players.
  const byCode: Partial<Record<string, string>> = { ...REFUSAL_WORDS, vetoed: undefined, ...options.refusalWords };
  return {
    ...options,
    keys: { rotate, toggle, quickSlots },
    textOf: ({ code, message }) => byCode[code] ?? message,
    words: { ...WORDS, ...options.words },
  };
}
