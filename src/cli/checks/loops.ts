import { type Catalog, type Ingredient, type ItemLike, type ItemTree, matches } from "colyseus-inventory/engine";
import type { ContainerDefinition, ItemState, ShopDefinition } from "../../catalog/definitions.ts";
import { passesFilter } from "../../catalog/filter.ts";
import { quote } from "../../catalog/json.ts";
import { LIMITS } from "../../catalog/limits.ts";
import type { Kind } from "../../catalog/names.ts";
import { listPrice, shopAccepts, unitValue } from "../../catalog/prices.ts";
import { kindsOf } from "../../catalog/selector.ts";
import { rollItem } from "../../engine/roll-item.ts";
import { append, type Diagnostic } from "./diagnostic.ts";
import { type Conversion, findGain, inLoops } from "./gains.ts";

const MAX_LOOPS = 20;
/** A free offer counts as costing this, so that selling what it gives closes a loop. */
const LEAST_PRICE = 1e-6;
/** Starts a good that is a free slot or cell for parts, on an item that is being sold. No kind starts so. */
const SPACE = " ";

interface Step extends Conversion {
  /** Undefined for a step that only lets an item stand for an ingredient. */
  readonly source?: Pick<Diagnostic, "section" | "name" | "path"> & { readonly text: string };
}

/** Stock, limits, tools and stations are left aside, as they only slow a loop down. */
export function* checkLoops(catalog: Catalog): Generator<Diagnostic> {
  let steps = inLoops(stepsOf(catalog));
  for (let found = 0; found < MAX_LOOPS; found++) {
    const loop = findGain(steps, (good) => good.startsWith(SPACE));
    if (!loop) return;
    const sources = (loop === "too large" ? steps : loop).flatMap(({ source }) => source ?? []);
    const last = sources.at(-1) as NonNullable<Step["source"]>;
    const { text, ...subject } = last;
    if (loop === "too large") {
      yield { ...subject, code: "gaining_loop", message: "The shops and recipes are too many to check for loops." };
      return;
    }
    const message = `Together these make something from nothing: ${sources.map((each) => each.text).join("; ")}.`;
    yield { ...subject, code: "gaining_loop", message };
    steps = inLoops(steps.filter(({ source }) => source !== last));
  }
}

/** A good is a kind with a state, as a worn axe sells for less than a new one. */
function stepsOf(catalog: Catalog): Step[] {
  const goods = new Map<string, ItemLike>();
  const goodOf = ({ kind, state = {} }: ItemTree): string => {
    const good = `${kind} ${JSON.stringify(state)}`;
    if (!goods.has(good)) goods.set(good, { kind, state: { ...freshState(catalog, kind), ...(state as ItemState) } });
    return good;
  };
  const made = (trees: readonly ItemTree[] = []): Conversion["outputs"] =>
    trees.flatMap((tree) => [[goodOf(tree), tree.quantity ?? 1] as const, ...made(tree.contents)]);

  const makers = [
    ...catalog.recipes.map(({ id, inputs, outputs }) => ({
      costs: inputs,
      outputs: made(outputs),
      source: { section: "recipes", name: id, path: [], text: `craft ${quote(id)}` } as const,
    })),
    ...catalog.shops.flatMap(({ id, currency, sells }) =>
      sells.map((offer, index) => {
        const price = listPrice(catalog, offer);
        const money = currency && (price > 0 || offer.barter.length === 0);
        const text = `buy ${quote(offer.id)} from ${quote(id)}${money ? ` at ${shown(price)}` : ""}`;
        return {
          costs: [...offer.barter, ...(money ? [{ kind: currency, quantity: price || LEAST_PRICE }] : [])],
          outputs: made([offer]),
          source: { section: "shops", name: id, path: ["sells", index], text } as const,
        };
      }),
    ),
  ];
  const buyers = catalog.shops.flatMap((shop) =>
    shop.buys && shop.currency ? { shop, money: goodOf({ kind: shop.currency }) } : [],
  );
  const sales = buyers.flatMap(({ shop, money }) => salesTo(catalog, shop, money, goods));

  const byKind = new Map<string, string[]>();
  for (const [good, { kind }] of goods) append(byKind, kind, good);
  const choices = new Map<string, Step[]>();
  const inputOf = ({ quantity, ...selector }: Ingredient): readonly [string, number] => {
    const candidates = kindsOf(catalog, selector).flatMap((kind) => byKind.get(kind) ?? []);
    const suited = candidates.filter((good) => matches(catalog, selector, goods.get(good) as ItemLike));
    if (suited.length === 1) return [suited[0] as string, quantity];
    const any = JSON.stringify(selector);
    choices.set(
      any,
      suited.map((good) => ({ inputs: [[good, 1]], outputs: [[any, 1]] })),
    );
    return [any, quantity];
  };
  const making = makers.map(({ costs, ...step }) => ({ ...step, inputs: costs.map(inputOf) }));
  return [...making, ...sales, ...[...choices.values()].flat()];
}

/** A shop pays for parts that it would not buy alone. So a sale also gives space, in which those can be sold. */
function salesTo(catalog: Catalog, shop: ShopDefinition, money: string, goods: ReadonlyMap<string, ItemLike>): Step[] {
  const mountsOn = ({ kind }: ItemLike) => catalog.definition(kind)?.containers.filter((each) => each.attachment) ?? [];
  const spaceIn = ({ type, accepts, excludes }: ContainerDefinition): string =>
    SPACE + JSON.stringify([shop.id, type, accepts, excludes]);
  const mounts = new Map([...goods.values()].flatMap(mountsOn).map((mount) => [spaceIn(mount), mount]));
  return [...goods].flatMap(([good, item]): Step[] => {
    const price = unitValue(catalog, item) * (shop.buys?.rate ?? 0);
    const outputs = mountsOn(item).map((mount) => [spaceIn(mount), capacityOf(mount)] as const);
    if (price > 0) outputs.push([money, price]);
    const sale = (how: string, ...space: Conversion["inputs"]): Step => {
      const text = `sell ${quote(item.kind)}${how} to ${quote(shop.id)} at ${shown(price)}`;
      return {
        inputs: [[good, 1], ...space],
        outputs,
        source: { section: "shops", name: shop.id, path: ["buys"], text },
      };
    };
    if (shopAccepts(catalog, shop, item)) return [sale("")];
    const { size = { w: 1, h: 1 }, maxStack = 1 } = catalog.definition(item.kind) ?? {};
    return [...mounts]
      .filter(([, mount]) => passesFilter(mount, item.kind))
      .map(([space, { type }]) => sale(" as a part", [space, (type === "grid" ? size.w * size.h : 1) / maxStack]));
  });
}

function capacityOf(container: ContainerDefinition): number {
  if (container.type === "grid") return container.w * container.h;
  if (container.type === "equipment") return container.slots.length;
  return container.slots === "unlimited" ? LIMITS.itemsInInventory : container.slots;
}

/** A game's fragment may need state that only its maker gives. */
function freshState(catalog: Catalog, kind: Kind): ItemLike["state"] {
  try {
    return rollItem(catalog, kind, 0);
  } catch {
    return {};
  }
}

const shown = (price: number): number => Number(price.toFixed(6));
