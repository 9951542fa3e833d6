import { FieldSchema } from "../../../schema/index.ts";
import type { Catalog } from "../../catalog/catalog.ts";
import type { JsonInput } from "../../catalog/json.ts";
import { quote } from "../../catalog/json.ts";
import { LIMITS } from "../../catalog/limits.ts";
import { publicValue } from "../../catalog/public-state.ts";
import { isPlainName } from "../../engine/arguments.ts";
import { logError } from "../../log.ts";
import { moduleKey } from "../../protocol/messages.ts";
import type { Player } from "../../verbs/player.ts";
import { type Audience, type MapSource, type MapWrites, NO_KEYS } from "./replicated-map.ts";

export interface JsonMapOptions {
  /**
   * Every key goes to `"all"` players, or to each their `"own"`, which is their session id, or those that a function
   * lists. It is asked before each patch.
   */
  readonly audience: "all" | "own" | ((player: Player) => Iterable<string>);
}

/** A module's replicated state. Clients get a change with the next patch. It is not saved. */
export interface JsonMap {
  set(key: string, value: JsonInput): void;
  delete(key: string): void;
}

export function createJsonMap(
  module: string,
  { audience }: JsonMapOptions,
  catalog: Catalog,
  replicate: (source: MapSource<FieldSchema>) => MapWrites,
): JsonMap {
  if (audience !== "all" && audience !== "own" && typeof audience !== "function") {
    throw new TypeError(
      `The replicated map of "${module}" needs an audience: "all", "own", or a function of the player.`,
    );
  }
  /** By the key on the wire. */
  const texts = new Map<string, string>();
  let all: ReadonlySet<string> | undefined;
  const allKeys = (): ReadonlySet<string> => (all ??= new Set(texts.keys()));
  const ownKey = ({ sessionId }: Player): ReadonlySet<string> => {
    const key = moduleKey(module, sessionId);
    return texts.has(key) ? new Set([key]) : NO_KEYS;
  };
  const writes = replicate({
    mapIn: (root) => root.modules,
    audience:
      typeof audience === "function"
        ? listedBy(module, audience, texts)
        : { keysFor: audience === "all" ? allKeys : ownKey, version: allKeys },
    create: () => new FieldSchema(),
    write(entry, key) {
      entry.json = texts.get(key) ?? entry.json;
    },
  });
  return {
    set(key, value) {
      const text = JSON.stringify(publicValue(catalog, value));
      if (!isPlainName(key) || text === undefined) {
        throw new TypeError(
          `A replicated map takes JSON under 1 to ${LIMITS.nameLength} plain characters, not ${quote(value)} under ${quote(key)}.`,
        );
      }
      const onWire = moduleKey(module, key);
      if (!texts.has(onWire)) all = undefined;
      texts.set(onWire, text);
      writes.touch(onWire);
    },
    delete(key) {
      if (texts.delete(moduleKey(module, key))) all = undefined;
    },
  };
}

/** It runs before patches, where a throw would end the process. A failure shows the player nothing. */
function listedBy(module: string, list: (player: Player) => Iterable<string>, texts: Map<string, string>): Audience {
  const shown = new WeakMap<Player, ReadonlySet<string>>();
  let failed = false;
  return {
    keysFor(player) {
      try {
        const keys = new Set(Array.from(list(player), (key) => moduleKey(module, key)).filter((key) => texts.has(key)));
        const last = shown.get(player) ?? NO_KEYS;
        if (keys.size === last.size && [...keys].every((key) => last.has(key))) return last;
        shown.set(player, keys);
        return keys;
      } catch (error) {
        if (!failed) logError(`The audience of "${module}" failed. This is logged once.`, error);
        failed = true;
        return NO_KEYS;
      }
    },
  };
}
