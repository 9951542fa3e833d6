import type { ReactNode } from "react";
import type { Connection } from "../net/stay-connected.ts";

const TEXTS = {
  joining: "Washing ashore…",
  lost: "The connection is lost. Trying again…",
  replaced: "You are playing somewhere else now. Reload to play here.",
} as const;

/** Covers the game while it is not connected. */
export function ConnectionOverlay({ connection: { status, reason } }: { readonly connection: Connection }): ReactNode {
  if (status === "playing") return null;
  return (
    <div className="connection-overlay" role="alert">
      <h1>Castaway Island</h1>
      <p>{TEXTS[status]}</p>
      <small>{reason}</small>
    </div>
  );
}
