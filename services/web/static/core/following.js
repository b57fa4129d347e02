// How news of all this browser's tables reaches the home page: by one stream, and by polls for the tables
// that the stream does not carry.

import { backOff, readView, sleep } from "./api.js";
import { readStream, STREAM_RETRY_MS } from "./connection.js";
import { recall, remember } from "./memory.js";
import { activeToken, dropToken, forgetWords, hostToken, identify, tokensOf, unidentified } from "./seats.js";
import { DAY_SECONDS, hasEnded, note } from "./tables.js";

const MOST_STREAMED = 500;
const TABLES_PER_POLL = 10;
const POLL_MS = { first: 2000, shown: 5000, hidden: 20_000 };
// Only an erasure or a deletion changes an ended game.
const ENDED_MS = { listed: 30_000, other: DAY_SECONDS * 1000 };

let pollsUntil = 0;

/** A seeker's token would keep its seat for someone who no longer waits there. */
const tokenFor = (id) => recall(id).seeking ? null : activeToken(id) ?? hostToken(id);

class Following {
  #streamed = new Set();
  #gone = new Set();
  #askedAt = new Map();

  constructor({ ids, isListed, onView, signal }) {
    this.ids = ids;
    this.isListed = isListed;
    this.onView = onView;
    this.signal = signal;
  }

  /** The tables to ask about: those that have waited longest first, and running ones before ended ones. */
  #due() {
    const isStale = (table) =>
      Date.now() - (table.checkedAt ?? 0) > ENDED_MS[this.isListed(table.id) ? "listed" : "other"];
    const askedAt = ({ id }) => this.#askedAt.get(id) ?? 0;
    return this.ids.filter((id) => !this.#streamed.has(id) && !this.#gone.has(id))
      .map((id) => ({ id, ...recall(id) }))
      .filter((table) => table.game && (!hasEnded(table) || isStale(table)))
      .sort((one, other) => askedAt(one) - askedAt(other) || Number(hasEnded(one)) - Number(hasEnded(other)))
      .map(({ id }) => id);
  }

  async #take(view, token) {
    const { id } = view;
    // The player may have just removed it.
    if (!recall(id).game) return;
    note(view);
    if (hasEnded(view)) remember(id, { checkedAt: Date.now() });
    // A game that a seek found may have begun after this browser's seat was freed.
    const wasSought = recall(id).seeking && view.status !== "waiting";
    await identify(id, wasSought ? tokensOf(id) : unidentified(id).filter((each) => each.token !== token));
    if (wasSought && tokensOf(id).length) remember(id, { seeking: null });
    this.onView(id, view);
  }

  #refused(id, { code }, token) {
    if (code === "bad_token" && token) dropToken(id, token);
    if (code === "no_such_game") {
      this.#gone.add(id);
      forgetWords(id);
      this.onView(id, null);
    }
  }

  async stream() {
    while (!this.signal.aborted) {
      const tokens = new Map(this.#due().slice(0, MOST_STREAMED).map((id) => [id, tokenFor(id)]));
      if (!tokens.size || Date.now() < pollsUntil) {
        await sleep(POLL_MS.shown);
        continue;
      }
      const body = JSON.stringify({ games: [...tokens].map(([id, token]) => ({ id, token })) });
      const options = { method: "POST", headers: { "Content-Type": "application/json" }, body };
      let wasRefused = false;
      const hasWorked = await readStream("stream", options, this.signal, ({ id, view, error }) => {
        if (error || hasEnded(view)) this.#streamed.delete(id);
        else this.#streamed.add(id);
        wasRefused ||= Boolean(error);
        if (error) this.#refused(id, error, tokens.get(id));
        else this.#take(view, tokens.get(id)).catch(() => null);
      });
      this.#streamed.clear();
      if (hasWorked) await (wasRefused ? sleep(POLL_MS.shown) : backOff(2));
      else if (!this.signal.aborted) pollsUntil = Date.now() + STREAM_RETRY_MS;
    }
  }

  async poll() {
    // The stream gets its chance first, and a tab that has just been hidden is up to date.
    if (document.hidden || Date.now() >= pollsUntil) await sleep(POLL_MS.first);
    while (!this.signal.aborted) {
      await Promise.all(this.#due().slice(0, TABLES_PER_POLL).map((id) => this.#ask(id)));
      await sleep(document.hidden ? POLL_MS.hidden : POLL_MS.shown);
    }
  }

  async #ask(id) {
    const token = tokenFor(id);
    this.#askedAt.set(id, Date.now());
    try {
      const view = await readView(id, "", { token, signal: this.signal });
      // What the stream has brought meanwhile may be newer.
      if (!this.#streamed.has(id)) await this.#take(view, token);
    } catch (refusal) {
      // If a poll fails too, the fault is not the stream's, which gets another try.
      if (refusal.isPassing && !this.signal.aborted) pollsUntil = 0;
      this.#refused(id, refusal, token);
    }
  }
}

/**
 * Keeps what is noted of the tables `ids` up to date, and calls `onView(id, view)`, until the function that
 * it returns is called. The view of a deleted game is null. A hidden tab only polls.
 */
export function follow(ids, isListed, onView) {
  const stopping = new AbortController();
  const following = new Following({ ids, isListed, onView, signal: stopping.signal });
  if (!document.hidden) following.stream();
  following.poll();
  return () => stopping.abort();
}
