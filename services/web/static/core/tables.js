// Making tables, and noting what this browser knows of them.

import { randomKey } from "./api.js";
import { create } from "./creating.js";
import { device, knownTables, recall, remember, tab } from "./memory.js";
import { namesOf, unnamed } from "./names.js";
import { send } from "./outbox.js";
import { forgetTable, forgetWords, HOST, keepToken, myTables, tokensOf } from "./seats.js";

export const DAY_SECONDS = 86_400;

const MOST_PAST_TABLES = 500;

export const hasEnded = (view) => view.status === "finished" || view.status === "abandoned";
export const isFork = (view) => Boolean(view.forked_at);
export const isSlow = (turnSeconds) => turnSeconds >= DAY_SECONDS;

/** The page's forms remember what was typed in them, which an erasure must take away too. */
function forgetTyped(view, { title, names = [] }) {
  const form = tab.get(`setup.${view.game}`);
  if (title && !view.title && form?.value.title?.trim() === title) {
    tab.set(`setup.${view.game}`, { ...form, value: { ...form.value, title: "" } });
  }
  const isErased = view.you !== null && view.seats[view.you].name === unnamed(view.you);
  if (isErased && !names.includes(unnamed(view.you)) && names.includes(device.get("name")?.trim())) {
    device.set("name", null);
  }
}

/** Notes what "my games" shows, and the commitment as it was first seen. */
export function note(view) {
  const known = recall(view.id);
  const isMine = tokensOf(view.id).length > 0;
  forgetTyped(view, known);
  const facts = {
    game: view.game,
    title: isMine ? view.title : null,
    room: view.room,
    status: view.status,
    createdAt: view.created_at,
    names: isMine ? namesOf(view.seats).filter(Boolean) : [],
    commitment: known.commitment ?? view.fairness.commitment,
    endedAt: hasEnded(view) ? known.endedAt ?? Date.now() : null,
    seeking: view.status === "waiting" || view.you === null ? known.seeking : undefined,
  };
  if (JSON.stringify(known) !== JSON.stringify({ ...known, ...facts })) remember(view.id, facts);
}

/** Keeps storage bounded. A running game with a seat in it is never forgotten. */
export function forgetOldTables() {
  const mine = new Map(myTables().map((table) => [table.id, table]));
  for (const id of knownTables()) if (!mine.has(id)) forgetWords(id);
  const running = new Set([...mine.values()].filter((table) => !hasEnded(table)).map(({ id }) => id));
  const past = knownTables().filter((id) => !running.has(id)).map((id) => ({ id, ...recall(id) }))
    .filter((table) => table.createdAt)
    .sort((one, other) => other.createdAt.localeCompare(one.createdAt));
  for (const { id } of past.slice(MOST_PAST_TABLES)) forgetTable(id);
}

export const join = (id, name) => send(id, "join", { name, entropy: randomKey() });

/** Creates a table, and sits at it if a name is given. */
export async function createTable(form, name) {
  const view = await create({ path: "games", body: form });
  keepToken(view.id, view.host_token, HOST);
  note(view);
  if (name) join(view.id, name);
  return view.id;
}

/** Starts a game against bots, with the options that this device last chose for that. */
export function playBots(game, level, name) {
  const seats = ["human", ...Array(game.usualSeats - 1).fill(level)];
  const options = device.get(`quick.${game.name}`)?.value ?? {};
  return createTable(
    { game: game.name, seats, options, turn_seconds: null, bot_delay_ms: game.botDelayMs },
    name,
  );
}

/** The form that makes another table like this one. */
export function formOf(view) {
  const { game, options, turn_seconds, bot_delay_ms, listed, title, moderated, chat, hints } = view;
  const seats = view.seats.map(({ player }) => player === "external" ? "human" : player);
  return { game, seats, options, turn_seconds, bot_delay_ms, listed, title, moderated, chat, hints };
}
