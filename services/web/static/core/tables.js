// Making tables, and keeping the seats that the server hands out.

import { insist, post, randomKey } from "./api.js";
import { recall, remember } from "./memory.js";

export const hasEnded = (view) => view.status === "finished" || view.status === "abandoned";

/** Notes what "my games" shows, and the commitment as it was first seen. */
export function note(view, tokens = {}) {
  remember(view.id, {
    game: view.game,
    status: view.status,
    createdAt: view.created_at,
    names: view.seats.map((seat) => seat.name).filter(Boolean),
    commitment: recall(view.id).commitment ?? view.fairness.commitment,
    ...tokens,
  });
}

export const joining = (id, name) => ({ path: `games/${id}/join`, body: { name, entropy: randomKey() } });

/** Creates a table, and sits at it if a name is given. */
export async function createTable(form, name) {
  const creation = { path: "games", body: form, key: randomKey() };
  const view = await insist(() => post(creation));
  // The table's screen sends the join, as it does any request that is still unanswered.
  const unanswered = name ? { ...joining(view.id, name), key: randomKey() } : null;
  note(view, { hostToken: view.host_token, unanswered });
  return view.id;
}

export async function askRematch(id) {
  const asking = { path: `games/${id}/rematch`, token: recall(id).token, key: randomKey() };
  const view = await insist(() => post(asking));
  note(view, { token: view.token });
  return view.id;
}
