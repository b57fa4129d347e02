import { get } from "../core/api.js";
import { dateOf } from "../core/language.js";
import { device, myTables } from "../core/memory.js";
import { go, links } from "../core/routes.js";
import { createTable, hasEnded, note } from "../core/tables.js";
import { GAMES } from "../games/index.js";
import { Button, Dialog, useName } from "../ui/controls.js";
import { Icon } from "../ui/icons.js";
import { Page, RulesButton } from "../ui/page.js";
import { by, htm, useKept, useLoaded, useState, useTick } from "../ui/view.js";
import { LEVELS, T } from "../words/common.js";
import { inWords } from "../words/refusals.js";

const REFRESH_MS = 5000;
const SHOWN_AT_FIRST = 3;

/** Returns whether a table is being made, and the function that makes one and goes to it. */
export function useCreation(onRefusal) {
  const [isBusy, setBusy] = useState(false);
  const create = async (form, name) => {
    setBusy(true);
    try {
      go(links.table(await createTable(form, name)));
    } catch (refusal) {
      onRefusal(refusal);
      setBusy(false);
    }
  };
  return [isBusy, create];
}

function QuickGame({ game, onClose }) {
  const [name, nameField] = useName(false);
  const [refusal, setRefusal] = useState(null);
  const [isBusy, create] = useCreation(setRefusal);
  const [options, setOptions] = useKept(`quick.${game.name}`, "", {}, device);
  const play = (level) => {
    const seats = ["human", ...Array(game.usualSeats - 1).fill(level)];
    const form = { game: game.name, seats, options, turn_seconds: null, bot_delay_ms: game.botDelayMs };
    create(form, name || T.guest);
  };
  return htm`
    <${Dialog} title=${T.againstBots(game.title)} onClose=${onClose}>
      ${nameField}
      ${game.QuickOptions && htm`<${game.QuickOptions} options=${options} onChange=${setOptions} />`}
      <div class="levels">
        ${LEVELS.map((level, index) => htm`
          <${Button} off=${isBusy} onClick=${() => play(level)} data-first=${index === 0 ? "" : null}>
            <span class="stars" aria-hidden="true">${"★".repeat(index + 1)}</span>${T[level]}
          <//>`)}
      </div>
      ${refusal && htm`<p class="note" role="alert">${inWords(refusal)}</p>`}
    <//>`;
}

function GameCard({ game }) {
  const [isAsking, setAsking] = useState(false);
  return htm`
    <section class="game-card panel" aria-label=${game.title}>
      <div class="cover ${game.name}" aria-hidden="true"><${game.Cover} /></div>
      <div class="stack">
        <div class="spread"><h2>${game.title}</h2><${RulesButton} game=${game} /></div>
        <p>${game.words.pitch} <span class="muted">${T.players(...game.seats)}</span></p>
        <div class="row fill">
          <${Button} class="button primary" icon="play" onClick=${() => setAsking(true)}>${T.playBots}<//>
          <a class="button" href=${links.setup(game.name)}>${T.playFriends}</a>
        </div>
      </div>
      ${isAsking && htm`<${QuickGame} game=${game} onClose=${() => setAsking(false)} />`}
    </section>`;
}

const TableLink = ({ id, game, names, createdAt, badge, isUrgent }) =>
  htm`
    <li>
      <a class="table-link" href=${links.table(id)}>
        <span class="grow">
          <span class="clip">
            <strong>${GAMES.get(game).title}</strong>
            ${names.map((name, index) => htm`${index ? ", " : " · "}<bdi>${name}</bdi>`)}
          </span>
          <span class="aside">${dateOf(createdAt)}</span>
        </span>
        <span class=${isUrgent ? "badge urgent" : "badge"}>${badge}</span>
        <${Icon} name="next" />
      </a>
    </li>`;

/** Brings the running tables up to date, and returns those that wait for this player. */
async function refresh(tables) {
  const views = await Promise.all(
    tables.filter((table) => !hasEnded(table)).map(async ({ id, token }) => {
      const view = await get(`games/${id}`, token).catch(() => null);
      if (view) note(view);
      return view;
    }),
  );
  return views.filter((view) => view?.waiting_for.includes(view.you)).map((view) => view.id);
}

function MyGames({ tick }) {
  const [limit, setLimit] = useState(SHOWN_AT_FIRST);
  const tables = myTables().filter((table) => GAMES.has(table.game));
  const shown = tables.sort(by(hasEnded)).slice(0, limit);
  const { value: awaited = [] } = useLoaded(() => refresh(shown), [tick, limit]);
  if (!tables.length) return null;
  return htm`
    <section class="stack">
      <h2>${T.myGames}</h2>
      <ul class="panel list">
        ${shown.map((table) => {
          const isUrgent = awaited.includes(table.id);
          return htm`
            <${TableLink} ...${table} isUrgent=${isUrgent}
              badge=${isUrgent ? T.yourTurn : T[table.status]} />`;
        })}
      </ul>
      ${tables.length > limit && htm`<${Button} onClick=${() => setLimit(limit * 3)}>${T.showMore}<//>`}
    </section>`;
}

async function listedTables() {
  const pages = await Promise.all(
    ["waiting", "playing"].map((status) => get(`games?status=${status}&limit=20`)),
  );
  return pages.flatMap((page) => page.games).filter((table) => GAMES.has(table.game));
}

function OpenTables({ tick }) {
  const { value: tables, error } = useLoaded(listedTables, [tick]);
  const badge = (table) => {
    const free = table.seats.filter((seat) => seat.name === null).length;
    return free && !table.rematch ? T.freeSeats(free) : T.watch;
  };
  return htm`
    <section class="stack">
      <h2>${T.openTables}</h2>
      ${error && htm`<p class="empty">${inWords(error)}</p>`}
      ${tables?.length === 0 && htm`<p class="empty">${T.noOpenTables}</p>`}
      ${tables?.length > 0 && htm`
        <ul class="panel list">
          ${tables.map((table) => htm`
            <${TableLink} id=${table.id} game=${table.game} createdAt=${table.created_at}
              badge=${badge(table)}
              names=${table.seats.map((seat) => seat.name).filter(Boolean)} />`)}
        </ul>`}
    </section>`;
}

export function Home() {
  const tick = useTick(REFRESH_MS);
  // Someone with a game under way has most likely come back for it.
  const [isReturning] = useState(() => myTables().some((table) => !hasEnded(table)));
  return htm`
    <${Page} kind="home">
      <h1>${T.welcome}</h1>
      ${isReturning && htm`<${MyGames} tick=${tick} />`}
      <div class="pair games">${[...GAMES.values()].map((game) => htm`<${GameCard} game=${game} />`)}</div>
      <${OpenTables} tick=${tick} />
      ${!isReturning && htm`<${MyGames} tick=${tick} />`}
    <//>
    <footer>${T.unofficial} <a href="docs">${T.apiReference}</a></footer>`;
}
