import type { IncomingMessage } from "node:http";
import { HttpError } from "./http-error.ts";

/** Room for an item's largest state, with every byte escaped. */
const MAX_BYTES = 16_384;

const tooLarge = (): HttpError => new HttpError(413, `A form may have at most ${MAX_BYTES} bytes.`);

/** The fields of a form, whether or not a body parser has already read it. */
export async function readForm(request: IncomingMessage & { readonly body?: unknown }): Promise<unknown> {
  if (!/^application\/x-www-form-urlencoded\b/i.test(request.headers["content-type"] ?? "")) {
    throw new HttpError(415, "A change must be sent as a form.");
  }
  if (Number(request.headers["content-length"]) > MAX_BYTES) throw tooLarge();
  // `body` alone does not tell: some parsers set it to {} on requests that they leave unread.
  const body = request.readableEnded ? request.body : await readBody(request);
  const isText = typeof body === "string" || Buffer.isBuffer(body);
  return isText ? Object.fromEntries(new URLSearchParams(body.toString())) : (body ?? {});
}

async function readBody(request: IncomingMessage): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let bytes = 0;
  try {
    // Destroying the request would close the socket before the answer is sent.
    for await (const chunk of request.iterator({ destroyOnReturn: false })) {
      bytes += chunk.length;
      if (bytes > MAX_BYTES) break;
      chunks.push(Buffer.from(chunk));
    }
  } catch {
    throw new HttpError(400, "The form was cut off.");
  }
  if (bytes > MAX_BYTES) throw tooLarge();
  return Buffer.concat(chunks);
}
