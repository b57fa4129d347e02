// What happened, in words.

import { language, listOf } from "../core/language.js";
import { Avatar, nameOf } from "../ui/people.js";
import { htm, useMemo } from "../ui/view.js";
import { T } from "../words/common.js";
import { EVENTS } from "../words/events.js";

const STORY_LINES = 150;

function sentence(game, view, events, event) {
  const who = event.seat === undefined ? null : nameOf(view, event.seat);
  if (event.type === "game_finished") {
    const { winners } = event.result;
    return T.wins(listOf(winners.map((seat) => nameOf(view, seat))), winners.length);
  }
  return event.type in EVENTS ? EVENTS[event.type](who, event) : game.describe(event, who, view, events);
}

/** The last `limit` events that have something to say, oldest first. */
function useLines({ game, view, events }, limit, isWanted = (_event) => true) {
  return useMemo(() => {
    const lines = [];
    for (let index = events.length - 1; index >= 0 && lines.length < limit; index--) {
      const event = events[index];
      const text = isWanted(event) && sentence(game, view, events, event);
      if (text) lines.unshift({ ...event, text });
    }
    return lines;
  }, [events, view, language.value]);
}

export function Latest(table) {
  const lines = useLines(table, 2, (event) => event.type !== "seat_joined");
  return htm`
    <div class="latest" aria-live=${table.isReplay ? "polite" : null}>
      ${lines.map(({ version, text }) => htm`<p key=${version}>${text}</p>`)}
    </div>`;
}

export function Story(table) {
  const lines = useLines(table, STORY_LINES, (event) => table.isReplay || event.type !== "said");
  return htm`
    <section class="panel story">
      <h2>${T.story}</h2>
      <ol reversed tabindex="0" aria-label=${T.story}>
        ${[...lines].reverse().map(({ version, seat, text }) => htm`
          <li key=${version} class=${seat === undefined ? "general" : ""}>
            ${seat !== undefined && htm`<${Avatar} view=${table.view} seat=${seat} />`}<span>${text}</span>
          </li>`)}
      </ol>
    </section>`;
}

/** Reads the news to a screen reader. */
export function Announcer(table) {
  const lines = useLines(table, 8, (event) => event.version > table.since);
  return htm`
    <div class="unseen" role="log">
      ${lines.map(({ version, text }) => htm`<p key=${version}>${text}</p>`)}
    </div>`;
}
