import { z } from "zod";
import type { InventoryTemplate } from "../definitions.ts";
import { stationFormat, templateContainers } from "../fragments/station.ts";
import { quote } from "../json.ts";
import { LIMITS } from "../limits.ts";
import type { TemplateId } from "../names.ts";
import { didYouMean } from "../suggest.ts";
import { containersFormat, toContainers } from "./containers.ts";
import { itemTreeFormat, shortPlaceFields } from "./item-tree.ts";
import type { References } from "./references.ts";
import { keyFormat, maxWeightFormat } from "./values.ts";

export function templateFormat(references: References): z.ZodType<InventoryTemplate> {
  const startingItem = itemTreeFormat(references, shortPlaceFields());
  return z
    .strictObject({
      id: keyFormat<TemplateId>(z, LIMITS.kindLength).refine(
        (id) => !id.startsWith("$"),
        'starts with "$", which is reserved.',
      ),
      maxWeight: maxWeightFormat(z),
      quickSlots: z.int().min(0).max(9).default(0),
      containers: containersFormat(z, "template"),
      station: stationFormat(z).optional().describe('Has it make the recipes that name it and have a "durationMs".'),
      startingItems: z.array(startingItem).default([]).describe("Given once, in order, when an inventory is created."),
    })
    .transform((template) => ({
      ...template,
      containers: toContainers(templateContainers(template.station, template.containers)),
    }))
    .superRefine(checkStartingPlaces);
}

function checkStartingPlaces({ containers, startingItems }: InventoryTemplate, context: z.RefinementCtx): void {
  startingItems.forEach((item, index) => {
    const { container, slot } = item.place ?? item;
    const check = (field: string, name: string, what: string, known: readonly string[]): void => {
      if (known.includes(name)) return;
      const repair = didYouMean(name, known) || " Add it, or correct the name.";
      const message = `names ${quote(name)}, which is not ${what} of this template.${repair}`;
      context.addIssue({
        code: "custom",
        path: ["startingItems", index, ...(item.place ? ["place"] : []), field],
        message,
      });
    };
    const slots = containers.flatMap((each) => (each.type === "equipment" ? each.slots : []));
    if (container !== undefined)
      check(
        "container",
        container,
        "a container",
        containers.map(({ name }) => name),
      );
    if (typeof slot === "string") check("slot", slot, "an equipment slot", slots);
  });
}
