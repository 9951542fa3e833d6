import type { Outcome, Refusal } from "colyseus-inventory/client";
import { useInventoryUi } from "colyseus-inventory/react";
import { useEffect, useSyncExternalStore } from "react";

export interface Toast {
  readonly id: number;
  readonly text: string;
  readonly tone: "good" | "bad";
}

const SHOWN_MS = 3500;
/** What a lost connection undid should still show when the game is back. */
const DISCONNECTED_MS = 12_000;
const MAX_SHOWN = 3;
const listeners = new Set<() => void>();
let toasts: readonly Toast[] = [];
let count = 0;
let wordsFor = ({ message }: Refusal<string>): string => message;

function show(next: readonly Toast[]): void {
  toasts = next;
  for (const listener of listeners) listener();
}

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export function toast(text: string, tone: Toast["tone"] = "good", shownMs = SHOWN_MS): void {
  const id = count++;
  show([...toasts, { id, text, tone }].slice(-MAX_SHOWN));
  setTimeout(() => show(toasts.filter((other) => other.id !== id)), shownMs);
}

/** Has refusals of the game's own calls put in the same words as those of the components. */
export function useRefusalWords(): void {
  const ui = useInventoryUi();
  useEffect(() => {
    wordsFor = (refusal) => ui.textOf(refusal);
  }, [ui]);
}

export function toastRefusal(refusal: Refusal<string>, text = wordsFor(refusal)): void {
  toast(text, "bad", refusal.code === "disconnected" ? DISCONNECTED_MS : SHOWN_MS);
}

/** Tells the player how a request ended, and resolves with whether it worked. */
export async function toastOutcome(request: Promise<Outcome<unknown>>, success?: string): Promise<boolean> {
  const outcome = await request;
  if (!outcome.ok) toastRefusal(outcome);
  else if (success) toast(success);
  return outcome.ok;
}

export function useToasts(): readonly Toast[] {
  return useSyncExternalStore(subscribe, () => toasts);
}
