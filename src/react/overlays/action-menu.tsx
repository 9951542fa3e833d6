import { type KeyboardEvent, type ReactNode, useEffect, useRef, useState } from "react";
import type { Item } from "../../engine/records.ts";
import type { ActionInfo } from "../../protocol/messages.ts";
import { useItem } from "../hooks/reads.ts";
import { useStore } from "../hooks/store.ts";
import { useUi, useWords } from "../ui/context.ts";
import { keepFocusOn } from "../ui/focus.ts";
import { type MenuEntry, menuEntriesOf } from "../ui/menu-entries.ts";
import { usePiece } from "../ui/pieces.ts";
import type { Anchored } from "../ui/ui.ts";
import { Floating } from "./floating.tsx";
import { Details } from "./tooltip.tsx";

export interface ActionMenuProps {
  readonly item: Item;
  /** Running one closes the menu. */
  readonly entries: readonly MenuEntry[];
  /** True until the server has said which actions it offers. */
  readonly loading: boolean;
  readonly onClose: () => void;
}

/** It starts with the item's details, as a finger cannot hover. */
export function ActionMenu({ item, entries, loading, onClose }: ActionMenuProps): ReactNode {
  const [ui, words] = [useUi(), useWords()];
  const ref = useRef<HTMLDivElement>(null);
  const [confirming, setConfirming] = useState<string>();
  useEffect(() => ref.current?.focus({ preventScroll: true }), []);

  const onKeyDown = (event: KeyboardEvent<HTMLElement>): void => {
    const buttons = [...event.currentTarget.querySelectorAll("button")];
    const at = buttons.indexOf(event.target as HTMLButtonElement);
    const next = { ArrowDown: (at + 1) % buttons.length, ArrowUp: Math.max(at, 0) - 1, Home: 0, End: -1 }[event.key];
    if (next !== undefined) buttons.at(next)?.focus();
    else if (event.key === "Tab") onClose();
    else return;
    event.preventDefault();
    event.stopPropagation();
  };

  return (
    <>
      <Details item={item} />
      <div
        ref={ref}
        className="inventory-menu"
        role="menu"
        tabIndex={-1}
        aria-label={ui.nameOf(item)}
        aria-busy={loading}
        onKeyDown={onKeyDown}
      >
        {entries.map(({ id, label, confirm, run }) => (
          <button
            key={id}
            type="button"
            role="menuitem"
            tabIndex={-1}
            data-action={id}
            onClick={() => (confirm && confirming !== id ? setConfirming(id) : run())}
          >
            {confirming === id ? words.confirm(label) : label}
          </button>
        ))}
        {loading && <span className="inventory-pending">{words.waiting}</span>}
      </div>
    </>
  );
}

function OpenMenu({ subject, anchor }: Anchored<string>): ReactNode {
  const ui = useUi();
  const Piece = usePiece("ActionMenu", ActionMenu);
  const item = useItem(subject);
  const [actions, setActions] = useState<readonly ActionInfo[]>();
  const id = `${ui.id}-menu`;
  const close = (): void => {
    ui.menu.set(undefined);
    anchor.focus({ preventScroll: true });
  };

  useEffect(() => {
    if (!item) return ui.menu.set(undefined);
    let wanted = true;
    void ui.inventory.actions(item.id).then((outcome) => wanted && setActions(outcome.ok ? outcome.value : []));
    return () => {
      wanted = false;
    };
  }, [ui, item]);

  useEffect(() => {
    const onPress = (event: PointerEvent): void => {
      if (!event.composedPath().some((node) => node instanceof Element && node.id === id)) ui.menu.set(undefined);
    };
    window.addEventListener("pointerdown", onPress, true);
    return () => window.removeEventListener("pointerdown", onPress, true);
  }, [ui, id]);

  if (!item) return null;
  const entries = menuEntriesOf(ui, item, actions ?? []).map((entry) => ({
    ...entry,
    run: (): Promise<void> => {
      close();
      return keepFocusOn(item.id, Promise.resolve(entry.run()));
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
      onKeyDown={onKeyDown}
      onContextMenu={(event) => event.preventDefault()}
    >
      <Piece item={item} entries={entries} loading={!actions} onClose={close} />
    </Floating>
  );
}

export function MenuLayer(): ReactNode {
  const menu = useStore(useUi().menu, (value) => value);
  return menu && <OpenMenu key={menu.subject} {...menu} />;
}
