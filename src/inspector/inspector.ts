import type { IncomingMessage, ServerResponse } from "node:http";
import { LIMITS } from "../catalog/limits.ts";
import { isPlainName } from "../engine/arguments.ts";
import { logError } from "../log.ts";
import type { Edit } from "../server/inspection/calls.ts";
import { SavedOwners } from "../server/inspection/saved-owners.ts";
import { type Address, linkTo, readAddress } from "./address.ts";
import { HttpError } from "./http/http-error.ts";
import { isSameOrigin } from "./http/origin.ts";
import { readForm } from "./http/read-form.ts";
import { protect, redirect, sendPage } from "./http/respond.ts";
import { checkOptions, type InspectorOptions } from "./options.ts";
import { errorPage } from "./pages/frame.ts";
import { inventoryPage } from "./pages/inventory.ts";
import { ownerPage } from "./pages/owner.ts";
import { roomPage } from "./pages/room.ts";
import { roomListPage } from "./pages/room-list.ts";
import { readEdit } from "./read-edit.ts";
import { Rooms } from "./rooms.ts";
import { TIMED_OUT, within } from "./within.ts";

/**
 * A page that shows live rooms and saved players, and gives or removes items. The handler never rejects.
 *
 *     const authorize = requirePassword({ user: "admin", password: process.env.INSPECTOR_PASSWORD });
 *     new Server({ express: (app) => void app.use("/inventory", inventoryInspector({ authorize })) });
 */
export function inventoryInspector<Request extends IncomingMessage = IncomingMessage>(
  options: InspectorOptions<Request>,
): (request: Request, response: ServerResponse) => Promise<void> {
  const { authorize, saved, readOnly, timeoutMs } = checkOptions(options);
  const rooms = new Rooms(timeoutMs);
  const savedOwners = saved && new SavedOwners(saved);

  const ownersFor = ({ owner, name = "main" }: Address): SavedOwners => {
    if (!savedOwners) throw new HttpError(404, "This inspector has no `saved` option, so it shows only live rooms.");
    if (isPlainName(owner) && isPlainName(name)) return savedOwners;
    throw new HttpError(400, `An owner id or a name has 1 to ${LIMITS.nameLength} plain characters.`);
  };

  const show = async (address: Address, response: ServerResponse): Promise<void> => {
    if (address.owner !== undefined)
      return sendPage(response, await ownerPage(ownersFor(address), address.owner, address, readOnly));
    if (address.room === undefined) return sendPage(response, await roomListPage(rooms, address, saved !== undefined));
    const context = { rooms, address, readOnly, listing: await rooms.find(address.room) };
    sendPage(
      response,
      await (address.inventory === undefined ? roomPage(context) : inventoryPage(context, address.inventory)),
    );
  };

  const changeOwner = async (owner: string, address: Address, id: string, edit: Edit): Promise<void> => {
    const owners = ownersFor(address);
    const outcome = await within(timeoutMs, owners.edit(owner, address.name, id, edit));
    if (outcome === TIMED_OUT || outcome.ok || outcome.code === "store_unavailable") return;
    // What is refused before it is stored leaves no result for the next page to show.
    if (!(await owners.editResult(owner, id)))
      throw new HttpError(409, `Nothing was changed. Refused with ${outcome.code}: ${outcome.message}`);
  };

  const change = async (address: Address, request: Request, response: ServerResponse): Promise<void> => {
    if (!isSameOrigin(request)) {
      const advice = "If this was one, serve it over HTTPS, or have your proxy pass on the Host header with its port.";
      throw new HttpError(403, `Changes are taken only from the inspector's own pages. ${advice}`);
    }
    const { room, owner, name, inventory, page } = address;
    if ((room === undefined) === (owner === undefined) || inventory === undefined)
      throw new HttpError(400, "A change needs an inventory, and either a room or an owner.");
    const { id, edit } = readEdit(inventory, await readForm(request));
    if (owner !== undefined) await changeOwner(owner, address, id, edit);
    if (room !== undefined) await rooms.find(room).then(() => rooms.edit(room, id, edit));
    redirect(response, linkTo({ room, owner, name, inventory, page, edit: id }));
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
