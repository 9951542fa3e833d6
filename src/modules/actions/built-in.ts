import type { ItemDefinition } from "../../catalog/definitions.ts";
import { settingsOf } from "../../catalog/fragment.ts";
import { builtInFragments } from "../../catalog/fragments/built-in.ts";
import { isFixed } from "../../engine/fixed.ts";
import type { InventoryReads as Reads } from "../../engine/reads.ts";
import type { Inventory, Item } from "../../engine/records.ts";
import type { Request } from "../../verbs/define-verb.ts";
import type { ActionContext, ActionInfo, ActionSteps, Effect } from "./action.ts";

const { consumable, examinable, foldable } = builtInFragments;

type Subject = Pick<ActionContext, "inventory" | "item" | "definition">;

/** A name in a menu for one of a player's own verbs. */
export interface BuiltInAction extends ActionInfo {
  offered(subject: Subject, reads: Reads): boolean;
  request(item: Item, params: { readonly quantity?: number }): Request & Record<string, unknown>;
}

function needsExamining({ definition, inventory }: Subject, reads: Reads): boolean {
  return (
    settingsOf(definition, examinable) !== undefined &&
    !reads.inventoryOf(inventory)?.examined.includes(definition.kind)
  );
}

function folding(id: string, label: string, folded: boolean): BuiltInAction {
  return {
    id,
    label,
    icon: id,
    offered: ({ definition, item }) =>
      settingsOf(definition, foldable) !== undefined && folded !== (item.state.folded === true),
    request: (item) => ({ verb: "fold", item: item.id, folded }),
  };
}

export const BUILT_IN_ACTIONS: readonly BuiltInAction[] = [
  {
    id: "use",
    label: "Use",
    icon: "use",
    offered: (subject, reads) =>
      settingsOf(subject.definition, consumable) !== undefined && !needsExamining(subject, reads),
    request: ({ id }) => ({ verb: "use", item: id }),
  },
  {
    id: "examine",
    label: "Examine",
    icon: "examine",
    offered: needsExamining,
    request: ({ id }) => ({ verb: "examine", item: id }),
  },
  folding("fold", "Fold", true),
  folding("unfold", "Unfold", false),
  {
    id: "split",
    label: "Split",
    icon: "split",
    offered: ({ item }, reads) => item.quantity > 1 && !isFixed(reads, item),
    request: (item, { quantity = Math.max(1, Math.floor(item.quantity / 2)) }) => ({
      verb: "split",
      item: item.id,
      quantity,
    }),
  },
  {
    id: "discard",
    label: "Discard",
    icon: "discard",
    offered: ({ item }, reads) => !isFixed(reads, item),
    request: ({ id }, { quantity }) => ({ verb: "discard", item: id, quantity }),
  },
];

/** Steps, with the time that passes before them. */
export interface Plan extends ActionSteps {
  readonly durationMs?: number;
  readonly params?: ActionContext["params"];
}

export function planUse(definition: ItemDefinition, effects: ReadonlyMap<string, Effect>): Plan {
  const settings = settingsOf(definition, consumable);
  const effect = effects.get(settings?.effect ?? "");
  const steps: ActionSteps | undefined = typeof effect === "function" ? { handler: effect } : effect;
  return {
    ...steps,
    durationMs: settings?.useDuration,
    params: settings?.effectParams,
    transact(tx, context) {
      if (settings && needsExamining(context, tx))
        tx.refuse("not_examined", `${definition.kind} must be examined first.`);
      const { cooldownMs = 0, cooldownGroup = definition.kind } = settings ?? {};
      const now = Date.now();
      const { cooldowns } = tx.inventoryOf(context.inventory) as Inventory;
      const running = new Map(Object.entries(cooldowns).filter(([, until]) => until > now));
      const until = running.get(cooldownGroup);
      if (until !== undefined) tx.refuse("cooling_down", `It can be used again in ${until - now} ms.`);
      tx.consume(context.item.id);
      if (cooldownMs > 0)
        tx.setCooldowns(context.inventory, Object.fromEntries(running.set(cooldownGroup, now + cooldownMs)));
      return steps?.transact?.(tx, context);
    },
  };
}

export function planExamine(definition: ItemDefinition): Plan {
  const settings = settingsOf(definition, examinable);
  return {
    durationMs: settings?.examineDuration,
    transact(tx, { inventory }) {
      if (!settings) tx.refuse("not_accepted", `${definition.kind} does not have "${examinable.tag}".`);
      tx.setExamined(inventory, definition.kind);
    },
  };
}
