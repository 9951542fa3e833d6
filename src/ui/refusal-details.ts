import type { Refusal } from "../engine/outcome.ts";
import { containerName } from "./names.ts";
import type { Detailed } from "./refusal-words.ts";
import type { ShownItem, Ui } from "./ui.ts";

/** Undefined for the player's inventory as a whole. */
function holderName(ui: Ui, parent: string, container: string | undefined): string | undefined {
  const { inventory } = ui;
  if (container !== undefined && inventory.containers(parent).length > 1) return containerName(ui, parent, container);
  if (parent === inventory.id) return undefined;
  const bag = inventory.item(parent);
  return bag ? ui.nameOf(bag) : ui.titleOf("template", inventory.inventoryOf(parent)?.template ?? "");
}

/** Undefined if a refusal has no details that this client can name. `item` is what the player was acting on. */
export function describeDetails(ui: Ui, { code, details }: Refusal<string>, item?: ShownItem): Detailed | undefined {
  const { inventory, words } = ui;
  const { parent, container, limit, kind, blocker, sent } = details ?? {};
  if (sent !== undefined) {
    const word = sent ? "perhapsNotDone" : "notDone";
    return { word, text: words[word](item && ui.nameOf(item)) };
  }
  const obstacle = blocker === undefined ? undefined : inventory.item(blocker);
  if (obstacle) return { word: "inTheWay", text: words.inTheWay(ui.nameOf(obstacle)) };
  if (parent === undefined || !inventory.inventoryOf(parent)) return undefined;
  const holder = holderName(ui, parent, container);
  if (kind !== undefined) return { word: "noRoomFor", text: words.noRoomFor(ui.nameOf({ kind }), holder) };
  if (limit === undefined) return undefined;
  return code === "too_heavy"
    ? { word: "overWeight", text: words.overWeight(holder, words.grams(limit)) }
    : { word: "overUnits", text: words.overUnits(holder, limit) };
}
