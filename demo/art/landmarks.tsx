import type { ReactNode } from "react";
import { Shadow } from "./sprite.tsx";

export function Rock(): ReactNode {
  return (
    <g stroke="#3b4248">
      <Shadow width={66} x={4} />
      <path d="M-26 0l3 -19l14 -14l20 3l13 15l2 15q-26 7 -52 0z" fill="#8b959b" />
      <path d="M-21 -19l13 -12l18 3l5 9l-17 6z" fill="#b7c0c2" stroke="none" />
      <path d="M16 5l3 -11l11 -2l6 12q-10 4 -20 1z" fill="#a0a9ad" />
    </g>
  );
}

export function Wreck(): ReactNode {
  return (
    <>
      <ellipse cy="-4" rx="140" ry="24" fill="#0b4f6333" stroke="#ffffffa0" strokeWidth="3" strokeDasharray="46 14" />
      <g transform="rotate(-7)">
        <path d="M-8 -50v-122h9v122z" fill="#7c5230" />
        <path
          d="M-54 -150h102q10 34 -2 66l-14 -16l-10 20l-16 -24l-14 16l-12 -12l-12 18l-18 -12q8 -28 -4 -56z"
          fill="#f1e6cb"
        />
        <path d="M-26 -148q6 22 2 40M20 -148q6 22 3 44" fill="none" stroke="#cdbd98" />
        <path d="M-62 -153h118v6h-118z" fill="#7c5230" />
        <path d="M1 -172l34 4l-10 5l8 7l-32 -1z" fill="#d9483b" />
        <path d="M96 -66l58 -26l2 5l-54 30z" fill="#7c5230" />
        <path d="M-122 -86h52l6 26q92 8 182 -14q-10 62 -58 82l-152 -12q-26 -26 -30 -82z" fill="#84522d" />
        <path d="M-122 -86h52l6 26q92 8 182 -14l-2 10q-92 22 -187 12l-6 -25h-44z" fill="#c8914f" />
        <path d="M-113 -38q110 18 220 -6M-104 -20q100 16 198 -4" fill="none" strokeWidth="1.2" />
        <path d="M-26 0l4 -20l12 5l6 -19l12 12l14 -7l0 16l14 3l-4 15z" fill="#26170e" />
        <path d="M-100 -58h0M-56 -38h0M62 -42h0" stroke="#26170e" strokeWidth="11" />
      </g>
    </>
  );
}

export function Campfire(): ReactNode {
  return (
    <>
      <radialGradient id="firelight">
        <stop stopColor="#ff9d2e" stopOpacity="0.6" />
        <stop offset="1" stopColor="#ff9d2e" stopOpacity="0" />
      </radialGradient>
      <circle className="glow" cy="-8" r="60" fill="url(#firelight)" stroke="none" />
      <ellipse cy="-2" rx="22" ry="10" fill="#4a3a30" stroke="#8b959b" strokeWidth="8" strokeDasharray="3 10" />
      <path d="M-14 1l28 -9M-14 -8l28 9" stroke="#8a5a30" strokeWidth="6" />
      <g className="flame" stroke="none">
        <path d="M0 -2q-18 -4 -11 -21q2 5 5 5q-3 -14 7 -24q0 11 8 17q9 19 -9 23z" fill="#f4702a" />
        <path d="M0 -3q-9 -4 -4 -12q4 -4 5 -10q11 17 -1 22z" fill="#ffdb5e" />
      </g>
    </>
  );
}

export function Tent(): ReactNode {
  return (
    <>
      <Shadow width={140} x={12} />
      <path d="M-14 -68l52 -8l34 64l-42 14z" fill="#d3c29b" />
      <path d="M-58 2l44 -70l44 70z" fill="#f1e6cb" />
      <path d="M-31 2q13 -20 17 -48q4 28 17 48z" fill="#3d2f24" />
      <path d="M30 -40h16M38 -48l1 16" stroke="#d9483b" strokeWidth="6" strokeLinecap="butt" />
      <path d="M-14 -68v-9M38 -76v-8" strokeWidth="3" />
    </>
  );
}

export function Cave(): ReactNode {
  return (
    <g stroke="#3b4248">
      <Shadow width={230} x={6} />
      <path d="M-102 0l10 -46l30 -20l16 -34l50 -12l44 20l14 32l28 16l12 44q-102 14 -204 0z" fill="#7f8a91" />
      <path d="M-59 -66l15 -32l48 -11l42 19l-30 14l-40 -2zM-90 -44l26 -18l8 14l-20 14z" fill="#aeb8bb" stroke="none" />
      <path d="M-38 6l4 -42l18 -22h30l20 24l4 40z" fill="#1b1e26" />
      <path d="M-48 -98q22 -18 54 -15q-6 14 -20 10q-8 14 -18 4q-10 8 -16 1z" fill="#4ca552" stroke="#1d4a2b" />
    </g>
  );
}

export function Fort(): ReactNode {
  return (
    <>
      <Shadow width={170} />
      {[54, 66, 60, 72, 40, 64, 70, 56].map((height, index) => (
        <path
          key={height}
          d={`M${-72 + index * 18} 0v${-height}l9 -12l9 12v${height}z`}
          fill={index % 2 ? "#a9784a" : "#94663c"}
        />
      ))}
      <path d="M-72 -22h144" stroke="#e0c48c" strokeWidth="3" />
    </>
  );
}

export function WashingLine(): ReactNode {
  return (
    <>
      <path d="M-52 0v-58M52 0v-58" stroke="#74502f" strokeWidth="5" />
      <path d="M-52 -54q52 14 104 0" fill="none" />
      <path d="M-38 -51l28 3l-1 28l-28 -2z" fill="#f3ead6" />
      <path d="M6 -47l26 -3l4 30h-11l-5 -18l-3 19h-11z" fill="#6f9bc9" />
    </>
  );
}
