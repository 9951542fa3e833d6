import type { IncomingMessage, ServerResponse } from "node:http";
import { z } from "zod";
import { parseFormat } from "../catalog/loading/parse-format.ts";

export interface InspectorOptions<Request extends IncomingMessage = IncomingMessage> {
  /**
   * Asked for every request. Only `true` lets it in; anything else, or a throw, keeps it out. It may answer the
   * request itself, as with a redirect to a login page.
   */
  readonly authorize: (request: Request, response: ServerResponse) => boolean | Promise<boolean>;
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
  readOnly: z.boolean().default(false),
  timeoutMs: z.number().min(1).max(600_000).default(3000),
});

export function checkOptions<Request extends IncomingMessage>(
  options: InspectorOptions<Request>,
): Required<InspectorOptions<Request>> {
  const problems: string[] = [];
  const checked = parseFormat(format, { ...options, authorize: options?.authorize }, (path, message) => {
    problems.push(`  ${["options", ...path].join(".")} ${message}`);
  });
  if (!checked) throw new Error(`inventoryInspector has bad options:\n${problems.join("\n")}`);
  return { ...checked, authorize: options.authorize };
}
