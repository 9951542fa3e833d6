/** Past this, `setTimeout` fires at once. */
export const MAX_TIMEOUT_MS = 2 ** 31 - 1;

/** Rejects if a promise takes too long. What it stands for may still happen later. */
export async function withTimeout<T>(promise: Promise<T>, ms: number): Promise<T> {
  let timer: NodeJS.Timeout | undefined;
  const late = new Promise<never>((_, reject) => {
    timer = setTimeout(() => reject(new Error(`No answer came in ${ms} ms.`)), ms);
  });
  try {
    return await Promise.race([promise, late]);
  } finally {
    clearTimeout(timer);
  }
}

/** One time limit for several steps. */
export class Deadline {
  readonly #ms: number;
  #at: number;

  constructor(ms: number) {
    this.#ms = ms;
    this.#at = Date.now() + ms;
  }

  /** Unless `ms` is 0, the time starts again after that. */
  putOff(ms: number): void {
    if (ms > 0) this.#at = Math.max(this.#at, Date.now() + ms + this.#ms);
  }

  async race<T>(promise: Promise<T>): Promise<T> {
    const at = this.#at;
    try {
      return await withTimeout(promise, Math.min(Math.max(0, at - Date.now()), MAX_TIMEOUT_MS));
    } catch (error) {
      if (at === this.#at) throw error;
      return this.race(promise);
    }
  }
}
