import type { ReactNode } from "react";

/** A drawing in pixels around its foot at 0,0. It takes no room, and shows all that overflows. */
export function Sprite({ children }: { readonly children: ReactNode }): ReactNode {
  return (
    <svg
      className="sprite"
      aria-hidden="true"
      stroke="#35241a"
      strokeWidth="2"
      strokeLinejoin="round"
      strokeLinecap="round"
    >
      {children}
    </svg>
  );
}

export function Shadow({ width, x = 0 }: { readonly width: number; readonly x?: number }): ReactNode {
  return <ellipse cx={x} rx={width / 2} ry={width / 7} fill="#1c2a1a38" stroke="none" />;
}
