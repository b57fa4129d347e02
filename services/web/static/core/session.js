import { get, insist, pauseAfter, post, randomKey, readEvents } from "./api.js";
import { recall, remember } from "./memory.js";
import { signal } from "./signal.js";
import { readStream } from "./stream.js";
import { hasEnded, joining, note } from "./tables.js";

/**
 * One table, kept up to date through reloads, sleep and outages.
 *
 * A request is written down with its idempotency key before it is sent, and sent again until it is
 * answered, even by the next page. So a move is neither lost nor played twice.
 */
export class Session {
  /** `since` is the version at which the page arrived: later events are news. */
  state = signal({ view: null, events: [], since: 0, busy: false, reconnecting: false, failure: null });
  #line = null;
  #retry = null;
  #failures = 0;
  #token = null;
  #mustLoad = true;
  #closed = new AbortController();

  constructor(id, onRefusal) {
    this.id = id;
    this.onRefusal = onRefusal;
  }

  open() {
    const until = { signal: this.#closed.signal };
    const connect = () => this.#connect();
    document.addEventListener("visibilitychange", connect, until);
    for (const change of ["online", "offline"]) addEventListener(change, connect, until);
    const { unanswered } = recall(this.id);
    const delivered = unanswered && this.#deliver(unanswered);
    // A join decides through whose eyes the table is read, so it goes first.
    if (unanswered && !unanswered.token) delivered.then(() => this.#line || connect());
    else connect();
  }

  close() {
    this.#closed.abort();
    this.#hangUp();
  }

  act = (action) => this.#send("actions", { ...action, expected_version: this.state.value.view.version });
  say = (text) => this.#send("actions", { type: "say", text });
  join = (name) => this.#submit(joining(this.id, name));
  start = () => this.#send("start", {}, recall(this.id).hostToken ?? this.#token);
  comeBack = () => this.#send("return");

  leave = () => {
    const freesSeat = this.state.value.view.status === "waiting";
    return this.#submit({ path: `games/${this.id}/leave`, token: this.#token, freesSeat });
  };

  #update(changes) {
    this.state.set({ ...this.state.value, ...changes });
  }

  #send(route, body, token = this.#token) {
    return this.#submit({ path: `games/${this.id}/${route}`, body, token });
  }

  /** Resolves to whether the request was accepted. */
  async #submit(request) {
    if (this.state.value.busy) return false;
    const unanswered = { ...request, key: randomKey() };
    remember(this.id, { unanswered });
    return await this.#deliver(unanswered);
  }

  async #deliver(request) {
    this.#update({ busy: true });
    // The stream would take a token that has ended for a fault, and show a newcomer as a spectator.
    const changesSeat = request.freesSeat || !request.token;
    if (changesSeat) this.#hangUp();
    let accepted = true;
    try {
      const answer = await insist(() => post(request), () => {
        this.#update({ reconnecting: true });
        return !this.#closed.signal.aborted;
      });
      if (answer.token) remember(this.id, { token: answer.token });
      else if (request.freesSeat) remember(this.id, { token: null });
      else if (!this.#mustLoad && request.token === this.#token) this.#take(answer, answer.events ?? []);
    } catch (refusal) {
      if (refusal.isPassing) return false;
      accepted = false;
      this.onRefusal(refusal);
    }
    if (recall(this.id).unanswered?.key === request.key) remember(this.id, { unanswered: null });
    const mustReconnect = changesSeat || this.state.value.reconnecting || this.#seatChanged();
    if (mustReconnect) this.#connect();
    this.#update({ busy: false });
    return accepted;
  }

  #seatChanged() {
    return (recall(this.id).token ?? null) !== this.#token;
  }

  /** An answer and the stream both bring events, in either order: only the next one counts. */
  #take(view, news) {
    const known = this.state.value;
    const events = [...known.events];
    for (const event of news) if (event.version === events.length + 1) events.push(event);
    const isNewer = !known.view || view.version > known.view.version;
    if (isNewer && (view.status !== known.view?.status || view.status === "waiting")) note(view);
    this.#update({ events, view: isNewer ? view : known.view });
  }

  #hangUp() {
    clearTimeout(this.#retry);
    this.#line?.abort();
    this.#line = null;
  }

  async #connect() {
    this.#hangUp();
    if (this.#closed.signal.aborted) return;
    const line = this.#line = new AbortController();
    this.#mustLoad ||= this.#seatChanged();
    this.#token = recall(this.id).token ?? null;
    try {
      if (this.#mustLoad) await this.#load(line);
      if (line !== this.#line) return;
      // A browser has six connections to a host, so a hidden tab leaves its own to the others.
      if (!document.hidden && !this.#isComplete()) await this.#follow(line);
      if (line !== this.#line) return;
      if (document.hidden || this.#isComplete()) this.#update({ reconnecting: false });
      else this.#tryAgain();
    } catch (refusal) {
      if (line === this.#line) this.#recover(refusal);
    }
  }

  #isComplete() {
    const { view, events } = this.state.value;
    return hasEnded(view) && events.length >= view.version;
  }

  async #load(line) {
    const token = this.#token;
    const view = await get(`games/${this.id}`, token);
    const events = await readEvents(this.id, view.version, { token });
    if (line !== this.#line) return;
    this.#mustLoad = false;
    note(view);
    this.#update({ view, events, since: view.version, failure: null });
  }

  #follow(line) {
    const source = { id: this.id, token: this.#token, after: this.state.value.events.length, line };
    return readStream(source, ({ view, events, reset }) => {
      if (line !== this.#line) return;
      if (reset) {
        this.#mustLoad = true;
        this.#connect();
        return;
      }
      this.#failures = 0;
      this.#take(view, events);
      if (this.state.value.reconnecting) this.#update({ reconnecting: false });
    });
  }

  #recover(refusal) {
    if (refusal.code === "bad_token" && this.#token) {
      remember(this.id, { token: recall(this.id).spare ?? null, spare: null });
      this.onRefusal(refusal);
      this.#connect();
    } else if (refusal.isPassing || refusal.status === 429) this.#tryAgain();
    else this.#update({ failure: refusal, reconnecting: false });
  }

  #tryAgain() {
    this.#update({ reconnecting: true });
    this.#retry = setTimeout(() => this.#connect(), pauseAfter(this.#failures++));
  }
}
