// Empty projects outside the checkout, and the two things that a game can install.
import { execFile, spawn } from "node:child_process";
import {
  cpSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { basename, delimiter, dirname, join, relative, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";

const CHECKOUT = resolve(import.meta.dirname, "../..");
export const manifest = JSON.parse(readFileSync(join(CHECKOUT, "package.json"), "utf8"));

const scratch = realpathSync(mkdtempSync(join(tmpdir(), "colyseus-inventory-package-")));
process.once("exit", () => rmSync(scratch, { recursive: true, force: true }));

/** The Node that games run on, so that an older one can be tried. */
export const NODE = process.env.GAME_NODE ?? process.execPath;

/** Nothing of the checkout's may be found through the PATH, or through what `npm run` has set. */
const env = {
  ...Object.fromEntries(
    Object.entries(process.env).filter(
      ([name]) => !/^(npm_(package|lifecycle|config_local_prefix)|NODE_ENV$)/.test(name),
    ),
  ),
  PATH: [dirname(NODE), ...process.env.PATH.split(delimiter).filter((path) => !path.includes("node_modules"))].join(
    delimiter,
  ),
};

/** Resolves with what a program printed, or throws with it. */
export async function run(cwd, program, args, timeout = 0) {
  try {
    return (await promisify(execFile)(program, args, { cwd, env, timeout, maxBuffer: Infinity })).stdout;
  } catch (error) {
    throw Object.assign(new Error(`${error.message}\n${error.stdout}`), { stdout: error.stdout });
  }
}

export async function whileServing(cwd, args, play) {
  const server = spawn(NODE, args, { cwd, env, stdio: ["ignore", "pipe", "inherit"] });
  const closed = new Promise((resolve) => server.once("close", resolve));
  try {
    await new Promise((resolve, reject) => {
      server.stdout.on("data", (text) => String(text).includes("Listening") && resolve());
      closed.then(() => reject(new Error("The server ended.")));
    });
    return await play();
  } finally {
    server.kill("SIGKILL");
    await closed;
  }
}

export function writeJson(file, value) {
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, JSON.stringify(value));
}

function once(make) {
  let made: Promise<string> | undefined;
  return () => (made ??= make());
}

const tarball = once(async () => {
  await run(CHECKOUT, "npm", ["pack", "--pack-destination", scratch]);
  return join(scratch, `${manifest.name}-${manifest.version}.tgz`);
});

/** A repository of the files as they are now, committed or not. */
async function gitUrl() {
  const folder = join(scratch, "repository");
  const filter = (path) => !["node_modules", ".git"].includes(basename(path));
  cpSync(CHECKOUT, folder, { recursive: true, filter });
  const settings = ["user.name=test", "user.email=test@example.invalid", "commit.gpgsign=false"];
  const git = (...args) => run(folder, "git", [...settings.flatMap((setting) => ["-c", setting]), ...args]);
  await git("init");
  await git("add", "--all");
  await git("commit", "--message", "All files");
  return `git+${pathToFileURL(folder)}`;
}

const OTHER_VERSIONS = { tsx: "4" };

/** A project that is installed when a test first asks for it. */
function projectWith(source, ...others) {
  return once(async () => {
    const project = mkdtempSync(join(scratch, "game-"));
    // The override spares a download from GitHub that `colyseus` asks for and never loads.
    writeJson(join(project, "package.json"), { private: true, overrides: manifest.overrides });
    const specs = others.map((name) => `${name}@${manifest.devDependencies[name] ?? OTHER_VERSIONS[name]}`);
    await run(project, "npm", ["install", "--no-audit", "--no-fund", "--prefer-offline", await source(), ...specs]);
    return project;
  });
}

const GAME = ["colyseus", "@colyseus/sdk", "typescript", "@types/node"];
const PEERS = [...Object.keys(manifest.peerDependencies), "react-dom", "@types/pg", "@types/react"];

export const alone = projectWith(tarball);
export const fromGit = projectWith(gitUrl, ...GAME);
export const fromTarball = projectWith(tarball, ...GAME, "tsx");
export const starter = projectWith(tarball, ...GAME, "tsx", "mocha", "@colyseus/testing");
export const withBundlers = projectWith(tarball, ...GAME, "vite", "esbuild");
export const withPeers = projectWith(tarball, ...new Set([...GAME, ...PEERS]));

/** Compiles a folder of a project as a strict game would. */
export function compile(folder, files, settings) {
  const common = { strict: true, module: "nodenext", target: "es2023", types: ["node"], skipLibCheck: true };
  writeJson(join(folder, "tsconfig.json"), { compilerOptions: { ...common, ...settings }, files });
  return run(folder, NODE, ["../node_modules/typescript/bin/tsc"]);
}

/** The files of the installed package, sorted. */
export function installedFiles(project) {
  const root = join(project, "node_modules", manifest.name);
  return readdirSync(root, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => relative(root, join(parentPath, name)))
    .filter((path) => !path.startsWith("node_modules"))
    .sort();
}
