import type { ItemDefinition, ShopDefinition } from "../definitions.ts";
import { type Fragment, settingsOf } from "../fragment.ts";
import { value } from "../fragments/value.ts";
import { quote } from "../json.ts";
import type { Report } from "./problems.ts";

export function checkShops(
  rows: readonly { readonly value: ShopDefinition | undefined; readonly report: Report }[],
  definitions: readonly ItemDefinition[],
  fragments: readonly Fragment[],
): void {
  if (rows.length === 0) return;
  const kinds = new Map(definitions.map((definition) => [definition.kind, definition]));
  const secrets = new Set(fragments.flatMap(({ serverOnly = [] }) => serverOnly));
  for (const { value: shop, report } of rows) {
    if (!shop) continue;
    const { currency, sells, buys } = shop;
    if (currency === undefined && (buys || sells.some(({ price, barter }) => price ?? barter.length === 0))) {
      report([], 'needs a "currency", as it does more than barter. Add one.');
    }
    if (currency !== undefined && kinds.get(currency)?.maxStack === 1) {
      report(["currency"], `names ${quote(currency)}, which does not stack. Give it "inventory/stackable".`);
    }
    const checkTest = (path: (string | number)[], state: object = {}): void => {
      for (const field of Object.keys(state).filter((each) => secrets.has(each))) {
        report([...path, "state", field], "is serverOnly, and a deal would tell players its value. Remove it.");
      }
    };
    checkTest(["buys"], buys?.state);
    const ids = new Set<string>();
    for (const [index, { id, kind, price, barter }] of sells.entries()) {
      if (ids.has(id))
        report(["sells", index], `is a second offer with the id ${quote(id)}. Give it an "id" of its own.`);
      ids.add(id);
      for (const [row, { state }] of barter.entries()) checkTest(["sells", index, "barter", row], state);
      const definition = kinds.get(kind);
      if (price === undefined && barter.length === 0 && definition && !settingsOf(definition, value)) {
        report(["sells", index], `has no price. Add "price" or "barter", or give ${quote(kind)} "${value.tag}".`);
      }
    }
  }
}
