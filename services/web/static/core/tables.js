// Making tables, and noting what this browser knows of them.

import { randomKey } from "./api.js";
import { create } from "./creating.js";
import { knownTables, recall, remember } from "./memory.js";
import { namesOf } from "./names.js";
import { send } from "./outbox.js";
import { forgetTable, HOST, keepToken, myTables } from "./seats.js";

export const DAY_SECONDS = 86_400;

const MOST_PAST_TABLES = 500;

export const hasEnded = (view) => view.status === "finished" || view.status === "abandoned";
export const isSlow = (turnSeconds) => turnSeconds >= DAY_SECONDS;

/** Notes what "my games" shows, and the commitment as it was first seen. */
export function note(view) {
  const known = recall(view.id);
  const facts = {
    game: view.game,
    title: view.title,
    room: view.room,
    status: view.status,
    createdAt: view.created_at,
    names: namesOf(view.seats).filter(Boolean),
    commitment: known.commitment ?? view.fairness.commitment,
    endedAt: hasEnded(view) ? known.endedAt ?? Date.now() : null,
  };
  if (JSON.stringify(known) !== JSON.stringify({ ...known, ...facts })) remember(view.id, facts);
}

/** Keeps storage bounded. A running game with a seat in it is never forgotten. */
export function forgetOldTables() {
  const running = new Set(myTables().filter((table) => !hasEnded(table)).map(({ id }) => id));
  const past = knownTables().filter((id) => !running.has(id)).map((id) => ({ id, ...recall(id) }))
    .filter((table) => table.createdAt)
    .sort((one, other) => other.createdAt.localeCompare(one.createdAt));
  for (const { id } of past.slice(MOST_PAST_TABLES)) forgetTable(id);
}

export const join = (id, name) => send(id, "join", { name, entropy: randomKey() });

/** Creates a table, and sits at it if a name is given. */
export async function createTable(form, name) {
  const view = await create({ path: "games", body: form });
  note(view);
  keepToken(view.id, view.host_token, HOST);
  if (name) join(view.id, name);
  return view.id;
}

/** The form that makes another table like this one. */
export function formOf(view) {
  const { game, options, turn_seconds, bot_delay_ms, listed, title, moderated, chat, hints } = view;
  const seats = view.seats.map(({ player }) => player === "external" ? "human" : player);
  return { game, seats, options, turn_seconds, bot_delay_ms, listed, title, moderated, chat, hints };
}
