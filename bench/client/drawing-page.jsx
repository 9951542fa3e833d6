// The page that drawing.ts times. Its query string picks the room.
import { Client } from "@colyseus/sdk";
import { Containers, InventoryProvider } from "colyseus-inventory/react";
import { connectInventory } from "../../src/entries/client.ts";
import "colyseus-inventory/react/styles.css";
import { flushSync } from "react-dom";
import { createRoot } from "react-dom/client";

const query = new URLSearchParams(location.search);
const inventory = await connectInventory(await new Client(query.get("server")).joinById(query.get("room")));
const root = createRoot(document.body.appendChild(document.createElement("div")));

/** The floor: a plain button for each item, which cannot be dragged. */
function Plain() {
  return inventory.items(inventory.id).map(({ id, kind }) => (
    <button key={id} type="button" style={{ width: 48, height: 48 }}>
      {inventory.catalog.nameOf({ kind })}
    </button>
  ));
}

function show(what) {
  root.render(
    <InventoryProvider inventory={inventory}>
      <div style={{ width: 900, height: 640, overflow: "auto" }}>{what}</div>
    </InventoryProvider>,
  );
}

/** A task that is queued in a frame's callback runs once that frame is painted. */
const painted = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));

window.timeOpening = async (plain) => {
  flushSync(() => show(null));
  await painted();
  const start = performance.now();
  flushSync(() => show(plain ? <Plain /> : <Containers parent={inventory.id} />));
  await painted();
  return performance.now() - start;
};

/** `grabbed` resolves with the time from the pointer's next move until the dragged item is painted. */
window.watchGrab = () => {
  window.grabbed = new Promise((resolve) => {
    const watch = async () => {
      const start = performance.now();
      do await painted();
      while (!document.querySelector(".inventory-ghost"));
      resolve(performance.now() - start);
    };
    addEventListener("pointermove", watch, { capture: true, once: true });
  });
};

window.inventory = inventory;
