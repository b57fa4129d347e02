// What follows from the events so far.

function stepOf(events, { version, step }) {
  let start = version - 1;
  while (events[start - 1]?.step === step) start--;
  return events.slice(start, step);
}

/** The cards laid in the round before this version, from its first top card on. */
export function laidBefore(events, version) {
  const past = events.slice(0, version - 1);
  return past.slice(past.findLastIndex((event) => event.type === "round_dealt"))
    .flatMap((event) => event.type === "round_dealt" ? [event.top] : event.laid ?? []);
}

/** A step's draws of penalty cards: two if a reshuffle came between them, and none with nothing to draw. */
export const penaltiesIn = (events, event) =>
  stepOf(events, event).filter(({ type }) => type === "penalty_drawn");

export const cardsIn = (penalties) => penalties.reduce((cards, { count }) => cards + count, 0);

/** The move with which a player went out in this event's step, if one did. */
export function winningMove(events, event) {
  const step = stepOf(events, event);
  return step.some(({ type }) => type === "seat_out") && step.find(({ type }) => type === "move_played");
}
