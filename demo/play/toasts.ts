import type { Outcome, Refusal } from "colyseus-inventory/client";
import { REFUSAL_WORDS } from "colyseus-inventory/react";
import { useSyncExternalStore } from "react";

export interface Toast {
  readonly id: number;
  readonly text: string;
  readonly tone: "good" | "bad";
}

const SHOWN_MS = 3500;
const MAX_SHOWN = 3;
const listeners = new Set<() => void>();
let toasts: readonly Toast[] = [];
let count = 0;

function show(next: readonly Toast[]): void {
  toasts = next;
  for (const listener of listeners) listener();
}

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export function toast(text: string, tone: Toast["tone"] = "good"): void {
  const id = count++;
  show([...toasts, { id, text, tone }].slice(-MAX_SHOWN));
  setTimeout(() => show(toasts.filter((other) => other.id !== id)), SHOWN_MS);
}

/** The messages of the game's own rules and refusal codes are written for players. */
export function toastRefusal({ code, message }: Refusal<string>): void {
  const words: Readonly<Record<string, string>> = { ...REFUSAL_WORDS, vetoed: message };
  toast(words[code] ?? message, "bad");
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
