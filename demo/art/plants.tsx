import type { ReactNode } from "react";
import { Shadow } from "./sprite.tsx";

const FRONDS = [-100, -55, -150, -15, 170, 25, 135];

export function Palm(): ReactNode {
  return (
    <>
      <Shadow width={100} x={22} />
      <path d="M-8 2q-2 -56 18 -104l9 3q-15 46 -11 101q-8 4 -16 0z" fill="#a9784a" />
      <path d="M-7 -16l13 2M-6 -34l12 3M-3 -52l11 3M2 -70l9 3" stroke="#74502f" />
      <g transform="translate(14 -104)" stroke="#1d4a2b">
        {FRONDS.map((angle, index) => (
          <g key={angle} transform={`scale(1 0.8) rotate(${angle}) scale(1 ${Math.abs(angle) > 90 ? -1 : 1})`}>
            <path d="M0 0q32 -30 68 10l-15 -4l-2 5l-11 -7l-4 6l-9 -7l-5 5z" fill={index < 3 ? "#2f8f49" : "#4cb552"} />
            <path d="M4 -1q28 -14 56 6" fill="none" stroke="#8fd970" strokeWidth="1.3" />
          </g>
        ))}
        <circle cx="-5" cy="6" r="6" fill="#7a4d2a" stroke="#35241a" />
        <circle cx="6" cy="7" r="6" fill="#8d5c33" stroke="#35241a" />
      </g>
    </>
  );
}

export function Bush(): ReactNode {
  return (
    <>
      <Shadow width={66} x={3} />
      <path
        d="M-22 1q-14 -8 -3 -20q-1 -15 15 -13q10 -12 21 0q15 -1 14 13q11 12 -3 20q-22 5 -44 0z"
        fill="#3b9a4b"
        stroke="#1d4a2b"
      />
      <path d="M-18 -20q2 -7 9 -6M-4 -30q5 -4 10 0M8 -18q6 -4 10 1" fill="none" stroke="#7fd068" strokeWidth="3" />
      <path d="M-11 -10h0M2 -20h0M13 -7h0" stroke="#ff8fa3" strokeWidth="6" />
    </>
  );
}
