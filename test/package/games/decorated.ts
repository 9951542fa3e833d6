import { MapSchema, Schema, StateView, type, view } from "@colyseus/schema";
import { type Client, definePlugins, Room } from "colyseus";
import { INVENTORY_VIEW_TAG, InventoryPlugin, InventoryState } from "colyseus-inventory";
import { options, play } from "./play.js";

class Diary extends Schema {
  @type("string") text = "";
}

class State extends Schema {
  @view() @type({ map: Diary }) diaries = new MapSchema<Diary>();
  @view(INVENTORY_VIEW_TAG) @type(InventoryState) inventory = new InventoryState();
}

class Game extends Room {
  state = new State();
  plugins = definePlugins([new InventoryPlugin(options)]);

  onJoin(client: Client, { user }: { user: string }) {
    const diary = new Diary().assign({ text: user });
    this.state.diaries.set(client.sessionId, diary);
    client.view = new StateView();
    client.view.add(diary);
  }
}

void play(Game);
