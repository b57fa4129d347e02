// The client's public names. Whatever else client.js exports is for the web page, and may change.

/** The API's JSON. Its other fields depend on the game, and /openapi.json describes them. */
// deno-lint-ignore no-explicit-any
export type Json = { [field: string]: any };

export interface Action extends Json {
  type: string;
}

export interface GameEvent extends Json {
  version: number;
  type: string;
  at: string;
  /** With `lang`, the event as a sentence. In a `said` event it is the message, with or without `lang`. */
  text?: string;
  /** With `lang`, a `said` event as a sentence. */
  sentence?: string;
}

export interface Result extends Json {
  winners: number[];
}

export interface View extends Json {
  id: string;
  game: string;
  version: number;
  status: "waiting" | "playing" | "finished" | "abandoned";
  seats: Json[];
  /** The viewer's seat, or null for a spectator. */
  you: number | null;
  waiting_for: number[];
  legal: Action[];
  result: Result | null;
  /** With `lang`, the position in a few lines. */
  text?: string;
  /** With `lang`, a phrase for each entry of `legal`. */
  legal_text?: string[];
}

export interface Message {
  view: View;
  events: GameEvent[];
  /** The history has been replaced: drop the events that you have. */
  reset?: boolean;
}

export interface Options {
  /** Adds words in this language to every view and event. */
  lang?: "en" | "fr";
  /** For how many seconds a call that fails is repeated. The default is 60. */
  patience?: number;
}

export interface GameReader {
  readonly id: string;
  /** The game as it stands. */
  view(): Promise<View>;
  /** Every event so far. Given an earlier answer, it fetches only what is new. */
  events(known?: readonly GameEvent[]): Promise<GameEvent[]>;
  /** Each stream message past this version, until the game ends. It reconnects by itself. */
  follow(after?: number): AsyncGenerator<Message, void, undefined>;
  /** The ended game as JSON Lines, secrets included. */
  log(): Promise<string>;
}

/** A game on a server, read as a spectator. */
export interface Table extends GameReader {
  /** The invitation, which holds no token. */
  readonly link: string;
  /** For the host's routes, if `create` gave this object. */
  readonly hostToken: string | null;
  /** Takes the lowest free seat. With `bot`, it shows as a program's. */
  join(name: string, options?: { bot?: boolean }): Promise<Seat>;
}

/** A place at a game. Its reads show what that seat may see. */
export interface Seat extends GameReader {
  /** Opens this seat in a browser, or in `resume`. It holds the token: keep it secret. */
  readonly link: string;
  /** Plays an action once, however often it must be sent. */
  act(action: Action): Promise<View & { events: GameEvent[] }>;
  /** Plays what `choose` returns whenever the seat is waited for. Gives null if the game is abandoned. */
  play(choose: (view: View, events: GameEvent[]) => Action | Promise<Action>): Promise<Result | null>;
  /** Before the start, frees the seat. After it, a bot plays the seat. */
  leave(): Promise<View>;
}

export interface Server {
  /** Makes a table. Each seat is "human" or a bot's level, and `settings` are the route's fields. */
  create(game: string, seats: readonly string[], settings?: Json): Promise<Table>;
  /** The table with this id or link, after checking that it exists. */
  table(id: string): Promise<Table>;
  /** Sits with others who seek the same. Until the game starts, 45 s without a read frees the seat. */
  seek(game: string, seats: number, name: string, options?: { bot?: boolean; pool?: string }): Promise<Seat>;
}

/** The server at this address. `key` is its create key, if it has one. Nothing is sent yet. */
export function connect(url: string | URL, options?: Options & { key?: string }): Server;

/** The seat of a link from `Seat.link` or from the web page. */
export function resume(link: string | URL, options?: Options): Promise<Seat>;

/** The server said no, or an argument cannot be used. */
export class Refusal extends Error {
  private constructor();
  readonly status: number;
  readonly code: string;
  readonly detail: string;
  /** The problem's other fields, such as `rule` or `field`. */
  readonly facts: Json;
}

/** The server gave no usable answer in time. A write may or may not have been stored. */
export class Unavailable extends Error {}
