import "colyseus-inventory/react/styles.css";
import "./styles/page.css";
import "./styles/theme.css";
import "./styles/map.css";
import "./styles/hud.css";
import "./styles/panels.css";
import "./styles/inventory.css";
import { createRoot } from "react-dom/client";
import { App } from "./app.tsx";
import { claimSecret } from "./net/guest-secret.ts";
import { stayConnected } from "./net/stay-connected.ts";

const root = createRoot(document.getElementById("root") as HTMLElement);
await stayConnected(await claimSecret(), (connection) => root.render(<App connection={connection} />));
