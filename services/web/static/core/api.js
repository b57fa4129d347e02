// The HTTP API.

import { signal } from "./signal.js";

const PATIENCE_MS = 15_000;
const SLOW_MS = 1500;
const LONGEST_PAUSE_MS = 4000;

/** Tablée said no. If `status` is 0 it said nothing: no answer came, or one from a proxy or a portal. */
class Refusal extends Error {
  constructor(status, problem) {
    super(problem.detail ?? `HTTP ${status}`);
    this.status = status;
    this.code = problem.code;
    this.rule = problem.rule;
    this.field = problem.field;
  }

  /** Whether the outcome is unknown, so that the same request should be sent again. */
  get isPassing() {
    return (this.status === 0 || this.status >= 502) &&
      !["game_unreadable", "store_full"].includes(this.code);
  }
}

export const unreachable = () => new Refusal(0, { code: "unreachable" });

/** How many requests are taking long enough for the player to wonder. */
export const slowRequests = signal(0);

let clockLead = 0;

/** The server's time, whatever this device's clock says. */
export const serverNow = () => Date.now() + clockLead;

export const secondsUntil = (instant) => Math.max(0, Math.ceil((Date.parse(instant) - serverNow()) / 1000));

/** `crypto.randomUUID` is missing over plain HTTP. */
export function randomKey() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

async function refusalIn(response) {
  const isProblem = response.headers.get("Content-Type")?.startsWith("application/problem+json");
  const problem = isProblem && await response.json().catch(() => null);
  return problem?.code && problem.type === "about:blank"
    ? new Refusal(response.status, problem)
    : unreachable();
}

/** This keeps a proxy's prefix, and drops a password in the page's address, which `fetch` refuses. */
const urlOf = (path) => new URL(path, location.origin + location.pathname);

export async function request(path, { token = null, headers = {}, ...options }) {
  // `Authorization` is left to a proxy that asks for a password.
  const sent = { ...headers, ...(token && { "Tablee-Token": token }) };
  const response = await fetch(urlOf(`v1/${path}`), { cache: "no-store", headers: sent, ...options });
  const time = Number(response.headers.get("Server-Time"));
  if (time) clockLead = time - Date.now();
  if (!response.ok) throw await refusalIn(response);
  return response;
}

/** The answer's body, by `read`, within a time limit. `heldMs` is how long the server was asked to wait. */
export async function fetchBody(path, { heldMs = 0, signal = null, ...options }, read) {
  const limit = new AbortController();
  const abort = () => limit.abort();
  let isSlow = false;
  const timers = [
    setTimeout(abort, heldMs + PATIENCE_MS),
    setTimeout(() => {
      isSlow = true;
      slowRequests.set(slowRequests.value + 1);
    }, heldMs + SLOW_MS),
  ];
  signal?.addEventListener("abort", abort);
  try {
    return await read(await request(path, { ...options, signal: limit.signal }));
  } catch (error) {
    throw error instanceof Refusal ? error : unreachable();
  } finally {
    timers.forEach(clearTimeout);
    signal?.removeEventListener("abort", abort);
    if (isSlow) slowRequests.set(slowRequests.value - 1);
  }
}

/** Reads JSON that has this field. Any other is not Tablée's. */
export const jsonWith = (field) => async (response) => {
  const answer = await response.json();
  if (!(field in answer)) throw unreachable();
  return answer;
};

export const readView = (id, query = "", options = {}) =>
  fetchBody(`games/${id}${query && "?"}${query}`, options, jsonWith("seats"));
export const readLobby = (query) => fetchBody(`games?${query}`, {}, jsonWith("games"));
export const readRematch = (id, token) => fetchBody(`games/${id}/rematch`, { token }, jsonWith("asked"));

/** `field` is one that Tablée's answer is sure to have. */
export function post({ path, body = {}, token = null, key, headers: more = {}, field = "seats" }) {
  const headers = { ...more, "Idempotency-Key": key, "Content-Type": "application/json" };
  return fetchBody(path, { method: "POST", token, headers, body: JSON.stringify(body) }, jsonWith(field));
}

/** Waits, but no longer than until the network comes back. */
export function sleep(milliseconds) {
  return new Promise((resolve) => {
    const wake = () => {
      clearTimeout(timer);
      removeEventListener("online", wake);
      resolve();
    };
    const timer = setTimeout(wake, milliseconds);
    addEventListener("online", wake);
  });
}

/** Longer after each failure, and scattered, so that a class does not come back all in one instant. */
export const backOff = (failures) =>
  sleep(Math.min(250 * 2 ** failures, LONGEST_PAUSE_MS) * (0.5 + Math.random()));

/** Repeats a request while its outcome is unknown and `goOn` agrees. */
export async function withRetries(send, goOn = (failures) => failures < 3) {
  for (let failures = 0;; failures++) {
    try {
      return await send();
    } catch (error) {
      if (!error.isPassing || !goOn(failures)) throw error;
      await backOff(failures);
    }
  }
}

/** Posts a request that counts once, however many tries it takes. Unlike the outbox, it soon gives up. */
export function postOnce(request) {
  const key = randomKey();
  return withRetries(() => post({ ...request, key }));
}

/** A game's events up to `version`, as a token's seat saw them, or as `seat` did once it has ended. */
export async function readEvents(id, version, { token = null, seat = null, after = 0, lang = null }) {
  const events = [];
  const more = (seat === null ? "" : `&seat=${seat}`) + (lang ? `&lang=${lang}` : "");
  while (after + events.length < version) {
    const last = after + events.length;
    const path = `games/${id}/events?after=${last}&limit=${Math.min(version - last, 1000)}${more}`;
    const page = await fetchBody(path, { token }, jsonWith("events"));
    if (!page.events.length) break;
    events.push(...page.events);
  }
  return events.slice(0, version - after);
}

/** Every event of an ended game, secrets included. */
export const readLog = (id, token = null) =>
  fetchBody(`games/${id}/log`, { token }, async (response) => {
    const [_header, ...events] = (await response.text()).trim().split("\n").map((line) => JSON.parse(line));
    if (!events.length) throw unreachable();
    return events;
  });
