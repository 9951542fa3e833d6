import { isParcelKey } from "../../saving/keys.ts";
import type { Report, RowName } from "../audit/read-rows.ts";
import type { AddCommand } from "../command.ts";
import { findCatalog, findStore, type GameOptions, withStoreOptions } from "../game/find-game.ts";
import { loadPackage } from "../game/load-package.ts";
import { readableKey } from "../game/saved-name.ts";
import { type Finding, type FindingOptions, Findings, withFindingOptions } from "../output/findings.ts";
import { counted } from "../output/text.ts";

const PAGE_SIZE = 200;
/** Keys that are read in parallel, to hide the store's latency. It also bounds memory. */
const CONCURRENCY = 4;

function describe(row: RowName): string {
  if ("item" in row) return `Item ${row.item} (${row.kind})`;
  return "grant" in row ? `Grant ${row.grant}` : `Inventory ${row.inventory}`;
}

export const addAudit: AddCommand = (program, context) => {
  const command = program.command("audit").description("check every saved inventory and all waiting mail in a store");
  withStoreOptions(withFindingOptions(command)).action(async (options: GameOptions & FindingOptions) => {
    const { catalog } = await findCatalog(options);
    const store = await findStore(options, context);
    const { auditGrant, auditKey, auditParcel } = await loadPackage(
      "This command",
      () => import("../audit/audit-key.ts"),
    );
    const findings = new Findings<Finding & RowName & { readonly key: string }>(options);
    const checked = { keys: 0, inventories: 0, items: 0, grants: 0 };
    const totals = (): string => `${counted(checked.keys, "key")}, ${counted(checked.items, "item")}`;
    const reportFor =
      (key: string): Report =>
      (severity, code, row, message) =>
        findings.add({ severity, code, key, ...row, message: `${describe(row)} ${message}` });

    const audit = async (keys: readonly string[]): Promise<void> => {
      const loads = Promise.all(keys.map(async (key) => ({ key, stored: await store.load(key) })));
      const [loaded, grants] = await Promise.all([loads, store.waitingGrants(keys)]);
      for (const { key, stored } of loaded) {
        auditKey(catalog, key, stored, reportFor(key));
        if (isParcelKey(key)) await auditParcel(store, key, stored, reportFor(key));
        checked.keys++;
        checked.inventories += stored.inventories.length;
        checked.items += stored.items.length;
      }
      for (const grant of grants) auditGrant(catalog, grant, reportFor(grant.key));
      checked.grants += grants.length;
      context.progress(`Auditing: ${totals()}, ${findings.summary} so far`);
    };
    for (let page = await store.keys("", PAGE_SIZE); page.length > 0; ) {
      for (let start = 0; start < page.length; start += CONCURRENCY)
        await audit(page.slice(start, start + CONCURRENCY));
      page = await store.keys(page.at(-1) as string, PAGE_SIZE);
    }
    const subject = `Audited ${totals()} and ${counted(checked.grants, "waiting grant, edit or notice", "waiting grants, edits and notices")}`;
    context.finish(findings.toResult(subject, { checked }, ({ key }) => readableKey(key)));
  });
};
