// The page under test. Its query string picks the room and the provider's props.
import { Client } from "@colyseus/sdk";
import { DragDropProvider, useDraggable } from "@dnd-kit/react";
import { connectInventory } from "colyseus-inventory/client";
import {
  Containers,
  DropZone,
  Hotbar,
  InboxPanel,
  InventoryProvider,
  type InventoryUiOptions,
  ItemFace,
  type ItemFaceProps,
  ItemTile,
  MarketPanel,
  OpenedPanel,
  PendingStatus,
  useChests,
  useInventorySelector,
  useInventoryToggle,
  useOpened,
  useRecipes,
  useTrade,
  useWorldItems,
  WeightBar,
} from "colyseus-inventory/react";
import "colyseus-inventory/react/styles.css";
import { Profiler, type ReactNode, StrictMode } from "react";
import { createRoot } from "react-dom/client";

const query = new URLSearchParams(location.search);
const room = await new Client(query.get("server") ?? "").joinById(query.get("room") ?? "", {
  user: query.get("user") || undefined,
});
const inventory = await connectInventory(room, { predict: query.get("variant") === "predict" });
const rendered = new Set<string>();
const heard: string[] = [];

function CountedFace(props: ItemFaceProps): ReactNode {
  rendered.add(props.item.id ?? props.item.kind);
  return <ItemFace {...props} />;
}

function Counted({ id, children }: { id: string; children: ReactNode }): ReactNode {
  return (
    <Profiler id={id} onRender={() => rendered.add(id)}>
      {children}
    </Profiler>
  );
}

function Facts(): ReactNode {
  const { coins } = useInventorySelector(() => ({ coins: inventory.count(inventory.id, "coin") }));
  const ready = useRecipes().filter((status) => status.ready).length;
  const facts = `${coins} coins, ${ready} recipes, ${useChests().length} chests, ${useWorldItems().length} dropped`;
  return <p id="facts">{`${facts}, trade ${useTrade().status}`}</p>;
}

function Opened(): ReactNode {
  return useOpened().map((opened) =>
    query.get("variant") === "panels" ? (
      <OpenedPanel key={opened.id} opened={opened} />
    ) : (
      <Containers key={opened.id} parent={opened.id} />
    ),
  );
}

/** With "ground", a zone lies behind the chests, as a game's map does. */
function Behind(): ReactNode {
  if (query.get("variant") !== "ground") return null;
  return (
    <div style={{ position: "fixed", inset: 0, display: "grid", zIndex: -1 }}>
      <DropZone label="Throw away" />
    </div>
  );
}

/** The game's own use of dnd-kit, whose provider is around the inventory's. */
function Card(): ReactNode {
  return <b ref={useDraggable({ id: "card" }).ref}>Card</b>;
}

function Screen(): ReactNode {
  const [open] = useInventoryToggle();
  return (
    <main>
      <Behind />
      {open && <Containers parent={inventory.id} />}
      <Counted id="weight">
        <WeightBar parent={inventory.id} />
      </Counted>
      <Counted id="hotbar">
        <Hotbar />
      </Counted>
      <DropZone label="Drop on the ground" onDrop={(item) => inventory.drop(item.id)} />
      <Counted id="opened">
        <Opened />
      </Counted>
      <Counted id="facts">
        <Facts />
      </Counted>
      <div>
        <ItemTile item={TILE} /> <input aria-label="Chat" /> <PendingStatus /> <span id="after">·</span>
        {query.get("variant") === "cards" && <Card />}
      </div>
      {query.get("variant") === "market" && (
        <div style={{ position: "fixed", top: 8, right: 8, maxWidth: "calc(100vw - 16px)", background: "#191d26" }}>
          <MarketPanel />
        </div>
      )}
      {query.get("user") && query.get("variant") !== "market" && (
        <div id="mail" style={{ position: "absolute", top: 24, right: 24, width: 300 }}>
          <InboxPanel />
        </div>
      )}
    </main>
  );
}

const TILE = { kind: "potion", quantity: 3 };

const VARIANTS: Record<string, InventoryUiOptions> = {
  custom: {
    keys: { rotate: "t", toggle: "KeyB", quickSlots: ["q"] },
    refusalWords: { not_accepted: "Nein" },
    words: { open: "Öffnen", from: (sender) => `Von ${sender}`, takeAll: "Alles nehmen" },
    components: { Tooltip: ({ definition }) => <i>Mine: {definition.name}</i> },
    menuEntries: (entries) => entries.filter(({ id }) => id === "open"),
    onRefusal: ({ code }, text) => heard.push(`${code}: ${text}`),
  },
  eager: { touchDelayMs: 0 },
};

const root = createRoot(document.body.appendChild(document.createElement("div")));
const Around =
  query.get("variant") === "cards" ? DragDropProvider : ({ children }: { children: ReactNode }) => children;
const screen = <Screen />;

function render(): void {
  root.render(
    <StrictMode>
      <Around onDragEnd={({ operation }) => heard.push(`dragged ${operation.source?.id}`)}>
        <InventoryProvider
          inventory={inventory}
          defaultOpen
          iconOf={({ icon }) => icon && `/icons/${icon}`}
          textureOf={({ texture }) => texture && "/icons/stone-wall"}
          onSound={(name, { sounds }) => sounds?.[name] && heard.push(sounds[name])}
          components={{ ItemFace: CountedFace }}
          {...VARIANTS[query.get("variant") ?? ""]}
        >
          {screen}
        </InventoryProvider>
      </Around>
    </StrictMode>,
  );
}

render();
Object.assign(window, { inventory, rendered, heard, render, leave: () => room.leave() });
