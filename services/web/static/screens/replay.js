import { get, insist, readEvents } from "../core/api.js";
import { absolute, links } from "../core/routes.js";
import { Seats } from "../table/seats.js";
import { Latest, Story } from "../table/story.js";
import { Button, CopyField } from "../ui/controls.js";
import { Page } from "../ui/page.js";
import { htm, useEffect, useLoaded, useMemo, useRef, useState } from "../ui/view.js";
import { T } from "../words/common.js";
import { inWords } from "../words/refusals.js";

const PACE_MS = 1100;
// Browsers limit how often the address may change, and a slider would pass that limit.
const ADDRESS_DELAY_MS = 150;

/** The last version of each step, from the deal on. */
function stepsOf(events) {
  const start = events.findIndex((event) => event.type === "game_started");
  return [...new Set(events.slice(start).map((event) => event.step))];
}

/** Reads views one at a time, skipping those that a slider has already left behind. */
function useViews(id) {
  return useMemo(() => {
    const views = new Map();
    let queue = Promise.resolve();
    let wanted;
    return (at, seat) => {
      const path = wanted = `games/${id}?at=${at}${seat === null ? "" : `&seat=${seat}`}`;
      const read = async () => {
        if (path === wanted && !views.has(path)) views.set(path, await insist(() => get(path)));
        return views.get(path);
      };
      return queue = queue.then(read, read);
    };
  }, [id]);
}

function useArrowKeys(onStep) {
  const latest = useRef();
  latest.current = onStep;
  useEffect(() => {
    const press = ({ key, target, altKey }) => {
      const by = { ArrowLeft: -1, ArrowRight: 1 }[key];
      if (by && !altKey && !target.closest("input, select, dialog")) latest.current(by);
    };
    addEventListener("keydown", press);
    return () => removeEventListener("keydown", press);
  }, []);
}

function Transport({ index, last, onMove }) {
  const [isPlaying, setPlaying] = useState(false);
  const moveTo = (next) => {
    setPlaying(false);
    onMove(Math.max(0, Math.min(next, last)));
  };
  const toggle = () => {
    if (index === last) onMove(0);
    setPlaying(!isPlaying);
  };
  useArrowKeys((by) => moveTo(index + by));
  useEffect(() => {
    if (index === last) setPlaying(false);
    const timer = isPlaying && index < last && setTimeout(() => onMove(index + 1), PACE_MS);
    return () => clearTimeout(timer);
  }, [isPlaying, index]);
  return htm`
    <input type="range" min="0" max=${last} value=${index} aria-label=${T.moment}
      aria-valuetext=${T.stepOf(index, last)} onInput=${({ target }) => moveTo(Number(target.value))} />
    <div class="row transport">
      <${Button} icon="first" label=${T.toStart} off=${index === 0} onClick=${() => moveTo(0)} />
      <${Button} icon="previous" label=${T.stepBack} off=${index === 0} onClick=${() => moveTo(index - 1)} />
      <${Button} class="button primary" icon=${isPlaying ? "pause" : "play"}
        label=${isPlaying ? T.pause : T.playOn} onClick=${toggle} />
      <${Button} icon="next" label=${T.stepOn} off=${index === last} onClick=${() => moveTo(index + 1)} />
      <${Button} icon="last" label=${T.toEnd} off=${index === last} onClick=${() => moveTo(last)} />
      <span class="muted">${index} / ${last}</span>
    </div>`;
}

function Eyes({ view, seat, onChange }) {
  return htm`
    <label class="field">
      <span>${T.throughEyes}</span>
      <select value=${seat ?? ""}
        onChange=${({ target }) => onChange(target.value ? Number(target.value) : null)}>
        <option value="">${T.aSpectator}</option>
        ${view.seats.map(({ name }, index) => htm`<option value=${index}>${name}</option>`)}
      </select>
    </label>`;
}

export function Replay({ game, ended, route }) {
  const { id } = ended;
  const asked = () => ({ at: route.at ?? 0, seat: route.seat < ended.seats.length ? route.seat : null });
  const [{ at, seat }, setMoment] = useState(asked);
  useEffect(() => setMoment(asked()), [route]);

  const story = useLoaded(() => insist(() => readEvents(id, ended.version, { seat })), [seat]);
  const steps = useMemo(() => story.value ? stepsOf(story.value) : [], [story.value]);
  const step = steps.find((version) => version >= at) ?? steps.at(-1);
  const viewAt = useViews(id);
  const { value: view, error } = useLoaded(() => step ? viewAt(step, seat) : Promise.resolve(), [step, seat]);
  const events = useMemo(() => story.value?.slice(0, view?.version), [story.value, view]);

  const link = links.replay(id, step, seat);
  useEffect(() => {
    const update = () => location.hash.includes("/replay") && history.replaceState(null, "", link);
    const timer = step && setTimeout(update, ADDRESS_DELAY_MS);
    return () => clearTimeout(timer);
  }, [link]);

  const failure = story.error ?? error;
  const table = { game, view, events, isReplay: true };
  return htm`
    <${Page} title=${game.title} alert=${T.replay} game=${game} kind="table replay">
      <div class="play" data-version=${view?.version}>
        ${failure && htm`<p class="note" role="alert">${inWords(failure)}</p>`}
        ${view && events && htm`
          <${Seats} ...${table} />
          <${game.Board} view=${view} events=${events} latest=${htm`<${Latest} ...${table} />`} />`}
      </div>
      <div class="side">
        <section class="panel scrubber" aria-label=${T.replay}>
          ${step && htm`
            <${Transport} index=${steps.indexOf(step)} last=${steps.length - 1}
              onMove=${(index) => setMoment((moment) => ({ ...moment, at: steps[index] }))} />`}
        </section>
        <div class="panel stack">
          <${Eyes} view=${ended} seat=${seat} onChange=${(eyes) => setMoment({ at, seat: eyes })} />
          <${CopyField} label=${T.momentLink} value=${absolute(link)} />
          <a href=${links.table(id)}>${T.backToResult}</a>
        </div>
        ${view && events && htm`<${Story} ...${table} />`}
      </div>
    <//>`;
}
