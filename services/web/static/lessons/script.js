// Following a lesson's script. The server plays every move, so nothing here knows a rule.
//
// A lesson is `{id, title, about, steps}`, and each text is an `[english, french]` pair. A step has:
//
//   seed      deals a new table. Without one, the step goes on at the table of the step before.
//   before    `{seat, action}` moves that are played as the step opens
//   say       the idea
//   task      what the learner must do. A step without one is only read.
//   answer    an action that does it. `accepts(action)` may allow others.
//   choices   numbers to choose among instead, of which `right(view)` gives the right one
//   miss      what to say to a wrong number, or to a sound move that is not the task
//   done      what to say once it is done
//   spot      a selector for the part of the board to point at; `doneSpot` is the one for afterwards
//   Board     stands in for the game's board

import { post, randomKey, withRetries } from "../core/api.js";

export const ME = 0;

/** Builds the moves of one seat. */
export const playedBy = (seat) => (action) => ({ seat, action });

/** The learner's `{view, events}` at a table, which is a seed and its moves. */
export function dryRun(game, course, { seed, moves }) {
  const body = { game: game.name, seats: course.seats, seat: ME, seed, moves };
  return withRetries(() => post({ path: "dry-run", body, key: randomKey(), field: "view" }));
}

export const afterMove = ({ seed, moves }, action) => ({ seed, moves: [...moves, playedBy(ME)(action)] });

/** The table on which a step opens, given the one on which the step before it ended. */
export function opening({ seed, before = [] }, table) {
  return seed ? { seed, moves: before } : { seed: table.seed, moves: [...table.moves, ...before] };
}

/** The same, had every earlier step been given its own `answer`. */
export function openingAt(steps, index) {
  const ended = (table, step) => step.answer ? afterMove(opening(step, table), step.answer) : opening(step, table);
  return opening(steps[index], steps.slice(0, index).reduce(ended, null));
}

const spelled = (action) => JSON.stringify(action, Object.keys(action).sort());

export const isAsked = ({ accepts, answer }, action) =>
  accepts ? accepts(action) : spelled(action) === spelled(answer);
