import type { ContainerDefinition } from "../../catalog/definitions.ts";
import type { Node } from "../nodes.ts";
import type { Container } from "./container.ts";
import { Equipment } from "./equipment.ts";
import { Grid } from "./grid.ts";
import { OrderedList } from "./ordered-list.ts";
import { SlotList } from "./slot-list.ts";

export function createContainers(holder: Node, definitions: readonly ContainerDefinition[]): Container[] {
  return definitions.map((definition, order) => {
    if (definition.type === "grid") return new Grid(holder, definition, order);
    if (definition.type === "slots")
      return new (definition.ordered ? OrderedList : SlotList)(holder, definition, order);
    return new Equipment(holder, definition, order);
  });
}
