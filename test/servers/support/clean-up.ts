import { mkdtempSync, rmSync } from "node:fs";
import { constants, tmpdir } from "node:os";
import { join } from "node:path";

const steps: (() => unknown)[] = [];
const lastSteps: (() => void)[] = [];

/** Runs after the last test, newest first. */
export function afterAllTests(step: () => unknown): void {
  steps.push(step);
}

/** Runs when the process ends, newest first, even if the run is interrupted. */
export function atExit(step: () => void): void {
  if (lastSteps.unshift(step) > 1) return;
  process.once("exit", () => {
    for (const last of lastSteps) last();
  });
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const) {
    process.once(signal, () => process.exit(128 + constants.signals[signal]));
  }
}

export async function cleanUp(): Promise<void> {
  const errors: unknown[] = [];
  for (const step of steps.splice(0).reverse()) {
    await Promise.resolve()
      .then(step)
      .catch((error) => errors.push(error));
  }
  if (errors.length > 0) throw new AggregateError(errors, "Cleaning up after the tests failed.");
}

export function temporaryFolder(name: string): string {
  const folder = mkdtempSync(join(tmpdir(), `inventory-${name}-`));
  atExit(() => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }));
  return folder;
}
