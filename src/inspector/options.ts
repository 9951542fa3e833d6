import type { IncomingMessage, ServerResponse } from "node:http";
import { z } from "zod";
import { parseFormat } from "../catalog/loading/parse-format.ts";
import type { SavedInventoriesOptions } from "../server/outside/saved-inventories.ts";

export interface InspectorOptions<Request extends IncomingMessage = IncomingMessage> {
  /**
   * Asked for every request. Only `true` lets it in; anything else, or a throw, keeps it out. It may answer the
   * request itself, as with a redirect to a login page.
   */
  readonly authorize: (request: Request, response: ServerResponse) => boolean | Promise<boolean>;
  /** The game's `catalog` and `store`, as for `SavedInventories`. With them it also finds players who are offline. */
  readonly saved?: SavedInventoriesOptions;
  /** True leaves out the forms, and refuses every change. Default: false. */
  readonly readOnly?: boolean;
  /** How long a page waits for a room's answer, and a form for its save. Default: 3,000. */
  readonly timeoutMs?: number;
}

const format = z.strictObject({
  authorize: z
    .unknown()
    .refine(
      (value) => typeof value === "function",
      "must be a function that returns true for your staff, such as `requirePassword({ user, password })`.",
    ),
  saved: z
    .unknown()
    .refine((value) => {
      const { catalog, store } = Object(value) as Partial<SavedInventoriesOptions>;
      return typeof catalog?.definition === "function" && typeof store?.load === "function";
    }, "must be `{ catalog, store }`, as for `new SavedInventories`.")
    .optional(),
  readOnly: z.boolean().default(false),
  timeoutMs: z.number().min(1).max(600_000).default(3000),
});

export function checkOptions<Request extends IncomingMessage>(
  options: InspectorOptions<Request>,
): InspectorOptions<Request> & { readonly readOnly: boolean; readonly timeoutMs: number } {
  const problems: string[] = [];
  const checked = parseFormat(format, { ...options, authorize: options?.authorize }, (path, message) => {
    problems.push(`  ${["options", ...path].join(".")} ${message}`);
  });
  if (!checked) throw new Error(`inventoryInspector has bad options:\n${problems.join("\n")}`);
  return { ...checked, authorize: options.authorize, saved: options.saved };
}
