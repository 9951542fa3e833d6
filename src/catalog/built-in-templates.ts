// Templates of the inventories that the plugin makes for itself. Authors' ids cannot start with `$`.

import type { InventoryTemplate } from "./definitions.ts";
import { type ContainerSettings, toContainers } from "./formats/containers.ts";
import { deepFreeze } from "./json.ts";
import type { TemplateId } from "./names.ts";

/** A pile on the ground. Each item directly in it is a world item. */
export const GROUND = "$ground" as const;
export const INBOX = "$inbox";
/** Takes any number of items of any size, so that spilling never fails for space. */
export const CORPSE = "$corpse" as const;
/** Holds items for a moment inside a transaction, and takes anything. Games' `canLeave` hooks compare with its id. */
export const TRANSIT = "$trade";
/** Holds items on their way to an inbox. */
export const PARCEL = "$parcel";
/** Holds nothing: its state is a fact that must be undone and saved together with items. */
export const MARKER = "$marker" as const;

/** The one container of each of the above that has any. */
export const MAIN = "main";

/** Starts the id of a corpse's template that has the containers of another, as in `$corpse/survivor`. */
export const CORPSE_OF = `${CORPSE}/` as const;
/** The further container of such a corpse, for what has no place in the others. */
export const LOOSE = "$loose";

/** A corpse that keeps its slots. Nothing in it is fixed, it has no weight limits, and `moveAll` takes from all of it. */
export function corpseTemplate({ id, containers }: InventoryTemplate): InventoryTemplate {
  const corpse = template(`${CORPSE_OF}${id}`, { [LOOSE]: { slots: "unlimited" } });
  const copies = containers
    .filter(({ name }) => name !== LOOSE)
    .map(({ fixed: _, ...container }) => ({ ...container, auto: true, public: false, maxWeight: null }));
  return deepFreeze({ ...corpse, containers: [...copies, ...corpse.containers] });
}

function template(id: TemplateId, containers: Record<string, ContainerSettings>): InventoryTemplate {
  return { id, maxWeight: null, quickSlots: 0, containers: toContainers(containers), startingItems: [] };
}

export const BUILT_IN_TEMPLATES: readonly InventoryTemplate[] = deepFreeze([
  template(GROUND, { [MAIN]: { slots: "unlimited" } }),
  template(INBOX, { [MAIN]: { slots: "unlimited" } }),
  template(CORPSE, { [MAIN]: { slots: "unlimited" } }),
  template(TRANSIT, { [MAIN]: { slots: "unlimited" } }),
  template(PARCEL, { [MAIN]: { slots: "unlimited" } }),
  template(MARKER, {}),
]);
