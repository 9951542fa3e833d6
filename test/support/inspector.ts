import { once } from "node:events";
import { createServer } from "node:http";
import { inventoryInspector } from "colyseus-inventory/inspector";
import express from "express";
import { afterTest } from "./server.ts";

export const FORM = { "content-type": "application/x-www-form-urlencoded" };
export const GEM = { verb: "give", kind: "gem", quantity: "1", nonce: "n" };

/** Serves an inspector by itself, or in express under a path and behind some middleware. */
export async function serve(options = {}, middleware?) {
  const handler = inventoryInspector({ authorize: () => true, ...options });
  const server = createServer(middleware ? express().use("/admin/loot", ...middleware, handler) : handler);
  await once(server.listen(0, "127.0.0.1"), "listening");
  afterTest(() => server.close().closeAllConnections());
  const origin = `http://127.0.0.1:${server.address().port}`;
  const url = (query) => `${origin}/admin/loot?${new URLSearchParams(query)}`;
  const send = async (query, init) => {
    const response = await fetch(url(query), init);
    const html = await response.text();
    const text = html
      .replace(/<style>.*<\/style>|<[^>]*>/gs, " ")
      .replaceAll("&quot;", '"')
      .replace(/\s+/g, " ");
    return { status: response.status, headers: response.headers, url: response.url, html, text };
  };
  return {
    origin,
    url,
    get: (query = {}, headers = {}) => send(query, { headers, redirect: "manual" }),
    post: (query, fields, headers = { origin }) =>
      send(query, { method: "POST", headers: { ...FORM, ...headers }, body: new URLSearchParams(fields) }),
  };
}
