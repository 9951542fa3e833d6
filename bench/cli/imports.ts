// Importing each entry point, beside importing only the packages of others that it cannot do without.
import { noAim, type Row, time } from "../report.ts";
import { buildPackage, timeProcesses } from "./built-package.ts";

const NEEDS: Readonly<Record<string, readonly string[]>> = {
  "": ["@colyseus/core", "zod"],
  "/engine": ["zod"],
  "/client": ["@colyseus/schema"],
  "/ui": ["@colyseus/schema"],
  "/react": ["react"],
  "/react/hooks": ["react"],
  "/schema": ["@colyseus/schema"],
  "/rooms": ["colyseus", "zod"],
  "/sqlite": ["node:sqlite"],
  "/postgres": [],
  "/mongodb": [],
  "/inspector": ["@colyseus/core", "zod"],
  "/testing": ["zod"],
};

function importing(names: readonly string[]): string[] {
  return ["--input-type=module", "-e", names.map((name) => `import "${name}";`).join("") || "0"];
}

export async function imports(): Promise<Row[]> {
  const folder = buildPackage();
  return Object.entries(NEEDS).map(([entry, needs]) => {
    const name = `colyseus-inventory${entry}`;
    const [ours = 0, theirs = 0] = timeProcesses(folder, importing([name]), importing(needs));
    return {
      work: `Start Node and import \`${name}\``,
      ours: time(ours),
      beside: `${needs.map((each) => `\`${each}\``).join(" and ") || "Nothing"}: ${time(theirs)}`,
      ...noAim(ours / theirs, "× the time"),
    };
  });
}
