import { backOff, readEvents, readView, sleep } from "./api.js";
import { Connection, gameFeed, reconnecting } from "./connection.js";
import { wasErased } from "./erasure.js";
import { recall } from "./memory.js";
import { kindOf, outcome, send, unanswered } from "./outbox.js";
import {
  dropToken,
  forgetWords,
  heldSeats,
  hostToken,
  identify,
  readingToken,
  takeSeat,
  tokensChanged,
  tokensOf,
  unidentified,
} from "./seats.js";
import { signal } from "./signal.js";
import { hasEnded, note } from "./tables.js";

// The only answers after which it is no use asking again.
const FINAL = ["no_such_game", "game_unreadable", "bad_token"];
const ENDS_A_TOKEN = ["seat_removed", "token_reissued"];
// An ended game has no stream to tell of an erasure.
const ENDED_POLL_MS = 10_000;

/** One table through one seat's eyes, kept up to date through reloads, sleep and outages. */
export class Session {
  /** `since` is the version at which the page arrived: later events are news. */
  state = signal({ view: null, events: [], since: 0, failure: null, lostSeat: false });
  #connection;
  #controller = null;
  #token = null;
  #mustLoad = true;
  #isCovered = false;
  #closed = new AbortController();

  constructor(id, onRefusal) {
    this.id = id;
    this.onRefusal = onRefusal;
    this.#connection = new Connection(gameFeed(id));
  }

  open() {
    const until = { signal: this.#closed.signal };
    const restart = () => {
      this.#disconnect();
      this.#follow();
    };
    document.addEventListener("visibilitychange", restart, until);
    for (const change of ["online", "offline"]) addEventListener(change, restart, until);
    const stops = [
      tokensChanged.listen(() => this.#follow()),
      unanswered.listen(() => this.#follow()),
      outcome.listen(({ request, answer }) => {
        const isOurs = request.id === this.id && request.token === this.#token && !this.#mustLoad;
        if (!isOurs || !answer?.events) return;
        this.#take(answer, answer.events);
        // Events before these are missing, so the connection is behind.
        if (answer.version > this.state.value.events.length) restart();
      }),
    ];
    this.#closed.signal.addEventListener("abort", () => stops.forEach((stop) => stop()));
    this.#follow();
  }

  close() {
    this.#closed.abort();
    this.#disconnect();
    reconnecting.set(false);
  }

  /** Answers the question that the view of this `version` asked. */
  act = (action, version) => this.#send("actions", { ...action, expected_version: version });
  say = (text) => send(this.id, "actions", { type: "say", text }, this.#token);
  start = () => this.#send("start", {}, hostToken(this.id) ?? this.#token);
  comeBack = () => this.#send("return");
  leave = () => this.#send("leave");

  /** Reads the whole game again, when its history is no longer the one that the page has. */
  reload() {
    this.#mustLoad = true;
    this.#disconnect();
    this.#follow();
  }

  /** Reads the table as a spectator, until `uncover` or `playAs`. */
  cover = () => this.#setCovered(true);
  uncover = () => this.#setCovered(false);

  playAs = ({ token, seat }) => {
    this.#isCovered = false;
    takeSeat(this.id, token, seat);
  };

  /** Whether a request other than a message awaits its answer. */
  get isBusy() {
    return unanswered.value.some((request) => request.id === this.id && kindOf(request) !== "say");
  }

  #setCovered(isCovered) {
    this.#isCovered = isCovered;
    this.#follow();
  }

  async #send(route, body = {}, token = this.#token) {
    return !this.isBusy && await send(this.id, route, body, token);
  }

  #update(changes) {
    this.state.set({ ...this.state.value, ...changes });
  }

  /** An answer and the connection both bring events, in either order: only the next one counts. */
  #take(view, news) {
    const known = this.state.value;
    const events = [...known.events];
    for (const event of news) if (event.version === events.length + 1) events.push(event);
    if (events.length === known.events.length) return;
    note(view);
    this.#update({ events, view: view.version > known.view.version ? view : known.view });
    if (news.some(({ type }) => ENDS_A_TOKEN.includes(type))) {
      // A token that this misses is found out when it is next used.
      this.#identify(tokensOf(this.id)).catch(() => null);
    }
  }

