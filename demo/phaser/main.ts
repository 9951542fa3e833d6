// The island in Phaser, with no React. The hotbar and open chests are drawn on the canvas, through
// colyseus-inventory/ui. The player's panel, the menu and the tooltip are those of colyseus-inventory/dom.
import { Client } from "@colyseus/sdk";
import { connectInventory } from "colyseus-inventory/client";
import { mountInventory } from "colyseus-inventory/dom";
import Phaser from "phaser";
import { iconUrl } from "../art/icons.ts";
import { claimSecret } from "../net/guest-secret.ts";
import { HudScene } from "./hud-scene.ts";
import { IslandScene } from "./island-scene.ts";

const room = await new Client(location.origin).joinOrCreate("island", { secret: await claimSecret() });
const inventory = await connectInventory(room, { predict: true });
const parent = document.getElementById("game") as HTMLElement;
const { ui } = mountInventory(document.body, inventory, { panels: ["inventory"], iconOf: iconUrl, dropOnGround: true });

const [island, hud] = [new IslandScene(room, inventory), new HudScene(inventory, ui)];
const game = new Phaser.Game({
  type: Phaser.CANVAS,
  parent,
  transparent: true,
  banner: false,
  audio: { noAudio: true },
  scale: { mode: Phaser.Scale.RESIZE },
  scene: [island, hud],
});

// The canvas fills the window, so its coordinates are the pointer's. The interface gets each event first.
parent.addEventListener("pointerdown", (event) => {
  if (ui.pointerDown(event)) game.canvas.setPointerCapture(event.pointerId);
  else if (event.button === 0) island.press(event);
  hud.press(event);
});
parent.addEventListener("pointermove", (event) => ui.pointerMove(event));
parent.addEventListener("pointerup", (event) => ui.pointerUp(event));
parent.addEventListener("pointercancel", () => ui.pointerCancel());
parent.addEventListener("pointerleave", (event) => event.pointerType === "touch" || ui.pointerCancel());
parent.addEventListener("contextmenu", (event) => event.preventDefault());

// For the browser's console, and for tests.
Object.assign(window, { room, inventory, ui, island, hud });
