import type { Records } from "../engine/changes.ts";
import type { Tree } from "../engine/tree.ts";
import type { Patch } from "../protocol/map-watch.ts";
import type { Verb } from "../verbs/define-verb.ts";

/** What a module keeps on a client. */
export interface ClientPart {
  /** Its verbs that a client predicts, or that act on items which their requests do not name. */
  readonly verbs: readonly Verb[];
  /** Takes in a patch, and returns whether any of its reads has changed. */
  sync?(patch: Patch): boolean;
  /** Hears of each edit of the mirror. `before` has the former records of all that has changed. */
  edited?(tree: Tree, before: Records): void;
}
