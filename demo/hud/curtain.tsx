import type { ReactNode } from "react";
import type { Link } from "../net/stay-connected.ts";

const TEXTS = {
  joining: "Washing ashore…",
  lost: "The connection is lost. Trying again…",
  replaced: "You are playing somewhere else now. Reload to play here.",
} as const;

/** Covers the game while it cannot be played. */
export function Curtain({ link: { status, reason } }: { readonly link: Link }): ReactNode {
  if (status === "playing") return null;
  return (
    <div className="curtain" role="alert">
      <h1>Castaway Island</h1>
      <p>{TEXTS[status]}</p>
      <small>{reason}</small>
    </div>
  );
}
