import { type KeyboardEvent, type MouseEvent, type ReactNode, useLayoutEffect, useRef, useState } from "react";
import type { Item } from "../../engine/records.ts";
import type { MenuEntry } from "../../ui/menu-entries.ts";
import type { Menu } from "../../ui/ui.ts";
import { useItem } from "../hooks/reads.ts";
import { useStore } from "../hooks/store.ts";
import { useUi, useWords } from "../ui/context.ts";
import { ignoreHeldEnter } from "../ui/held-enter.ts";
import { ElementAnchor, elementOf } from "../ui/page-surfaces.ts";
import { useComponent } from "../ui/replaceable.ts";
import { Floating } from "./floating.tsx";
import { MenuQuestion } from "./menu-question.tsx";
import { Details } from "./tooltip.tsx";

export interface ActionMenuProps {
  readonly item: Item;
  /** Empty while `loading`, and then fixed. Running one closes the menu. */
  readonly entries: readonly MenuEntry[];
  /** True until the server has said which actions it offers. */
  readonly loading: boolean;
  readonly onClose: () => void;
}

interface Confirmation {
  readonly entry: MenuEntry;
  readonly anchor: ElementAnchor;
  /** The button's width, which it keeps while its label is Cancel. */
  readonly width: number;
}

/** It starts with the item's details, as a finger cannot hover. */
export function ActionMenu({ item, entries, loading, onClose }: ActionMenuProps): ReactNode {
  const [ui, words] = [useUi(), useWords()];
  const ref = useRef<HTMLDivElement>(null);
  const [confirming, setConfirming] = useState<Confirmation>();
  // Details that grew would push the entries down.
  const [described] = useState(item);
  const questionId = `${ui.id}-question`;
  // After the popover around it is shown, and before the next key.
  useLayoutEffect(() => queueMicrotask(() => ref.current?.focus({ preventScroll: true })), []);

  const onKeyDown = (event: KeyboardEvent<HTMLElement>): void => {
    const buttons = [...event.currentTarget.querySelectorAll<HTMLButtonElement>("button:enabled")];
    const at = buttons.indexOf(event.target as HTMLButtonElement);
    const next = { ArrowDown: (at + 1) % buttons.length, ArrowUp: Math.max(at, 0) - 1, Home: 0, End: -1 }[event.key];
    if (next !== undefined) buttons.at(next)?.focus();
    else if (event.key === "Tab") onClose();
    else return;
    event.preventDefault();
    event.stopPropagation();
  };

  // During confirmation the entry's button becomes Cancel, so Cancel is under the pointer and has the focus.
  const choose = (entry: MenuEntry, { currentTarget, detail }: MouseEvent<HTMLElement>): void => {
    if (!entry.confirm) return void entry.run();
    currentTarget.focus({ preventScroll: true });
    if (!confirming)
      setConfirming({ entry, anchor: new ElementAnchor(currentTarget), width: currentTarget.offsetWidth });
    else if (detail < 2) setConfirming(undefined);
  };

  return (
    <>
      <Details item={described} />
      <div
        ref={ref}
        className="inventory-menu"
        role="menu"
        tabIndex={-1}
        aria-label={ui.nameOf(item)}
        aria-busy={loading}
        onKeyDown={onKeyDown}
      >
        {entries.map((entry) => {
          const asked = confirming?.entry.id === entry.id;
          return (
            <button
              key={entry.id}
              type="button"
              role="menuitem"
              tabIndex={-1}
              disabled={confirming && !asked}
              style={asked ? { minWidth: confirming.width } : undefined}
              aria-describedby={asked ? questionId : undefined}
              data-action={entry.id}
              onClick={(event) => choose(entry, event)}
            >
              {asked ? words.cancel : entry.label}
            </button>
          );
        })}
        {confirming && <MenuQuestion id={questionId} item={item} entry={confirming.entry} anchor={confirming.anchor} />}
        {loading && <span className="inventory-pending">{words.waiting}</span>}
      </div>
    </>
  );
}

function OpenMenu({ itemId, anchor, entries: offered }: Menu): ReactNode {
  const ui = useUi();
  const Piece = useComponent("ActionMenu", ActionMenu);
  const item = useItem(itemId);
  const id = `${ui.id}-menu`;
  const close = (): void => {
    ui.menu.set(undefined);
    if (ui.menuOpener === elementOf(anchor)) ui.menuOpener?.focus({ preventScroll: true });
  };

  if (!item) return null;
  const entries = (offered ?? []).map((entry) => ({
    ...entry,
    run: (): unknown => {
      close();
      return entry.run();
    },
  }));
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key !== "Escape") return;
    event.stopPropagation();
    close();
  };
  return (
    <Floating
      id={id}
      anchor={anchor}
      className="inventory-popup"
      onKeyDownCapture={ignoreHeldEnter}
      onKeyDown={onKeyDown}
      onContextMenu={(event) => event.preventDefault()}
    >
      <Piece item={item} entries={entries} loading={!offered} onClose={close} />
    </Floating>
  );
}

export function MenuLayer(): ReactNode {
  const menu = useStore(useUi().menu, (value) => value);
  return menu && <OpenMenu key={menu.itemId} {...menu} />;
}
