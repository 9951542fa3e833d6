import type { ItemDefinition } from "../catalog/definitions.ts";
import type { InventoryClient } from "../client/inventory-client.ts";
import type { Refusal, RefusalCode } from "../engine/outcome.ts";
import type { Item, PartialPlace } from "../engine/records.ts";
import type { MenuEntry } from "./menu-entries.ts";
import type { Translate } from "./names.ts";
import type { Detailed } from "./refusal-words.ts";
import { REFUSAL_WORDS, WORDS, type Words } from "./words.ts";

/** Each is a keyboard event's `key`, in either case, or its `code`. `null` turns one off. */
export interface InventoryKeys {
  /** Default: "r". */
  readonly rotate?: string | null;
  /** Default: "i". */
  readonly toggle?: string | null;
  /** Closes the front bag window, then open chests, then the inventory. Default: "Escape". */
  readonly close?: string | null;
  /** From quick slot 1. Default: "1" to "9". */
  readonly quickSlots?: readonly string[] | null;
}

export type SoundName = "pickup" | "drop" | "equip" | "use" | "open" | "refuse";

export interface UiOptions {
  readonly keys?: InventoryKeys;
  /** The game plays what it likes, such as `definition.sounds?.[name]`. */
  readonly onSound?: (name: SoundName, definition: ItemDefinition) => void;
  /** Gets each refusal of what the player did through the interface, in place of the built-in notice. */
  readonly onRefusal?: (refusal: Refusal, text: string) => void;
  /** Replaces what a quick slot does. Default: use, wield, equip or open, whichever the item allows first. */
  readonly onQuickSlot?: (item: Item, slot: number) => void;
  /** Where shift-click sends an item. `undefined` leaves it to the default. */
  readonly quickMoveTo?: (item: Item, inventory: InventoryClient) => PartialPlace | undefined;
  /** Adds to, removes from or reorders an item's menu. */
  readonly menuEntries?: (entries: readonly MenuEntry[], item: Item) => readonly MenuEntry[];
  /** How long a finger rests on an item before it drags, so that a swipe can scroll. Default: 250. */
  readonly touchDelayMs?: number;
  /** Translates the names that come from the definitions and from the server. */
  readonly translate?: Translate;
  readonly refusalWords?: Partial<Record<RefusalCode, string>>;
  readonly words?: Partial<Words>;
}

export interface Settings extends UiOptions {
  readonly touchDelayMs: number;
  readonly keys: Required<InventoryKeys>;
  /** `detailed` says the refusal's details. It is used unless the game has its own words for the code, and none for that. */
  textOf(refusal: Refusal<string>, detailed?: Detailed): string;
  readonly words: Words;
}

const DIGITS = ["1", "2", "3", "4", "5", "6", "7", "8", "9"];

export function withDefaults<Options extends UiOptions>(options: Options): Options & Settings {
  const { rotate = "r", toggle = "i", close = "Escape", quickSlots = DIGITS } = options.keys ?? {};
  // A veto, a rule and a code of the game's own come with its message, which is written for players.
  const byCode: Partial<Record<string, string>> = { ...REFUSAL_WORDS, vetoed: undefined, ...options.refusalWords };
  return {
    ...options,
    touchDelayMs: options.touchDelayMs ?? 250,
    keys: { rotate, toggle, close, quickSlots },
    textOf: ({ code, message }: Refusal<string>, detailed?: Detailed) =>
      detailed && (options.words?.[detailed.word] || !(code in (options.refusalWords ?? {})))
        ? detailed.text
        : (byCode[code] ?? message),
    words: { ...WORDS, ...options.words },
  };
}
