import type { MouseEvent, ReactNode } from "react";

export interface InventoryLayoutProps {
  /** Always in view, in the top corner: a health bar, a purse. */
  readonly top?: ReactNode;
  /** Panels for what the player has open. They stand side by side, or on an upright screen one above the other. */
  readonly start?: ReactNode;
  /** The player's own panel. */
  readonly end?: ReactNode;
  /** Along the bottom: the hotbar and buttons. */
  readonly bar?: ReactNode;
  /** Drawn over the rest, so that what comes and goes there moves nothing. */
  readonly notices?: ReactNode;
}

/** A button that kept the focus after a click would be pressed again by the game's Space or Enter. */
function giveKeysBack({ detail }: MouseEvent): void {
  const { activeElement } = document;
  if (detail > 0 && activeElement instanceof HTMLButtonElement && activeElement.closest(".inventory-layout")) {
    activeElement.blur();
  }
}

/** Arranges panels over its nearest positioned ancestor, for any size of screen. Between them the game gets the pointer. */
export function InventoryLayout({ top, start, end, bar, notices }: InventoryLayoutProps): ReactNode {
  return (
    <div className="inventory-screen">
      <div className="inventory-layout" onClickCapture={giveKeysBack}>
        <div className="inventory-top">{top}</div>
        <div className="inventory-start">{start}</div>
        <div className="inventory-end">{end}</div>
        <div className="inventory-bar">{bar}</div>
        <div className="inventory-notices">{notices}</div>
      </div>
    </div>
  );
}
