import { type CSSProperties, memo, type ReactNode } from "react";
import { spokenName } from "../../ui/facts.ts";
import { triggerQuickSlot } from "../../ui/quick-actions.ts";
import { useSurface, useVerdict } from "../drag/use-surface.ts";
import { useIsPending, useItem } from "../hooks/reads.ts";
import { useStore } from "../hooks/store.ts";
import { useInventorySelector } from "../hooks/use-inventory-selector.ts";
import { useSetting, useText, useUi } from "../ui/context.ts";
import { ignoreHeldEnter } from "../ui/held-enter.ts";
import { ItemBody } from "./item-face.tsx";
import { rarityStyle } from "./item-facts.ts";
import { openMenuAt } from "./placed-item.tsx";
import { ItemProgress } from "./progress.tsx";
import { useTooltip } from "./use-tooltip.ts";

/** The player's quick slots. Dropping an item on one assigns it, dragging it off clears it, and a click does what its key does. */
export const Hotbar = memo(function Hotbar(): ReactNode {
  const length = useInventorySelector(
    (inventory) => inventory.catalog.template(inventory.inventoryOf(inventory.id)?.template ?? "")?.quickSlots ?? 0,
  );
  const slots = Array.from({ length }, (_, index) => index + 1);
  return (
    // biome-ignore lint/a11y/useSemanticElements: these are not the fields of a form.
    <div
      className="inventory-hotbar"
      style={{ "--slots": length } as CSSProperties}
      role="group"
      aria-label={useText((words) => words.quickSlots)}
    >
      {slots.map((slot) => (
        <QuickSlot key={slot} slot={slot} />
      ))}
    </div>
  );
});

function QuickSlot({ slot }: { readonly slot: number }): ReactNode {
  const ui = useUi();
  const { inventory } = ui;
  const item = useItem(useInventorySelector(() => inventory.inventoryOf(inventory.id)?.quickSlots[slot]));
  const inHand = useInventorySelector(() => item !== undefined && inventory.inventoryOf(item.id)?.hand === item.id);
  const key = useSetting(({ keys }) => keys.quickSlots?.[slot - 1]?.replace(/^(Key|Digit)/, ""));
  const name = useText((words) => words.quickSlot(slot));
  const content = useText((words) => (item ? spokenName(ui, item) : words.empty));
  const pending = useIsPending(item?.id);
  const [tooltip] = useTooltip(item);
  const ref = useSurface<HTMLButtonElement>({ quickSlot: slot });
  const held = useStore(
    ui.drag.state,
    (state) => state !== undefined && "quickSlot" in state.source && state.source.quickSlot === slot,
  );
  const scrolls = useSetting(({ touchDelayMs }) => touchDelayMs > 0);
  return (
    <button
      ref={ref}
      type="button"
      className="inventory-slot"
      data-quick-slot={slot}
      data-drop={useVerdict(ref)}
      style={{ touchAction: scrolls ? "manipulation" : "none" }}
      data-held={held || undefined}
      data-in-hand={inHand || undefined}
      aria-label={`${name}: ${content}`}
      aria-keyshortcuts={key}
      aria-busy={pending}
      {...tooltip}
      // With the focus, a game's Space for jumping would use the item again.
      onMouseDown={(event) => event.preventDefault()}
      onPointerDown={({ currentTarget }) => currentTarget.blur()}
      onKeyDown={ignoreHeldEnter}
      onKeyUp={(event) => event.key === " " && event.preventDefault()}
      onClick={() => triggerQuickSlot(ui, slot)}
      onContextMenu={(event) => {
        event.preventDefault();
        if (item) openMenuAt(ui, item, event.currentTarget);
      }}
    >
      {item && (
        <span
          className="inventory-tile"
          style={rarityStyle(inventory.catalog, item)}
          data-pending={pending || undefined}
        >
          <ItemBody item={item} />
          <ItemProgress item={item} />
        </span>
      )}
      {key && <kbd className="inventory-key">{key}</kbd>}
    </button>
  );
}
