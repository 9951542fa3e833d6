import { containersFormat, filterFormat, toContainers } from "../formats/containers.ts";
import { gridFormat, maxWeightFormat, oneOf, ratesFormat } from "../formats/values.ts";
import { defineFragment } from "../fragment.ts";
import { assembly } from "./attachment.ts";

export const storage = defineFragment({
  tag: "inventory/storage",
  settings: (z) =>
    z
      .strictObject({
        containers: containersFormat(z, "item").optional(),
        maxWeight: maxWeightFormat(z),
        grid: gridFormat(z).optional().describe('Short for one container, named "main".'),
        accepts: filterFormat(z),
        excludes: filterFormat(z),
        rates: ratesFormat(z),
        texture: z.string().optional(),
      })
      .superRefine(oneOf(["grid", "containers"]))
      .superRefine((settings, context) => {
        for (const field of ["accepts", "excludes", "rates", "texture"] as const) {
          if (!settings.containers || settings[field] === undefined) continue;
          const message = 'applies only to a bare "grid". Move it into each container.';
          context.addIssue({ code: "custom", path: [field], message });
        }
      }),
  capabilities: ({ containers, maxWeight, ...main }, previous) => ({
    containers: [...previous.containers, ...toContainers(containers ?? { main })],
    maxWeight,
  }),
  contents: assembly,
});
