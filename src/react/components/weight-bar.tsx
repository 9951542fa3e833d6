import { memo, type ReactNode } from "react";
import { useWeight } from "../hooks/reads.ts";
import { useInventorySelector } from "../hooks/use-inventory-selector.ts";
import { useText } from "../ui/context.ts";
import type { ContainersProps } from "./containers.tsx";

const NEARLY_FULL = 0.85;

/** The weight of an inventory's or a bag's contents, against its limit if it has one. */
export const WeightBar = memo(function WeightBar({ parent }: ContainersProps): ReactNode {
  const weight = useWeight(parent);
  const limit = useInventorySelector((inventory) => inventory.maxWeight(parent));
  const label = useText((words) => words.weight);
  const text = useText(({ grams }) => (limit === null ? grams(weight) : `${grams(weight)} / ${grams(limit)}`));
  return (
    <div className="inventory-weight">
      <span>{label}</span>
      <span>{text}</span>
      {limit !== null && (
        // biome-ignore lint/a11y/useSemanticElements: browsers differ in how a <meter> can be styled.
        <div
          className="inventory-weight-bar"
          role="meter"
          aria-label={label}
          aria-valuetext={text}
          aria-valuenow={Math.min(weight, limit)}
          aria-valuemin={0}
          aria-valuemax={limit}
          data-load={weight > limit ? "over" : weight > limit * NEARLY_FULL ? "high" : "low"}
        >
          <span style={{ width: `${weight && Math.min(100, (100 * weight) / limit)}%` }} />
        </div>
      )}
    </div>
  );
});
