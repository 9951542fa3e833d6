import { type KeyboardEvent, type ReactNode, useLayoutEffect, useRef } from "react";
import { matches } from "../../ui/keyboard.ts";
import { useText, useUi } from "../ui/context.ts";
import { isTyping } from "../ui/focus.ts";

export interface PanelProps {
  readonly title: string;
  /** Without it there is no close button. */
  readonly onClose?: () => void;
  /** Makes the close key work only while the focus is in the panel. Default: false. */
  readonly stays?: boolean;
  /** For the title bar. */
  readonly tools?: ReactNode;
  readonly footer?: ReactNode;
  readonly className?: string;
  readonly children?: ReactNode;
}

/** Lets the close key shut a panel wherever the focus is, from the moment that it is drawn until it goes. */
function useCloseKey(onClose: (() => void) | undefined): void {
  const { panels } = useUi();
  const latest = useRef(onClose);
  const closable = onClose !== undefined;
  useLayoutEffect(() => {
    latest.current = onClose;
  });
  useLayoutEffect(() => {
    if (!closable) return;
    const close = (): void => latest.current?.();
    panels.add(close);
    return () => void panels.delete(close);
  }, [panels, closable]);
}

/** A titled box. Where room is short its contents scroll, and the title bar and the footer stay in view. */
export function Panel({ title, onClose, stays, tools, footer, className = "", children }: PanelProps): ReactNode {
  const closeLabel = useText((words) => words.closePanel(title));
  const { settings } = useUi();
  useCloseKey(stays ? undefined : onClose);
  const closeByKey = (event: KeyboardEvent): void => {
    if (!onClose || event.repeat || isTyping(event.nativeEvent) || !matches(event, settings.value.keys.close)) return;
    event.stopPropagation();
    onClose();
  };
  return (
    <section className={`inventory-panel ${className}`} aria-label={title} onKeyDown={closeByKey}>
      <header>
        <h2>{title}</h2>
        {tools}
        {onClose && <CloseButton label={closeLabel} onClick={onClose} />}
      </header>
      <div className="inventory-panel-body">{children}</div>
      {footer && <footer>{footer}</footer>}
    </section>
  );
}

export function CloseButton({ label, onClick }: { readonly label: string; readonly onClick: () => void }): ReactNode {
  return (
    <button type="button" className="inventory-button inventory-close" aria-label={label} onClick={onClick}>
      ×
    </button>
  );
}
