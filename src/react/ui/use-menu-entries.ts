import { useEffect, useState } from "react";
import { refusal } from "../../engine/outcome.ts";
import type { ActionInfo } from "../../modules/actions/action.ts";
import { useUi } from "./context.ts";
import { type MenuEntry, menuEntriesOf } from "./menu-entries.ts";
import type { Ui } from "./ui.ts";

/** The list may be older than the item, so an entry runs as it would be offered now. */
function runCurrent(ui: Ui, itemId: string, actions: readonly ActionInfo[], entryId: string): unknown {
  const item = ui.inventory.item(itemId);
  if (!item) return;
  const entry = menuEntriesOf(ui, item, actions).find(({ id }) => id === entryId);
  return entry ? entry.run() : ui.refuse(refusal("stale", "The menu's entry no longer applies."), item);
}

/** Undefined until the server answers or refuses. Then it never changes, so no entry moves under the pointer. */
export function useMenuEntries(itemId: string): readonly MenuEntry[] | undefined {
  const ui = useUi();
  const [entries, setEntries] = useState<readonly MenuEntry[]>();
  useEffect(() => {
    let wanted = true;
    void ui.inventory.actions(itemId).then((outcome) => {
      const [item, actions] = [ui.inventory.item(itemId), outcome.ok ? outcome.value : []];
      if (!wanted || !item) return;
      const offered = menuEntriesOf(ui, item, actions);
      setEntries(offered.map((entry) => ({ ...entry, run: () => runCurrent(ui, itemId, actions, entry.id) })));
    });
    return () => {
      wanted = false;
    };
  }, [ui, itemId]);
  return entries;
}
