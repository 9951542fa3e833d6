import { createContext, type ReactNode, useContext, useMemo, useState } from "react";
import type { InventoryClient } from "../../client/inventory-client.ts";
import { Store } from "../../ui/store.ts";
import { useStore } from "./store.ts";

interface ClientContext {
  readonly inventory: InventoryClient;
  readonly open: Store<boolean>;
}

const Context = createContext<ClientContext | undefined>(undefined);

export interface InventoryClientProviderProps {
  /** What `connectInventory` resolved with. */
  readonly inventory: InventoryClient;
  /** What `useInventoryToggle` starts as. Default: false. */
  readonly defaultOpen?: boolean;
  readonly children?: ReactNode;
}

/** All that the hooks need. It draws nothing, and listens to no key. */
export function InventoryClientProvider(props: InventoryClientProviderProps): ReactNode {
  const { inventory, defaultOpen = false, children } = props;
  const [open] = useState(() => new Store(defaultOpen));
  const context = useMemo(() => ({ inventory, open }), [inventory, open]);
  return <Context value={context}>{children}</Context>;
}

export function useClientContext(): ClientContext {
  const context = useContext(Context);
  if (!context)
    throw new Error("An inventory hook needs an <InventoryProvider> or <InventoryClientProvider> above it.");
  return context;
}

/** The client, for its verbs. It causes no render when items change. */
export function useInventory(): InventoryClient {
  return useClientContext().inventory;
}

/** Whether the inventory screen is open. What that shows is the game's choice. */
export function useInventoryToggle(): [open: boolean, setOpen: (open: boolean) => void] {
  const { open } = useClientContext();
  return [useStore(open, (value) => value), open.set];
}
