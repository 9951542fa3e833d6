import type { Outcome } from "../engine/outcome.ts";

/** The first pause is between this and twice this. */
const FIRST_PAUSE_MS = 1000;
/** Those that were paused longest ago are forgotten first. Most of them are gone from the room. */
const MAX_SUBJECTS = 100_000;

export function grantSubject({ key, id }: { readonly key: string; readonly id: string }): string {
  return `${key}\n${id}`;
}

/**
 * Spaces out the work that a room repeats by itself after the store has rejected it, as each rejection also undoes what
 * players did meanwhile. A subject is an inventory's id or a `grantSubject`. Its pauses double without limit, and are
 * jittered so that work which only shared a save with the culprit gets a save of its own.
 */
export class Backoff {
  readonly #pauses = new Map<string, { readonly failures: number; readonly until: number }>();

  isPaused(subject: string): boolean {
    const pause = this.#pauses.get(subject);
    return pause !== undefined && Date.now() < pause.until;
  }

  pause(subjects: readonly string[]): void {
    for (const subject of new Set(subjects)) {
      const failures = this.#pauses.get(subject)?.failures ?? 0;
      const until = Date.now() + FIRST_PAUSE_MS * 2 ** failures * (1 + Math.random());
      this.#pauses.delete(subject);
      this.#pauses.set(subject, { failures: failures + 1, until });
    }
    for (const subject of this.#pauses.keys()) {
      if (this.#pauses.size <= MAX_SUBJECTS) break;
      this.#pauses.delete(subject);
    }
  }

  resetOnceSaved(subjects: readonly string[], saved: Promise<Outcome<void>>): void {
    const known = subjects.filter((subject) => this.#pauses.has(subject));
    if (known.length === 0) return;
    void saved.then(({ ok }) => {
      if (ok) for (const subject of known) this.#pauses.delete(subject);
    });
  }
}
