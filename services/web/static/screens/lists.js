// The home page's lists of tables: this browser's own, and the lobby.

import { readLobby, readView } from "../core/api.js";
import { dateOf } from "../core/language.js";
import { namesOf } from "../core/names.js";
import { rematchOf } from "../core/rematch.js";
import { links } from "../core/routes.js";
import {
  activeToken,
  dropToken,
  forgetTable,
  heldSeats,
  identify,
  myTables,
  tokensChanged,
  unidentified,
} from "../core/seats.js";
import { hasEnded, note } from "../core/tables.js";
import { GAMES } from "../games/index.js";
import { Button, Confirm } from "../ui/controls.js";
import { Icon } from "../ui/icons.js";
import { chime } from "../ui/sound.js";
import { by, htm, useLayoutEffect, useLoaded, useSignal, useState, useTick } from "../ui/view.js";
import { T } from "../words/common.js";
import { inWords } from "../words/refusals.js";

const REFRESH_MS = 5000;
const HIDDEN_REFRESH_MS = 20_000;
const TABLES_PER_REFRESH = 10;
const MOST_REFRESHED = { running: 100, ended: 10 };
const SHOWN_AT_FIRST = { mine: 3, listed: 6 };
const MOST_LOBBY_PAGES = 5;

const TableLink = ({ id, game, title, names, createdAt, badge, isUrgent }) =>
  htm`
    <a class="table-link" href=${links.table(id)}>
      <span class="grow">
        <span class="clip">
          <strong><bdi>${title || GAMES.get(game).title}</bdi></strong>
          ${names.map((name, index) => htm`${index ? ", " : " · "}<bdi>${name}</bdi>`)}
        </span>
        <span class="aside clip">${title && `${GAMES.get(game).title} · `}${dateOf(createdAt)}</span>
      </span>
      <span class=${isUrgent ? "badge urgent" : "badge"}>${badge}</span>
      <${Icon} name="next" />
    </a>`;

/** What a table wants of this browser: `turn`, `rematch`, or `practice` if only bots are kept waiting. */
async function callOf(table) {
  const { id } = table;
  await identify(id, unidentified(id));
  const mine = heldSeats(id).map(({ seat }) => seat);
  if (hasEnded(table)) {
    const { asked, status } = await rematchOf(id) ?? {};
    return status === "waiting" && mine.some((seat) => !asked.includes(seat)) && asked.length > 0 && "rematch";
  }
  const token = activeToken(id);
  const view = await readView(id, "", { token }).catch((refusal) => {
    if (refusal.code === "bad_token") dropToken(id, token);
    throw refusal;
  });
  note(view);
  const hasRivals = view.seats.some(({ player }, seat) => player === "human" && !mine.includes(seat));
  const isAwaited = mine.some((seat) => view.waiting_for.includes(seat) || view.seats[seat].away);
  return isAwaited && !hasEnded(view) && (hasRivals ? "turn" : "practice");
}

async function callsOf(tables) {
  const ended = tables.filter(hasEnded).sort(by((table) => -(table.endedAt ?? Date.parse(table.createdAt))));
  const asked = [
    ...tables.filter((table) => !hasEnded(table)).slice(0, MOST_REFRESHED.running),
    ...ended.slice(0, MOST_REFRESHED.ended),
  ];
  const calls = await Promise.all(asked.map((table) => callOf(table).catch(() => null)));
  return new Map(asked.map(({ id }, index) => [id, calls[index]]));
}

