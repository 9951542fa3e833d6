import type { ReactNode } from "react";
import { Shadow } from "./sprite.tsx";

function Crate({ open }: { readonly open: boolean }): ReactNode {
  return (
    <>
      <Shadow width={62} x={3} />
      <path d="M-22 -32l4 -13h36l4 13z" fill={open ? "#3d2716" : "#e0ac6b"} />
      <path d="M-22 2v-34h44v34z" fill="#c58a4b" />
      <path d="M-16 -4v-22h32v22z" fill="#9c6634" strokeWidth="1.4" />
      <path d="M-16 -4v-5l26 -17h6v5l-26 17z" fill="#d39a58" strokeWidth="1.4" />
      {open ? (
        <path d="M23 2l-1 -38l7 -1l9 38z" fill="#e0ac6b" />
      ) : (
        <path d="M-7 -32l1 -13M7 -32l-1 -13" strokeWidth="1" />
      )}
    </>
  );
}

function Barrel({ open }: { readonly open: boolean }): ReactNode {
  return (
    <>
      <Shadow width={50} x={3} />
      <path d="M-16 -38q-8 19 0 37q16 8 32 0q8 -18 0 -37z" fill="#b0733c" />
      <path d="M-7 -33q-3 18 0 35M7 -33q3 18 0 35" fill="none" strokeWidth="1" />
      <path d="M-19 -28q19 9 38 0M-19 -11q19 9 38 0" fill="none" stroke="#59636b" strokeWidth="4" />
      <ellipse cy="-38" rx="16" ry="6" fill={open ? "#3d2716" : "#d9a263"} />
    </>
  );
}

function Coffer({ open, wood }: { readonly open: boolean; readonly wood: string }): ReactNode {
  return (
    <>
      <Shadow width={68} x={3} />
      <path d="M-26 2v-23h52v23z" fill={wood} />
      <path
        d={open ? "M-26 -30v-14q0 -9 9 -9h34q9 0 9 9v14z" : "M-26 -21v-6q0 -13 11 -13h30q11 0 11 13v6z"}
        fill={wood}
      />
      {open ? (
        <path d="M-26 -21v-9h52v9z" fill="#2b1a10" />
      ) : (
        <path
          d="M-20 -21v-7q0 -9 5 -12h5q-4 4 -4 12v7zM20 -21v-7q0 -9 -5 -12h-5q4 4 4 12v7z"
          fill="#f2c14e"
          strokeWidth="1.4"
        />
      )}
      <path d="M-20 2v-23h6v23zM14 2v-23h6v23zM-5 -24h10v13h-10z" fill="#f2c14e" strokeWidth="1.4" />
      <path d="M0 -19v3" />
    </>
  );
}

function Stall(): ReactNode {
  return (
    <>
      <Shadow width={150} x={4} />
      <path d="M-54 0v-84h6v84zM48 0v-84h6v84z" fill="#8a5a30" />
      <path d="M-9 -32q-8 -16 1 -27q8 -8 16 0q7 11 0 27z" fill="#e0483a" />
      <path d="M-9 -47q-8 8 -3 16q8 -4 6 -16z" fill="#2f8fd0" strokeWidth="1.4" />
      <path d="M7 -58q10 1 6 11q-3 -4 -7 -3z" fill="#f2c14e" strokeWidth="1.4" />
      <circle cx="2" cy="-55" r="2.2" fill="#111" stroke="#fff" strokeWidth="1.5" />
      {[-38, -28, -33].map((x, index) => (
        <circle key={x} cx={x} cy={index === 2 ? -45 : -38} r="5.5" fill="#a8dc4c" strokeWidth="1.4" />
      ))}
      <path d="M24 -33v-12l3 -3v-6h4v6l3 3v12z" fill="#e88a3c" strokeWidth="1.4" />
      <path d="M-56 2v-29h112v29z" fill="#b67a42" />
      <path d="M-56 -8h112M-56 -18h112" strokeWidth="1" />
      <path d="M-61 -26v-7h122v7z" fill="#e0ac6b" />
      {[0, 1, 2, 3, 4, 5].map((stripe) => (
        <path
          key={stripe}
          d={`M${-54 + stripe * 18} -106h18L${-44 + stripe * 22} -78q-11 16 -22 0z`}
          fill={stripe % 2 ? "#fbf1dc" : "#dd5444"}
        />
      ))}
    </>
  );
}

function Shrine(): ReactNode {
  return (
    <g stroke="#3b4248">
      <Shadow width={84} x={3} />
      <path d="M-20 -14l2 -56q18 -20 36 0l2 56z" fill="#8b959b" />
      <path d="M-11 -56q5 -7 11 0t11 0M-11 -45q5 -7 11 0t11 0" fill="none" stroke="#5fe0d0" strokeWidth="3" />
      <path d="M-32 2v-17h64v17z" fill="#a0a9ad" />
      <path d="M-15 -25h30q-2 11 -15 11t-15 -11z" fill="#f2c14e" strokeWidth="1.4" />
      <circle cy="-28" r="4" fill="#e9dcf7" strokeWidth="1.4" />
    </g>
  );
}

function Mailbox({ open }: { readonly open: boolean }): ReactNode {
  return (
    <>
      <Shadow width={40} x={3} />
      <path d="M-4 2v-34h8v34z" fill="#8a5a30" />
      <path d="M-19 -30v-16q0 -15 19 -15t19 15v16z" fill="#d9483b" />
      <path d="M-12 -35v-14h24v14z" fill={open ? "#2b1a10" : "#fbf1dc"} strokeWidth="1.4" />
      {!open && <path d="M-12 -49l12 8l12 -8" fill="none" strokeWidth="1.4" />}
      <path d="M19 -40h3v-28h13v9h-13" fill="#f2c14e" strokeWidth="1.4" />
    </>
  );
}

function Storehouse({ open }: { readonly open: boolean }): ReactNode {
  return (
    <>
      <Shadow width={124} x={4} />
      <path d="M-44 2v-54h88v54z" fill="#b67a42" />
      <path d="M-44 -11h88M-44 -24h88M-44 -37h88" strokeWidth="1" />
      <path d="M-17 2v-40h34v40z" fill={open ? "#2b1a10" : "#84522d"} />
      {!open && <path d="M-17 2l34 -40M-17 -38l34 40" strokeWidth="1.4" />}
      <path d="M-56 -46l22 -42h68l22 42z" fill="#e6bd5e" />
      <path d="M-34 -48l10 -24M-10 -48l3 -28M14 -48l-3 -22M36 -48l-11 -28" stroke="#b98d4a" strokeWidth="1.4" />
    </>
  );
}

export function ChestArt({ template, open }: { readonly template: string; readonly open: boolean }): ReactNode {
  if (template === "stall") return <Stall />;
  if (template === "shrine") return <Shrine />;
  if (template === "mailbox") return <Mailbox open={open} />;
  if (template === "storehouse-door") return <Storehouse open={open} />;
  if (template === "barrel") return <Barrel open={open} />;
  if (template === "crate") return <Crate open={open} />;
  return <Coffer open={open} wood={template === "strongbox" ? "#5b6874" : "#a34a34"} />;
}
