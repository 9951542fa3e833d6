// What React's hooks cost when each item has a component. The components draw nothing, so no DOM is needed.
import { readFileSync } from "node:fs";
import { registerHooks } from "node:module";
import { transformSync } from "esbuild";
import type { FunctionComponent, ReactNode } from "react";
import type { ContainerPlace, InventoryClient, Item } from "../../src/entries/client.ts";
import { median, must } from "../measure.ts";
import type { Table } from "../report.ts";
import { catalogOf, fill } from "./goods.ts";
import { startGame, startSession, timeOf } from "./session.ts";
import { beside, counted } from "./table.ts";

/** The hooks are checked by a project of their own, which has JSX. */
interface Hooks {
  InventoryClientProvider: FunctionComponent<{ inventory: InventoryClient }>;
  useItem(id: string): Item | undefined;
  useIsPending(id: string): boolean;
  useItemsIn(area: ContainerPlace): readonly Item[];
}

const HOOKS: string = "../../src/react/hooks/index.ts";

export async function hooks(): Promise<Table> {
  process.env.NODE_ENV = "production";
  registerHooks({
    load(url, context, next) {
      if (!url.endsWith(".tsx")) return next(url, context);
      const { code } = transformSync(readFileSync(new URL(url), "utf8"), { loader: "tsx", jsx: "automatic" });
      return { format: "module", source: code, shortCircuit: true };
    },
  });
  const { createElement, memo, useSyncExternalStore } = await import("react");
  const { flushSync } = await import("react-dom");
  const { createRoot } = await import("react-dom/client");
  const { InventoryClientProvider, useItem, useIsPending, useItemsIn }: Hooks = await import(HOOKS);
  const container = { nodeType: 1, tagName: "div", ownerDocument: null, addEventListener() {} };

  const rows: Table = [];
  for (const count of [100, 3000]) {
    const { plugin, inventory, connection, patch } = await startSession(await startGame({ catalog: catalogOf() }));
    let arrivedAt = 0;
    connection.onStateChange(() => {
      arrivedAt = performance.now();
    });
    const main = { parent: inventory.id, container: "main" };
    fill(plugin, inventory.id, count);
    await patch();
    const listeners = new Set<() => void>();
    const subscribe = (listener: () => void) => listeners.add(listener) && (() => void listeners.delete(listener));
    const screen = (useTile: (id: string) => unknown): ReactNode => {
      const Tile = memo(({ id }: { id: string }) => void useTile(id));
      const Grid = (): ReactNode => useItemsIn(main).map(({ id }) => createElement(Tile, { key: id, id }));
      return createElement(InventoryClientProvider, { inventory }, createElement(Grid));
    };
    const ours = screen((id) => [useItem(id), useIsPending(id)]);
    const plain = screen((id) => [
      useSyncExternalStore(subscribe, () => inventory.item(id)),
      useSyncExternalStore(subscribe, () => inventory.isPending(id)),
    ]);
    inventory.subscribe(() => listeners.forEach((listener) => void listener()));
    const measure = async (element: ReactNode): Promise<[mount: number, patch: number]> => {
      Object.assign(globalThis, { window: { HTMLIFrameElement: class {}, document: {} }, document: {} });
      const root = createRoot(container as never);
      const show = (shown: ReactNode): void => flushSync(() => root.render(shown));
      const mounts = Array.from({ length: 5 }, () => timeOf(() => [show(element), show(null)]));
      show(element);
      const times: number[] = [];
      for (let turn = 0; turn < 50; turn++) {
        must(plugin.spend("coin", main, { quantity: 1 }));
        // React renders in a microtask, which is over by the time that this one runs.
        const { all } = await patch();
        times.push(all + 1000 * (performance.now() - arrivedAt));
      }
      show(null);
      return [median(mounts), median(times)];
    };
    const [a, b] = [await measure(ours), await measure(plain)];
    const baseline = "React's own `useSyncExternalStore`";
    rows.push(
      beside(`Mounting and unmounting ${counted(count)} components with two hooks each`, a[0], baseline, b[0]),
      beside("A patch changes one of their items, and React renders", a[1], baseline, b[1]),
    );
  }
  return rows;
}
