import type { ClientContext, Request, Verb } from "../verbs/define-verb.ts";
import type { Connection } from "./connection.ts";
import { LOCAL } from "./inventory-mirror.ts";
import type { Intent } from "./outbox.ts";
import { runAsPlayer } from "./run-as-player.ts";

/** The fields of a request and of its places that are never an item which it acts on. */
const OTHER_FIELDS = new Set(["verb", "parent", "container", "slot"]);

/** The text in a request that may be an item's id. A client does not have the formats that would say which is. */
function namedItems(value: unknown): string[] {
  if (typeof value === "string") return [value];
  return Object.entries(value ?? {}).flatMap(([field, each]) => (OTHER_FIELDS.has(field) ? [] : namedItems(each)));
}

export function intentOf(
  request: Request,
  verb: Verb | undefined,
  reads: ClientContext["reads"],
  { room, mirror, surroundings, predicts }: Connection,
): Intent {
  const named = namedItems(request);
  // The server knows no local item, and so will refuse.
  const predicted = predicts && verb?.predict && !named.some((id) => id.startsWith(LOCAL)) ? verb : undefined;
  const context: ClientContext = {
    inventory: surroundings.inventory,
    sessionId: room.sessionId,
    reads,
    changesOf: (steps) => runAsPlayer(mirror.tree, surroundings, steps, "undo").changes,
  };
  try {
    return { verb: predicted, items: verb?.actsOn?.(context, request).filter((id) => typeof id === "string") ?? named };
  } catch {
    // A verb never throws. The server refuses a malformed request, and says why.
    return { verb: predicted, items: [] };
  }
}
