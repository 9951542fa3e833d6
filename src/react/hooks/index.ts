// colyseus-inventory/react/hooks: needs React, and no drag library.
export {
  InventoryClientProvider,
  type InventoryClientProviderProps,
  useInventory,
  useInventoryToggle,
} from "./client-provider.tsx";
export * from "./reads.ts";
export { useCountdowns } from "./use-countdowns.ts";
export { useInventorySelector } from "./use-inventory-selector.ts";
