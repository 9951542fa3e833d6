import type { RequestListener } from "node:http";
import { extname } from "node:path";
import { fileURLToPath } from "node:url";
import type { Catalog } from "colyseus-inventory";
import { build, defaultClientConditions } from "vite";
import { iconsPlugin } from "./icons.ts";

const CONTENT_TYPES: Readonly<Record<string, string>> = {
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript; charset=utf-8",
  ".css": "text/css; charset=utf-8",
  ".svg": "image/svg+xml",
};

/** Builds demo/ in memory, and returns what serves it. */
export async function buildPage(catalog: Catalog): Promise<RequestListener> {
  const built = await build({
    root: fileURLToPath(new URL("../../demo", import.meta.url)),
    configFile: false,
    logLevel: "error",
    plugins: [iconsPlugin(catalog)],
    resolve: { conditions: ["colyseus-inventory-source", ...defaultClientConditions] },
    build: { write: false, reportCompressedSize: false },
  });
  const files = [built].flat().flatMap((result) => ("output" in result ? result.output : []));
  return (request, response) => {
    const name = request.url?.split("?")[0]?.slice(1) || "index.html";
    const file = files.find(({ fileName }) => fileName === name);
    if (!file) return response.writeHead(404).end();
    response.writeHead(200, { "content-type": CONTENT_TYPES[extname(name)] ?? "application/octet-stream" });
    return response.end(file.type === "chunk" ? file.code : file.source);
  };
}
