// A member's device: at its table during a round, and in the room between rounds.

import { fetchBody, jsonWith, post, randomKey } from "../../core/api.js";
import { texts } from "../../core/language.js";
import { isolated } from "../../core/names.js";
import { activeToken, forgetTable, heldSeats, takeSeat, tokensChanged } from "../../core/seats.js";
import { Button } from "../../ui/controls.js";
import { lazy } from "../../ui/lazy.js";
import { LoadingPage, Page } from "../../ui/page.js";
import { htm, useHidden, useLayoutEffect, useLoaded, useMemo, useSignal, useState } from "../../ui/view.js";
import { RoomError } from "../error.js";
import { isRunning, noteTable, tablesKept, useRoom } from "../room.js";
import { R, roomRefusal } from "../words.js";

const Join = lazy(() => import("./join.js"), "Join", LoadingPage);
const Table = lazy(() => import("../../screens/table.js"), "Table", LoadingPage);
const Standings = lazy(() => import("../standings.js"), "Standings");
const MyReviews = lazy(() => import("./reviews.js"), "MyReviews", () => null);
const ByOperation = lazy(() => import("../charts.js"), "ByOperation");

// How long a game's result stays once its round is over.
const RESULT_MS = 8000;

const M = texts({
  hello: [(who) => `Hello, ${who}!`, (who) => `Bonjour, ${who} !`],
  wait: [
    "Stay on this page: your game will start by itself.",
    "Reste sur cette page : ta partie va commencer toute seule.",
  ],
  nextRound: [
    "A round is under way. You will play in the next one.",
    "Une ronde est en cours. Tu joueras à la suivante.",
  ],
  others: ["The other tables are still playing.", "Les autres tables jouent encore."],
  nextDeal: ["A new game starts in a moment.", "Une nouvelle partie commence dans un instant."],
  over: [(number) => `Round ${number} is over.`, (number) => `La ronde ${number} est finie.`],
  back: ["Back to the room", "Retour à la salle"],
  notYou: [
    (who) => `Not ${who}? Ask the host to free this name.`,
    (who) => `Tu n’es pas ${who} ? Demande à l’hôte de libérer ce prénom.`,
  ],
  freed: [
    "To play, type the code and choose your name again.",
    "Pour jouer, tape le code et choisis de nouveau ton prénom.",
  ],
  myWork: ["My calculations", "Mes calculs"],
});

function MyWork({ room, token }) {
  const load = () => fetchBody(`rooms/${room.id}/progress`, { token }, jsonWith("members"));
  const mine = useLoaded(load, [room.round?.number, room.round?.status]).value?.members[0];
  return mine?.unaided + mine?.hinted + mine?.wrong > 0 && htm`
    <section class="panel stack"><h2>${M.myWork}</h2><${ByOperation} counts=${mine} /></section>`;
}

function BetweenGames({ room, token, news }) {
  const me = isolated(room.names[room.you]);
  return htm`
    <${Page} title=${room.name} kind="narrow stack loose">
      <section class="panel stack greeting">
        <h2>${M.hello(me)}</h2>
        <p class="lead" role="status">${news}</p>
        <p class="aside">${M.notYou(me)}</p>
      </section>
      <div class="pair">
        ${room.standings.length > 0 && htm`
          <section class="panel stack"><h2>${R.standings}</h2><${Standings} room=${room} /></section>`}
        <${MyWork} room=${room} token=${token} />
        ${tablesKept(room.id).length > 0 && htm`<${MyReviews} room=${room} />`}
      </div>
    <//>`;
}

/** Asking for a seat ends its earlier token, so it is asked for only while this browser holds none. */
function AtTable({ room, token, table, onLeave }) {
  const held = heldSeats(table.id).length > 0;
  const isWanted = !useHidden() && !held && table.status === "playing";
  const key = useMemo(randomKey, [held]);
  const { error } = useLoaded(async () => {
    if (!isWanted) return;
    const view = await post({ path: `rooms/${room.id}/seat`, token, key });
    takeSeat(view.id, view.token, view.you);
  }, [isWanted, room.round.status]);
  const awaited = room.round.repeat ? M.nextDeal : M.others;
  const afterwards = isRunning(room)
    ? htm`<p class="lead" role="status">${awaited}</p>`
    : htm`
      <p class="lead" role="status">${M.over(room.round.number)}</p>
      <${Button} class="button primary large" onClick=${onLeave}>${M.back}<//>`;
  if (held) return htm`<${Table} route=${{ screen: "table", id: table.id }} afterwards=${afterwards} />`;
  if (isWanted && (!error || error.isPassing)) return htm`<${LoadingPage} error=${error} />`;
  const news = !error || error.code === "not_seated" ? awaited : roomRefusal(error);
  return htm`<${BetweenGames} room=${room} token=${token} news=${news} />`;
}

/** The table to show: the member's own during a round, and for a moment after it. */
function useTable(room) {
  const table = room?.round?.tables.find(({ id, members }) => id && members.includes(room.you));
  const isOn = Boolean(table) && isRunning(room);
  const [seen, setSeen] = useState(null);
  useLayoutEffect(() => {
    if (isOn) {
      noteTable(room.id, table.id);
      scrollTo(0, 0);
      return setSeen(table.id);
    }
    const timer = setTimeout(setSeen, RESULT_MS, null);
    return () => clearTimeout(timer);
  }, [isOn, table?.id]);
  return [isOn || table?.id === seen ? table : null, () => setSeen(null)];
}

function InRoom({ id, token }) {
  const { room, failure } = useRoom(id, token);
  const [table, leave] = useTable(room);
  useSignal(tokensChanged);
  if (failure) return htm`<${RoomError} id=${id} failure=${failure} />`;
  if (!room) return htm`<${LoadingPage} />`;
  if (table) return htm`<${AtTable} key=${table.id} room=${room} token=${token} table=${table} onLeave=${leave} />`;
  const hasMissedIt = isRunning(room) && !room.round.repeat && room.round.tables.length > 0;
  return htm`<${BetweenGames} room=${room} token=${token} news=${hasMissedIt ? M.nextRound : M.wait} />`;
}

export function Member({ id }) {
  useSignal(tokensChanged);
  const token = activeToken(id);
  useLayoutEffect(() => {
    // The next child to take this device must find nothing of the last one's games.
    if (!token) tablesKept(id).forEach(forgetTable);
  }, [token]);
  return token ? htm`<${InRoom} key=${token} id=${id} token=${token} />` : htm`<${Join} news=${M.freed} />`;
}
