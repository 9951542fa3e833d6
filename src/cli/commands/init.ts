import { existsSync, lstatSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, dirname, join, relative, resolve } from "node:path";
import { findUp } from "../../server/project.ts";
import { type AddCommand, refused } from "../command.ts";
import { configIn } from "../game/config.ts";
import { bold, dim, indent, styled, table } from "../output/text.ts";
import { codePath, type Layout, starterCode } from "../starter/code.ts";
import { starterDefinitions } from "../starter/definitions.ts";

const PACKAGES = ["colyseus-inventory", "colyseus", "@colyseus/schema", "@colyseus/sdk"];
const SCHEMA = "node_modules/colyseus-inventory/definitions/schema.json";

const withSlashes = (path: string): string => path.replaceAll("\\", "/");

function plan(root: string): { files: Record<string, string>; layout: Layout; runner: string } {
  const manifest = findUp(root, "package.json");
  const project = manifest ? dirname(manifest) : root;
  const settings = manifest ? readFileSync(manifest, "utf8") : '"type": "module"';
  // In a CommonJS project, only .mts is a module.
  const prefix = /"type"\s*:\s*"module"/.test(settings) ? "" : "m";
  const hasTsx = /"tsx"\s*:/.test(settings);
  const layout = {
    folder: withSlashes(relative(project, root)),
    source: ["tsconfig.json", "src"].every((name) => existsSync(join(root, name))) ? "src" : "",
    extension: `${prefix}ts`,
    // Node needs the file's own name. tsx takes the compiled one, as tsc does.
    imported: `${prefix}${hasTsx ? "js" : "ts"}`,
  };
  const schema = findUp(root, SCHEMA) ?? join(project, SCHEMA);
  const files = {
    ...(!manifest && { "package.json": '{\n  "private": true,\n  "type": "module"\n}\n' }),
    ...starterDefinitions(withSlashes(relative(join(root, "definitions"), schema))),
    ...starterCode(layout),
  };
  return { files, layout, runner: hasTsx ? "npx tsx" : "node" };
}

/** The starter's files work only together, so existing definitions or an existing config also count as conflicts. */
function inTheWay(root: string, paths: readonly string[]): string[] {
  const [definitions, config] = [join(root, "definitions"), configIn(root)];
  const hasDefinitions = existsSync(definitions) && readdirSync(definitions).some((name) => !name.startsWith("."));
  const existing = paths.filter((path) => lstatSync(join(root, path), { throwIfNoEntry: false }));
  return [...new Set([...(hasDefinitions ? ["definitions"] : []), ...(config ? [basename(config)] : []), ...existing])];
}

const forShell = (text: string): string =>
  /^[\w./][\w./-]*$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;

export const addInit: AddCommand = (program, context) => {
  program
    .command("init")
    .description("write starter definitions, a config, and a room with its server and a client")
    .argument("[folder]", "where to write them", ".")
    .action((folder: string) => {
      const root = resolve(folder);
      const { files, layout, runner } = plan(root);
      const existing = inTheWay(root, Object.keys(files));
      if (existing.length > 0) {
        throw refused(
          "exists",
          `Nothing was written, as ${root} already has ${existing.join(", ")}. Name another folder.`,
        );
      }
      mkdirSync(join(root, "definitions"), { recursive: true });
      for (const [path, text] of Object.entries(files)) writeFileSync(join(root, path), text, { flag: "wx" });

      const missing = PACKAGES.filter((name) => !findUp(root, join("node_modules", name)));
      const steps = [
        ...(root === resolve() ? [] : [[`cd ${forShell(folder)}`, ""]]),
        ...(missing.length > 0 ? [[`npm install ${missing.join(" ")}`, ""]] : []),
        [`${runner} ${codePath(layout, "inventory-server")}`, "# saves players in inventory.db"],
        [`${runner} ${codePath(layout, "inventory-client")}`, "# in a second terminal: loots a crate"],
        ["npx colyseus-inventory odds supplies", "# what the crate can hold"],
        ["npx colyseus-inventory check", "# after you edit definitions/"],
        ["npx colyseus-inventory types", "# so that a misspelled kind does not compile"],
      ] as [command: string, remark: string][];
      const written = Object.keys(files).map((path) => join(folder, path));
      context.finish({
        ok: true,
        json: { files: written, next: steps.map(([command]) => command) },
        lines: () => [
          ...written.map((path) => [styled("green", "Wrote "), path]),
          "",
          bold("Next:"),
          ...indent(table(steps.map(([command, remark]) => [command, dim(remark)]))),
        ],
      });
    });
};
