import type { SavedName } from "colyseus-inventory";
import { quote } from "../../catalog/json.ts";
import type { ArrivedParcel, Holdings } from "../../server/inspection/holdings.ts";
import { type AddCommand, COULD_NOT_RUN, Failure, refused } from "../command.ts";
import { findSaved, type GameOptions, withStoreOptions } from "../game/find-game.ts";
import type { SavedGame } from "../game/saved-game.ts";
import { checkName, type NameOptions, onlyOne, withNameOptions } from "../game/saved-name.ts";
import { boundsFor, drawInventory } from "../inspect/draw-inventory.ts";
import { mailRows } from "../inspect/draw-mail.ts";
import { type SavedView, viewSaved } from "../inspect/view.ts";
import { bold, counted, dim, indent, type Line, type Span, stacks, styled, table } from "../output/text.ts";

interface Options extends GameOptions, NameOptions {
  readonly all?: boolean;
}

interface View extends Holdings {
  readonly inventories: readonly SavedView[];
  readonly inbox: SavedView | null;
  readonly unavailable: readonly { readonly id: string; readonly kind: string; readonly quantity: number }[];
  /** The parcels that still have items in the inbox. */
  readonly arrived: readonly ArrivedParcel[];
}

const NO_HOLDINGS: Holdings = { names: [], grants: [], edits: [], parcels: [], moreParcels: 0 };

/** Of a world's inventories, and of each other list. */
const MAX_LISTED = 50;

function titleOf(name: SavedName): string {
  if ("shared" in name) return `Shared inventory ${name.shared}`;
  if ("chest" in name) return `Chest ${name.chest}`;
  if ("world" in name) return `World ${name.world}${name.owner === undefined ? "" : `, for ${name.owner}`}`;
  return name.name === undefined ? `Player ${name.owner}` : `${name.name} of ${name.owner}`;
}

async function read(
  { saved, holdings, arrivedIn }: SavedGame,
  name: SavedName,
  maxParcels: number,
): Promise<View | undefined> {
  // Mail first: what arrives in between then shows twice, and not as lost.
  const isMain = "owner" in name && !("world" in name) && name.name === undefined;
  const others = isMain ? await holdings(String(name.owner), maxParcels) : NO_HOLDINGS;
  const copy = await saved.read(name);
  if (!copy) {
    const hasAny = [others.names, others.grants, others.edits, others.parcels].some(({ length }) => length > 0);
    return hasAny ? { inventories: [], inbox: null, arrived: [], unavailable: [], ...others } : undefined;
  }
  const inbox = copy.inbox.id === "" ? null : viewSaved(copy, copy.inbox.id);
  const inventories = copy.inventories.map((id) => viewSaved(copy, id));
  return { inventories, inbox, arrived: arrivedIn(copy), unavailable: copy.inbox.unavailable, ...others };
}

function draw(name: SavedName, view: View, columns: number, all: boolean): Line[] {
  const { inventories, inbox, unavailable } = view;
  const [max, bounds] = [all ? Infinity : MAX_LISTED, boundsFor(columns, all)];
  const more = (count: number): Line[] => (count > max ? [dim(`… ${count - max} more. --all lists them.`)] : []);
  const list = (heading: string, rows: readonly Span[][]): Line[] =>
    rows.length > 0 ? ["", bold(heading), ...indent([...table(rows.slice(0, max)), ...more(rows.length)])] : [];

  const drawWorld = (): Line[] => [
    [bold(titleOf(name)), `  ${counted(inventories.length, "chest or pile", "chests and piles")}`],
    ...inventories
      .toSorted((a, b) => Number(a.chest === undefined) - Number(b.chest === undefined))
      .slice(0, max)
      .flatMap((each) => [
        "",
        ...drawInventory(each, each.chest === undefined ? "Pile" : `Chest ${each.chest}`, bounds),
      ]),
    ...more(inventories.length),
  ];
  const main: Line[] =
    "world" in name ? drawWorld() : inventories.flatMap((each) => drawInventory(each, titleOf(name), bounds));
  return [
    ...(main.length > 0 ? main : [[bold(titleOf(name)), "  ", styled("yellow", "Nothing is saved yet.")]]),
    ...(inbox ? ["", ...drawInventory(inbox, "Inbox", boundsFor(columns, all))] : []),
    ...list(
      "Kept in the store, as the catalog cannot make or place them",
      unavailable.map((item) => [stacks([item]), dim(item.id)]),
    ),
    ...list(
      "Extra inventories",
      view.names.map((each) => [each]),
    ),
    ...Object.entries(mailRows(view, view.arrived, all)).flatMap(([heading, rows]) => list(heading, rows)),
    ...(view.moreParcels > 0
      ? [dim(`… ${counted(view.moreParcels, "more parcel")} under way. --all lists them.`)]
      : []),
  ];
}

export const addInspect: AddCommand = (program, context) => {
  const command = withNameOptions(program.command("inspect"))
    .description("draw a saved inventory")
    .argument("[name]", "one of the owner's extra inventories, such as stash")
    .option("--all", "draw every cell and list every item, however many");
  withStoreOptions(command).action(async (owner: string | undefined, extra: string | undefined, options: Options) => {
    const { shared, chest, world } = options;
    const personal = owner !== undefined && world !== undefined && extra === undefined;
    if (personal) checkName("The owner", owner);
    const name = {
      ...onlyOne({ owner: personal ? undefined : owner, shared, chest, world }),
      ...(personal && { owner }),
      ...(extra !== undefined && { name: extra }),
    };
    if (extra !== undefined) checkName("The name", extra);
    const maxParcels = options.all || program.opts().json ? Infinity : MAX_LISTED;
    const view = await read(await findSaved(options, context), name, maxParcels).catch((error: unknown) => {
      if (!(error instanceof SyntaxError)) throw error;
      throw new Failure(
        "unreadable",
        COULD_NOT_RUN,
        "A stored row cannot be read. To find it, run: colyseus-inventory audit",
      );
    });
    if (!view)
      throw refused(
        "not_found",
        `Nothing is saved for ${Object.entries(name)
          .map(([what, id]) => `the ${what} ${quote(id)}`)
          .join(" under ")}.`,
      );
    context.finish({
      ok: true,
      json: { ...name, ...view },
      lines: (columns) => draw(name, view, columns, options.all === true),
    });
  });
};