  #disconnect() {
    this.#controller?.abort();
    this.#controller = null;
  }

  /** Connects with the token that is wanted now, unless it is connected so already. */
  #follow() {
    // The stream would take a token that has ended for a fault, and show a newcomer as a spectator.
    const changesSeat = (request) =>
      kindOf(request) === "join" ||
      kindOf(request) === "leave" && this.state.value.view?.status === "waiting";
    const mustWait = unanswered.value.some((request) => request.id === this.id && changesSeat(request));
    if (mustWait || this.#closed.signal.aborted) return this.#disconnect();
    // A room's table has no spectators, so there the screen alone hides the hand.
    const token = this.#isCovered && !recall(this.id).room ? null : readingToken(this.id);
    if (this.#controller && token === this.#token) return;
    this.#disconnect();
    this.#mustLoad ||= token !== this.#token;
    this.#token = token;
    this.#controller = new AbortController();
    this.#run(token, this.#controller.signal);
  }

  async #run(token, signal) {
    let failures = 0;
    let isAfterGap = false;
    const onMessage = ({ view, events, reset }) => {
      if (signal.aborted) return;
      failures = 0;
      if (reset) return this.reload();
      // If this fails, the next gap brings another try.
      if (isAfterGap) this.#checkWords(view, token, signal).catch(() => null);
      isAfterGap = false;
      this.#take(view, events);
      reconnecting.set(false);
    };
    for (let isFirst = true; !signal.aborted; isFirst = false) {
      isAfterGap = true;
      try {
        const { view, events } = this.state.value;
        if (this.#mustLoad) await this.#load(token, signal);
        else if (this.#canRest()) return reconnecting.set(false);
        else if (hasEnded(view) && events.length >= view.version) await this.#recheck(token, signal, isFirst);
        else await this.#connection.read({ token, after: events.length, signal }, onMessage);
      } catch (refusal) {
        if (signal.aborted) return;
        if (refusal.code === "bad_token" && token) {
          this.#lose(refusal);
          return dropToken(this.id, token);
        }
        reconnecting.set(!FINAL.includes(refusal.code));
        if (refusal.code === "no_such_game") forgetWords(this.id);
        if (FINAL.includes(refusal.code)) return this.#update({ failure: refusal });
        await backOff(failures++);
      }
    }
  }

  /** A hidden tab goes on only to tell a player that it is their turn. */
  #canRest() {
    const { view, events } = this.state.value;
    return document.hidden && (hasEnded(view) && events.length >= view.version || !heldSeats(this.id).length);
  }

  async #checkWords(view, token, signal) {
    if (await wasErased(this.state.value, view, token) && !signal.aborted) this.reload();
  }

  /** Nothing waits on this, so a server that is out of reach is not worth a word. */
  async #recheck(token, signal, isAtOnce) {
    reconnecting.set(false);
    if (!isAtOnce) await sleep(ENDED_POLL_MS);
    if (signal.aborted) return;
    try {
      await this.#checkWords(await readView(this.id, "", { token, signal }), token, signal);
    } catch (refusal) {
      if (!refusal.isPassing) throw refusal;
    }
  }

  async #identify(tokens) {
    const refusal = await identify(this.id, tokens);
    if (refusal) this.#lose(refusal);
  }

  #lose(refusal) {
    this.#update({ lostSeat: true });
    this.onRefusal(refusal);
  }

  async #load(token, signal) {
    await this.#identify(unidentified(this.id));
    if (signal.aborted) return;
    const view = await readView(this.id, "", { token, signal });
    const events = await readEvents(this.id, view.version, { token });
    if (signal.aborted) return;
    this.#mustLoad = false;
    note(view);
    this.#update({ view, events, since: view.version, failure: null });
    reconnecting.set(false);
    // From now on, another tab's choice of seat does not change this one's.
    if (view.you !== null) takeSeat(this.id, token, view.you);
  }
}
