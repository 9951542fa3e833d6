import type { Catalog, HeldItem, Item } from "colyseus-inventory/client";
import type { ReactNode } from "react";
import { iconUrl } from "./icons.ts";
import type { Looks } from "./looks.ts";
import { tintOf } from "./tints.ts";

interface FigureProps {
  readonly catalog: Catalog;
  readonly looks: Looks;
  readonly worn: readonly Item[];
  readonly held: HeldItem | undefined;
}

/** A castaway, facing right. Clothes lend the body their colour, and the rest is drawn from its icon. */
export function Figure({ catalog, looks: { skin, hair, sash }, worn, held }: FigureProps): ReactNode {
  const on = (slot: string): Item | undefined => worn.find(({ place }) => place.slot === slot);
  const colour = (slot: string, bare: string): string => {
    const item = on(slot);
    return item ? tintOf(item.kind) : bare;
  };
  const icon = (item: HeldItem | undefined, x: number, y: number, size: number): ReactNode =>
    item && <image href={iconUrl(catalog.definition(item.kind))} x={x} y={y} width={size} height={size} />;
  const inHand = held ?? on("Hand");
  const sleeve = colour("UpperBody", colour("Body", skin));
  return (
    <svg className="figure" viewBox="-36 -72 72 78" aria-hidden="true">
      <ellipse rx="16" ry="5" fill="#0003" />
      <g stroke="#2a1c14" strokeWidth="1.6" strokeLinejoin="round">
        {[-8, 1].map((x) => (
          <g key={x} className="leg">
            <rect x={x} y="-16" width="7" height="13" fill={colour("Legs", skin)} />
            <path d={`M${x} -6h7v2q4 1 3 5h-10z`} fill={colour("Shoes", skin)} />
          </g>
        ))}
        <g className="torso">
          {icon(on("Backpack"), -28, -42, 27)}
          <path d="M-9 -18h18v7h-18z" fill={colour("Legs", "#7d8a8f")} />
          <rect x="-15" y="-32" width="7" height="14" rx="3.5" fill={sleeve} />
          <rect x="8" y="-32" width="7" height="14" rx="3.5" fill={sleeve} />
          <path d="M-10 -16v-13q0 -6 6 -6h8q6 0 6 6v13z" fill={colour("Body", skin)} />
          <path d="M-10 -20h20v4h-20z" fill={sash} />
          {on("UpperBody") && <path d="M-11 -12v-18q1 -5 8 -5v23zM11 -12v-18q-1 -5 -8 -5v23z" fill={sleeve} />}
          {icon(on("Frontpack"), -8, -31, 16)}
          <circle cy="-44" r="12.5" fill={skin} />
          <path d="M-12.5 -41q-4 -18 13 -17q13 0 12 12q-8 0 -12 -5q-2 5 -8 5l-1 6z" fill={hair} />
          <path d="M1 -44v2.5M8 -44v2.5" strokeWidth="2.4" strokeLinecap="round" />
          <path d="M2.5 -37q2 1.5 4 0" fill="none" strokeWidth="1.2" strokeLinecap="round" />
          {icon(on("Head"), -19, on("Head")?.kind === "gear/hat/diving" ? -65 : -78, 38)}
          <g transform="rotate(24 12 -18)">
            {inHand?.kind.startsWith("weapon/") ? icon(inHand, -4, -45, 32) : icon(inHand, 6, -35, 20)}
          </g>
          <circle cx="-12" cy="-18" r="3.4" fill={colour("Arms", skin)} />
          <circle cx="12" cy="-18" r="3.4" fill={colour("Arms", skin)} />
        </g>
      </g>
    </svg>
  );
}
