import { type Outcome, type Refusal, refusal } from "../../engine/outcome.ts";
import { MAX_TIMEOUT_MS, withTimeout } from "../../saving/with-timeout.ts";
import { inSlices, type Job } from "../../slices.ts";

export interface JobParts {
  saved(): Promise<Outcome<void>>;
  /** How long a job waits for a save. */
  readonly patienceMs: number;
}

const CLOSING = Object.freeze(refusal("disconnected", "The room is closing."));
const NO_ANSWER = Object.freeze(refusal("store_unavailable", "The store did not answer in time."));

/** Runs a module's job in slices. One slice is saved while the next runs, and no more, so that no save is large. */
export async function runJob<T>(job: Job<T>, parts: JobParts, isClosing: () => boolean): Promise<Outcome<T>> {
  let refused: Refusal | undefined;
  let saving: Promise<void> | undefined;
  const note = (outcome: Outcome<void>): void => {
    if (!outcome.ok) refused ??= outcome;
  };
  const between = async (): Promise<void> => {
    const earlier = saving;
    saving = parts.saved().then(note);
    if (earlier) await withTimeout(earlier, Math.min(parts.patienceMs, MAX_TIMEOUT_MS)).catch(() => note(NO_ANSWER));
  };
  const goOn = (): boolean => {
    if (isClosing()) note(CLOSING);
    return !refused;
  };
  const value = await inSlices(job, { between, goOn });
  return refused ?? { ok: true, value: value as T };
}
