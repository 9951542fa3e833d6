import type { Catalog } from "../../catalog/catalog.ts";
import { publicValue } from "../../catalog/public-state.ts";
import { type Outcome, type Refusal, refusal } from "../../engine/outcome.ts";
import { NO_STATE } from "../../engine/state.ts";
import { shortenItems } from "../../protocol/short-form.ts";
import type { Reply } from "../limits/reply-cache.ts";
import { BYTES_PER_REQUEST } from "./costs.ts";
import type { Envelope } from "./parse.ts";

/** MessagePack has no `undefined`, and decoders in other languages refuse the extension that stands in for it. */
const NO_VALUE: Reply = Object.freeze({ body: Object.freeze({ ok: true }), cost: 0 });

/** What a client is sent for an outcome: without secrets, and in the form in which it asked. */
export function replyFor(catalog: Catalog, outcome: Outcome<unknown>, { short, fields }: Envelope): Reply {
  if (!outcome.ok) return { body: outcome, cost: 0 };
  if (outcome.value === undefined) return NO_VALUE;
  // The usual value, a list of one item with no state, is small and has no secret.
  const usual = Array.isArray(outcome.value) && outcome.value.length === 1 && outcome.value[0]?.state === NO_STATE;
  const value = usual ? outcome.value : publicValue(catalog, outcome.value);
  const body = (short && shortenItems(catalog, value, fields?.to)) || { ok: true, value };
  return { body, cost: usual ? 0 : Math.floor(JSON.stringify(body).length / BYTES_PER_REQUEST) };
}

/** A verb can be refused over what its player cannot see, such as a partner's pack. They then get no details. */
export function withoutHidden(refused: Refusal, sees: (type: "item" | "parent", id: string) => boolean): Refusal {
  const { parent, blocker } = refused.details ?? {};
  const hidden = (parent !== undefined && !sees("parent", parent)) || (blocker !== undefined && !sees("item", blocker));
  return hidden ? refusal(refused.code, refused.message) : refused;
}
