import type { GrantId } from "./store.ts";

/** Neither part has control characters, so no two grants share one. */
export function grantId({ key, id }: GrantId): string {
  return `${key}\n${id}`;
}
