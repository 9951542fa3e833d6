import type { IncomingMessage, ServerResponse } from "node:http";
import { logError } from "../log.ts";
import { type Address, linkTo, readAddress } from "./address.ts";
import { HttpError } from "./http/http-error.ts";
import { isSameOrigin } from "./http/origin.ts";
import { readForm } from "./http/read-form.ts";
import { protect, redirect, sendPage } from "./http/respond.ts";
import { checkOptions, type InspectorOptions } from "./options.ts";
import { errorPage } from "./pages/frame.ts";
import { inventoryPage } from "./pages/inventory.ts";
import { roomPage } from "./pages/room.ts";
import { roomListPage } from "./pages/room-list.ts";
import { readEdit } from "./read-edit.ts";
import { Rooms } from "./rooms.ts";

/**
 * A page that shows live rooms' inventories and refusals, and gives or removes items. The handler never rejects.
 *
 *     const authorize = requirePassword({ user: "admin", password: process.env.INSPECTOR_PASSWORD });
 *     new Server({ express: (app) => void app.use("/inventory", inventoryInspector({ authorize })) });
 */
export function inventoryInspector<Request extends IncomingMessage = IncomingMessage>(
  options: InspectorOptions<Request>,
): (request: Request, response: ServerResponse) => Promise<void> {
  const { authorize, readOnly, timeoutMs } = checkOptions(options);
  const rooms = new Rooms(timeoutMs);

  const show = async (address: Address, response: ServerResponse): Promise<void> => {
    if (address.room === undefined) return sendPage(response, await roomListPage(rooms, address));
    const context = { rooms, address, readOnly, listing: await rooms.find(address.room) };
    sendPage(
      response,
      await (address.inventory === undefined ? roomPage(context) : inventoryPage(context, address.inventory)),
    );
  };

  const change = async (
    { room, inventory, page }: Address,
    request: Request,
    response: ServerResponse,
  ): Promise<void> => {
    if (!isSameOrigin(request)) {
      const advice = "If this was one, serve it over HTTPS, or have your proxy pass on the Host header with its port.";
      throw new HttpError(403, `Changes are taken only from the inspector's own pages. ${advice}`);
    }
    if (room === undefined || inventory === undefined)
      throw new HttpError(400, "A change needs a room and an inventory.");
    const { id, edit } = readEdit(inventory, await readForm(request));
    await rooms.find(room);
    await rooms.edit(room, id, edit);
    redirect(response, linkTo({ room, inventory, page, edit: id }));
  };

  const handle = async (request: Request, response: ServerResponse): Promise<void> => {
    protect(response);
    const allowed = await authorize(request, response);
    if (response.headersSent) return;
    if (allowed !== true)
      throw new HttpError(response.hasHeader("WWW-Authenticate") ? 401 : 403, "You may not see this page.");
    const address = readAddress(request.url ?? "");
    if (request.method === "GET" || request.method === "HEAD") return show(address, response);
    if (request.method === "POST" && !readOnly) return change(address, request, response);
    response.setHeader("Allow", readOnly ? "GET, HEAD" : "GET, HEAD, POST");
    throw new HttpError(405, readOnly ? "This inspector is read-only." : "The inspector takes only GET and POST.");
  };

  return (request, response) =>
    handle(request, response).catch((error) => {
      if (!(error instanceof HttpError)) logError("The inspector could not answer a request.", error);
      const problem =
        error instanceof HttpError ? error : new HttpError(500, "Something failed. See the server's log.");
      if (response.headersSent) return void response.end();
      // Node would otherwise read all that is left of the body, to keep the connection.
      if (request.method === "POST" && !request.complete) response.setHeader("Connection", "close");
      sendPage(response, errorPage(problem, readAddress(request.url ?? "")));
    });
}
