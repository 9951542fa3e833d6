import type { Report, RowName } from "../audit/read-rows.ts";
import type { AddCommand } from "../command.ts";
import { findCatalog, findStore, type GameOptions, withStoreOptions } from "../game/find-game.ts";
import { loadPackage } from "../game/load-package.ts";
import { readableKey } from "../game/saved-name.ts";
import { type Finding, type FindingOptions, Findings, withFindingOptions } from "../output/findings.ts";
import { counted } from "../output/text.ts";

const KEYS_IN_A_PAGE = 200;
/** Hides some of a server's round trips. No more keys than this are in memory. */
const KEYS_AT_ONCE = 4;

function describe(row: RowName): string {
  if ("item" in row) return `Item ${row.item} (${row.kind})`;
  return "grant" in row ? `Grant ${row.grant}` : `Inventory ${row.inventory}`;
}

export const addAudit: AddCommand = (program, context) => {
  const command = program.command("audit").description("check every saved inventory and waiting grant in a store");
  withStoreOptions(withFindingOptions(command)).action(async (options: GameOptions & FindingOptions) => {
    const { catalog } = await findCatalog(options);
    const store = await findStore(options, context);
    const { auditGrant, auditKey } = await loadPackage("This command", () => import("../audit/audit-key.ts"));
    const findings = new Findings<Finding & RowName & { readonly key: string }>(options);
    const checked = { keys: 0, inventories: 0, items: 0, grants: 0 };
    const sofar = (): string => `${counted(checked.keys, "key")}, ${counted(checked.items, "item")}`;
    const reportFor =
      (key: string): Report =>
      (severity, code, row, message) =>
        findings.add({ severity, code, key, ...row, message: `${describe(row)} ${message}` });

    const audit = async (keys: readonly string[]): Promise<void> => {
      const loads = Promise.all(keys.map(async (key) => ({ key, stored: await store.load(key) })));
      const [loaded, grants] = await Promise.all([loads, store.waitingGrants(keys)]);
      for (const { key, stored } of loaded) {
        auditKey(catalog, key, stored, reportFor(key));
        checked.keys++;
        checked.inventories += stored.inventories.length;
        checked.items += stored.items.length;
      }
      for (const grant of grants) auditGrant(catalog, grant, reportFor(grant.key));
      checked.grants += grants.length;
      context.progress(`Auditing: ${sofar()}, ${findings.summary} so far`);
    };
    for (let page = await store.keys("", KEYS_IN_A_PAGE); page.length > 0; ) {
      for (let start = 0; start < page.length; start += KEYS_AT_ONCE)
        await audit(page.slice(start, start + KEYS_AT_ONCE));
      page = await store.keys(page.at(-1) as string, KEYS_IN_A_PAGE);
    }
    const subject = `Audited ${sofar()} and ${counted(checked.grants, "waiting grant")}`;
    context.finish(findings.toResult(subject, { checked }, ({ key }) => readableKey(key)));
  });
};