/** This browser's tables, each with its `call`. Those at which people wait for the player come first. */
export function useMyGames() {
  useSignal(tokensChanged);
  const known = myTables().filter((table) => GAMES.has(table.game));
  const slowdown = Math.ceil(known.filter((table) => !hasEnded(table)).length / TABLES_PER_REFRESH) || 1;
  const tick = useTick(REFRESH_MS * slowdown, HIDDEN_REFRESH_MS * slowdown);
  const { value: calls } = useLoaded(() => callsOf(known), [tick]);
  const tables = known.map((table) => ({ ...table, call: calls?.get(table.id) }));
  const place = (table) => ({ turn: 0, rematch: 0, practice: 1 })[table.call] ?? (hasEnded(table) ? 3 : 2);
  const urgent = tables.filter((table) => place(table) === 0).length;
  useLayoutEffect(() => {
    if (urgent) chime();
  }, [urgent]);
  return { tables: tables.sort(by(place)), urgent };
}

function MyGame({ call, ...table }) {
  const [isAsking, setAsking] = useState(false);
  const badge = call === "rematch" ? T.rematchOffered : call ? T.yourTurn : T[table.status];
  return htm`
    <li>
      <${TableLink} ...${table} badge=${badge} isUrgent=${call} />
      <${Button} class="button bare" icon="trash" label=${T.forgetTable} onClick=${() => setAsking(true)} />
      ${isAsking && htm`
        <${Confirm} title=${T.forgetTable} yes=${T.forgetSure} onYes=${() => forgetTable(table.id)}
          onClose=${() => setAsking(false)}>
          ${hasEnded(table) ? T.forgetEndedMeans : T.forgetMeans}
        <//>`}
    </li>`;
}

function useShowMore(tables, atFirst) {
  const [times, setTimes] = useState(1);
  const more = tables.length > atFirst * times &&
    htm`<${Button} onClick=${() => setTimes(times * 3)}>${T.showMore}<//>`;
  return [tables.slice(0, atFirst * times), more];
}

export function MyGames({ tables, urgent }) {
  const [shown, more] = useShowMore(tables, Math.max(SHOWN_AT_FIRST.mine, urgent));
  if (!tables.length) return null;
  return htm`
    <section class="stack">
      <h2>${T.myGames}</h2>
      <ul class="panel list">${shown.map((table) => htm`<${MyGame} key=${table.id} ...${table} />`)}</ul>
      ${more}
    </section>`;
}

const isAttended = (table) => table.seats.some(({ name, player }) => name !== null && player === "human");

/** Tables where someone waits, then running games, then empty tables, which may fill whole pages. */
async function listedTables() {
  const waiting = [];
  let cursor = "";
  for (let pages = 0; pages < MOST_LOBBY_PAGES; pages++) {
    const { games, next } = await readLobby(`status=waiting&limit=100${cursor}`);
    waiting.push(...games);
    if (!next || waiting.filter(isAttended).length >= SHOWN_AT_FIRST.listed) break;
    cursor = `&cursor=${encodeURIComponent(next)}`;
  }
  const { games: playing } = await readLobby("status=playing&limit=20");
  return [...waiting.filter(isAttended), ...playing, ...waiting.filter((table) => !isAttended(table))]
    .filter((table) => GAMES.has(table.game));
}

export function OpenTables() {
  const { value: tables, error } = useLoaded(listedTables, [useTick(REFRESH_MS)]);
  const [shown, more] = useShowMore(tables ?? [], SHOWN_AT_FIRST.listed);
  const badge = (table) => {
    const free = table.seats.filter((seat) => seat.name === null).length;
    return free && !table.rematch ? T.freeSeats(free) : T.watch;
  };
  return htm`
    <section class="stack">
      <h2>${T.openTables}</h2>
      ${error && htm`<p class="empty">${inWords(error)}</p>`}
      ${tables?.length === 0 && htm`<p class="empty">${T.noOpenTables}</p>`}
      ${shown.length > 0 && htm`
        <ul class="panel list">
          ${shown.map((table) => htm`
            <li key=${table.id}>
              <${TableLink} id=${table.id} game=${table.game} title=${table.title} createdAt=${table.created_at}
                badge=${badge(table)} names=${namesOf(table.seats).filter(Boolean)} />
            </li>`)}
        </ul>`}
      ${more}
    </section>`;
}
