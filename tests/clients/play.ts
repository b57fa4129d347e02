// Plays a game with the types that openapi-typescript made, and prints what it saw.

import createClient from "openapi-fetch";
import type { components, paths } from "./api.js";

declare const process: { argv: string[] };
type Schemas = components["schemas"];

const [baseUrl, game] = process.argv.slice(2) as [string, Schemas["TableForm"]["game"]];
const api = createClient<paths>({ baseUrl });

function answer<T>({ data, error }: { data?: T; error?: Schemas["Problem"] }): T {
  if (data === undefined) throw new Error(error?.detail);
  return data;
}

const textOf = (event: Schemas["SaidEvent"]): string => event.text;

const options = game === "nambarz" ? { rounds: 1 as const } : { majority: "absolute" as const };
const { id } = answer(
  await api.POST("/v1/games", { body: { game, seats: ["human", "easy", "easy"], options, bot_delay_ms: 0 } }),
);
const path = { id };
const seat = answer(await api.POST("/v1/games/{id}/join", { params: { path }, body: { name: "Ada" } }));
const headers = { Authorization: `Bearer ${seat.token}` };
const act = (body: Schemas["Action"]) => api.POST("/v1/games/{id}/actions", { params: { path }, headers, body });

let view: Schemas["View"] = answer(await act({ type: "say", text: "Bonne chance, Léa" }));
while (view.status === "playing") {
  const query: { after: number; wait: number } = { after: view.version, wait: 5 };
  view = view.waiting_for.includes(0)
    ? answer(await act(view.legal[0]))
    : answer(await api.GET("/v1/games/{id}", { params: { path, query }, headers }));
}

const { events } = answer(await api.GET("/v1/games/{id}/events", { params: { path }, headers }));
console.log(JSON.stringify({
  id,
  status: view.status,
  said: events.flatMap((event) => event.type === "said" ? [textOf(event)] : []),
  refusal: (await act({ type: "pass" })).error?.code,
  log: answer(await api.GET("/v1/games/{id}/log", { params: { path }, parseAs: "text" })),
}));
