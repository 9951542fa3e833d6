import { StateView, schema, t } from "@colyseus/schema";
import { type Client, definePlugins, Room } from "colyseus";
import { InventoryPlugin, inventoryField } from "colyseus-inventory";
import { options, play } from "./play.js";

const Diary = schema({ text: t.string() }, "Diary");
const State = schema({ diaries: t.map(Diary).view(), inventory: inventoryField() }, "State");

class Game extends Room {
  state = new State();
  plugins = definePlugins([new InventoryPlugin(options)]);

  onJoin(client: Client, { user }: { user: string }) {
    const diary = new Diary({ text: user });
    this.state.diaries.set(client.sessionId, diary);
    client.view = new StateView();
    client.view.add(diary);
    this.plugins.inventory.player(client).id satisfies string;
  }
}

void play(Game);
