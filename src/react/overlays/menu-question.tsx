import type { ReactNode } from "react";
import type { Item } from "../../engine/records.ts";
import type { MenuEntry } from "../../ui/menu-entries.ts";
import type { Anchor } from "../../ui/surface.ts";
import { useUi, useWords } from "../ui/context.ts";
import { Floating } from "./floating.tsx";

interface MenuQuestionProps {
  /** For the question's text. */
  readonly id: string;
  readonly item: Item;
  readonly entry: MenuEntry;
  /** The entry's button. */
  readonly anchor: Anchor;
}

/** A confirmation beside the entry, so that a double click on the entry cannot confirm it. */
export function MenuQuestion({ id, item, entry, anchor }: MenuQuestionProps): ReactNode {
  const [ui, words] = [useUi(), useWords()];
  const takesContents = entry.id === "discard" && ui.inventory.containers(item.id).length > 0;
  return (
    <Floating anchor={anchor} className="inventory-popup inventory-question">
      <p id={id}>
        {words.confirm(entry.label)}
        {takesContents && ` ${words.contentsToo}`}
      </p>
      <button
        type="button"
        className="inventory-button"
        role="menuitem"
        tabIndex={-1}
        aria-describedby={id}
        data-confirm={entry.id}
        onClick={() => entry.run()}
      >
        {entry.label}
      </button>
    </Floating>
  );
}
