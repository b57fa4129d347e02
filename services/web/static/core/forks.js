import { create } from "./creating.js";
import { activeToken, hostToken, takeSeat } from "./seats.js";
import { note } from "./tables.js";

/** A token of the ended game spares its players the create key. */
export async function fork(id, body) {
  const view = await create({ path: `games/${id}/fork`, body, token: activeToken(id) ?? hostToken(id) });
  takeSeat(view.id, view.token, view.you);
  note(view);
  return view.id;
}
