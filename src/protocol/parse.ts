import { z } from "zod";
import { LIMITS } from "../catalog/limits.ts";
import { type Outcome, refusal } from "../engine/outcome.ts";
import { type InventoryRequest, MOST_OFFERED, type Numbering } from "./messages.ts";

const name = z.string().max(LIMITS.nameLength);
const quantity = z.int().min(1).max(LIMITS.stack);
const area = z.strictObject({ parent: name, container: name.optional() });
const target = area.extend({
  x: z.int().optional(),
  y: z.int().optional(),
  rot: z.literal([0, 90, 180, 270]).optional(),
  slot: z.union([z.int(), name]).optional(),
});

const numbering = z.object({ seq: z.int().min(1), ack: z.int().min(1), predicted: z.boolean().optional() });

function verb<Verb extends string, Shape extends z.ZodRawShape>(id: Verb, shape: Shape) {
  return z.strictObject({ ...numbering.partial().shape, verb: z.literal(id), ...shape });
}

const request: z.ZodType<InventoryRequest & Partial<Numbering>> = z.discriminatedUnion("verb", [
  verb("move", { item: name, to: target, quantity: quantity.optional(), from: target.optional() }),
  verb("split", { item: name, quantity, to: target.optional() }),
  verb("swap", { first: name, second: name }),
  verb("moveAll", { from: area, to: area }),
  verb("sort", { place: area }),
  verb("craft", { recipe: z.string().max(LIMITS.kindLength), place: area }),
  verb("open", { id: name }),
  verb("close", { id: name }),
  verb("pickUp", { item: name, to: target.optional(), quantity: quantity.optional() }),
  verb("drop", { item: name, quantity: quantity.optional(), from: target.optional() }),
  verb("haul", { item: name }),
  verb("putDown", {}),
  verb("discard", { item: name, quantity: quantity.optional() }),
  verb("fold", { item: name, folded: z.boolean() }),
  verb("use", { item: name }),
  verb("examine", { item: name }),
  verb("actions", { item: name }),
  verb("act", { item: name, action: name, params: z.record(z.string(), z.json()).optional() }),
  verb("cancel", {}),
  verb("wield", { item: name.nullable() }),
  verb("assignQuickSlot", { slot: z.int(), item: name.nullable() }),
  verb("tradeRequest", { partner: name }),
  verb("tradeOffer", { items: z.array(name).max(MOST_OFFERED) }),
  verb("tradeAccept", { revision: z.int() }),
  verb("tradeCancel", {}),
]);

export function parseRequest(message: unknown): Outcome<InventoryRequest> {
  const { data, error } = request.safeParse(message);
  if (data) {
    const { seq, ack, predicted, ...value } = data;
    const halfNumbered = seq === undefined ? ack !== undefined || predicted !== undefined : ack === undefined;
    return halfNumbered
      ? refusal("bad_request", "seq and ack go together, and predicted needs both.")
      : { ok: true, value };
  }
  const [issue] = error.issues;
  return refusal("bad_request", `${issue?.path.join(".") || "request"}: ${issue?.message}`.slice(0, 300));
}

export function parseNumbering(message: unknown): Numbering | undefined {
  return numbering.safeParse(message).data;
}
