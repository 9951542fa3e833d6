import type { KeyboardEvent } from "react";

/** A held Enter would press whatever gets the focus next, and go on pressing it. */
export function ignoreHeldEnter(event: KeyboardEvent): void {
  if (event.key === "Enter" && event.repeat) event.preventDefault();
}
