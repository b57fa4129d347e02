// The HTTP API. Paths are relative, so the page also works under a proxy's prefix.

const PATIENCE_MS = 15_000;
const LONGEST_PAUSE_MS = 4000;

/** The server said no, or could not be reached: then `status` is 0. */
export class Refusal extends Error {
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

let clockLead = 0;

/** The server's time, whatever this device's clock says. */
export const serverNow = () => Date.now() + clockLead;

/** `crypto.randomUUID` is missing over plain HTTP. */
export function randomKey() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

export async function request(path, { token = null, headers = {}, ...options }) {
  let response;
  try {
    response = await fetch(`v1/${path}`, {
      cache: "no-store",
      headers: { ...headers, ...(token && { Authorization: `Bearer ${token}` }) },
      ...options,
    });
  } catch {
    throw unreachable();
  }
  const time = Number(response.headers.get("Server-Time"));
  if (time) clockLead = time - Date.now();
  if (!response.ok) throw new Refusal(response.status, await response.json().catch(() => ({})));
  return response;
}

async function whole(path, options, read = (response) => response.json()) {
  const limit = new AbortController();
  const timer = setTimeout(() => limit.abort(), PATIENCE_MS);
  try {
    return await read(await request(path, { ...options, signal: limit.signal }));
  } catch (error) {
    throw error instanceof Refusal ? error : unreachable();
  } finally {
    clearTimeout(timer);
  }
}

export const get = (path, token) => whole(path, { token });

export function post({ path, body = {}, token = null, key }) {
  const headers = { "Idempotency-Key": key, "Content-Type": "application/json" };
  return whole(path, { method: "POST", token, headers, body: JSON.stringify(body) });
}

/** Longer after each failure, and scattered, so that a class does not come back all in one instant. */
export const pauseAfter = (failures) =>
  Math.min(250 * 2 ** failures, LONGEST_PAUSE_MS) * (0.5 + Math.random());

/** Repeats a request while its outcome is unknown and `goOn` agrees. */
export async function insist(send, goOn = (failures) => failures < 3) {
  for (let failures = 0;; failures++) {
    try {
      return await send();
    } catch (error) {
      if (!error.isPassing || !goOn(failures)) throw error;
      await new Promise((resolve) => setTimeout(resolve, pauseAfter(failures)));
    }
  }
}

/** A game's events up to `version`, as a token's seat saw them, or as `seat` did once it has ended. */
export async function readEvents(id, version, { token = null, seat = null }) {
  const events = [];
  while (events.length < version) {
    const eyes = seat === null ? "" : `&seat=${seat}`;
    const page = await get(`games/${id}/events?after=${events.length}&limit=1000${eyes}`, token);
    if (!page.events.length) break;
    events.push(...page.events);
  }
  return events.slice(0, version);
}

/** Every event of an ended game, secrets included. */
export async function readLog(id) {
  const log = await whole(`games/${id}/log`, {}, (response) => response.text());
  return log.trim().split("\n").slice(1).map((line) => JSON.parse(line));
}
