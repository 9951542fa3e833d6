import { type ChangeEvent, type ReactNode, useLayoutEffect, useRef, useState } from "react";
import type { Item } from "../../engine/records.ts";
import { useItem } from "../hooks/reads.ts";
import { useStore } from "../hooks/store.ts";
import { useUi, useWords } from "../ui/context.ts";
import { ignoreHeldEnter } from "../ui/held-enter.ts";
import { useComponent } from "../ui/replaceable.ts";

export interface SplitDialogProps {
  readonly item: Item;
  /** Takes how many units go to the new stack, and closes the dialog. */
  readonly onSplit: (quantity: number) => void;
  readonly onClose: () => void;
}

export function SplitDialog({ item, onSplit, onClose }: SplitDialogProps): ReactNode {
  const [ui, words] = [useUi(), useWords()];
  const ref = useRef<HTMLDialogElement>(null);
  const [value, setValue] = useState(String(Math.floor(item.quantity / 2)));
  useLayoutEffect(() => {
    const dialog = ref.current;
    dialog?.showModal();
    dialog?.querySelector("input")?.select();
    // Closing, unlike removal, gives the focus back.
    return () => dialog?.close();
  }, []);

  const title = `${words.split}: ${ui.nameOf(item)}`;
  const onChange = (event: ChangeEvent<HTMLInputElement>): void => setValue(event.target.value);
  const field = { min: 1, max: item.quantity - 1, value, onChange, "aria-label": words.amount };
  return (
    <dialog
      ref={ref}
      className="inventory-popup inventory-split"
      aria-label={title}
      onCancel={onClose}
      onKeyDownCapture={ignoreHeldEnter}
      onKeyDown={(event) => event.stopPropagation()}
    >
      <form
        onSubmit={(event) => {
          event.preventDefault();
          onSplit(Number(value));
        }}
      >
        <strong>{title}</strong>
        <input type="number" required {...field} />
        <input type="range" {...field} />
        <button type="button" className="inventory-button" onClick={onClose}>
          {words.cancel}
        </button>
        <button type="submit" className="inventory-button">
          {words.split}
        </button>
      </form>
    </dialog>
  );
}

export function SplitLayer(): ReactNode {
  const ui = useUi();
  const Piece = useComponent("SplitDialog", SplitDialog);
  const id = useStore(ui.splitting, (value) => value);
  const item = useItem(id);
  return (
    item && (
      <Piece
        key={item.id}
        item={item}
        onSplit={(quantity) => ui.split(quantity)}
        onClose={() => ui.splitting.set(undefined)}
      />
    )
  );
}
