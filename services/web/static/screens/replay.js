import { readEvents } from "../core/api.js";
import { language } from "../core/language.js";
import { namesOf } from "../core/names.js";
import { links } from "../core/routes.js";
import { hasEnded } from "../core/tables.js";
import { ForkDialog } from "../table/forking.js";
import { useAddress, useViews } from "../table/past.js";
import { Seats } from "../table/seats.js";
import { Latest, Story } from "../table/story.js";
import { Button, CopyField } from "../ui/controls.js";
import { Icon } from "../ui/icons.js";
import { useKeys } from "../ui/keyboard.js";
import { Page } from "../ui/page.js";
import { publicLink } from "../ui/share.js";
import { htm, useEffect, useLoaded, useMemo, useState } from "../ui/view.js";
import { P } from "../words/play.js";
import { R } from "../words/replay.js";
import { inWords } from "../words/refusals.js";

const PACE_MS = 1100;

/** The last version of each step, from the deal on. */
function stepsOf(events) {
  const start = events.findIndex((event) => event.type === "game_started");
  return [...new Set(events.slice(start).map((event) => event.step))];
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
  useKeys(({ key }) => {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[key];
    if (by) moveTo(index + by);
    return Boolean(by);
  });
  useEffect(() => {
    if (index === last) setPlaying(false);
    const timer = isPlaying && index < last && setTimeout(() => onMove(index + 1), PACE_MS);
    return () => clearTimeout(timer);
  }, [isPlaying, index]);
  return htm`
    <input type="range" min="0" max=${last} value=${index} aria-label=${R.moment}
      aria-valuetext=${R.stepOf(index, last)} onInput=${({ target }) => moveTo(Number(target.value))} />
    <div class="row transport">
      <${Button} icon="first" label=${R.toStart} off=${index === 0} onClick=${() => moveTo(0)} />
      <${Button} icon="previous" label=${R.stepBack} off=${index === 0} onClick=${() => moveTo(index - 1)} />
      <${Button} class="button primary" icon=${isPlaying ? "pause" : "play"}
        label=${isPlaying ? R.pause : R.playOn} onClick=${toggle} />
      <${Button} icon="next" label=${R.stepOn} off=${index === last} onClick=${() => moveTo(index + 1)} />
      <${Button} icon="last" label=${R.toEnd} off=${index === last} onClick=${() => moveTo(last)} />
      <span class="muted">${index} / ${last}</span>
    </div>`;
}

function Eyes({ view, seat, onChange }) {
  return htm`
    <label class="field">
      <span>${R.throughEyes}</span>
      <select value=${seat ?? ""}
        onChange=${({ target }) => onChange(target.value ? Number(target.value) : null)}>
        <option value="">${R.aSpectator}</option>
        ${namesOf(view.seats).map((name, index) => htm`<option value=${index}>${name}</option>`)}
      </select>
    </label>`;
}

export function Replay({ game, ended, route }) {
  const { id } = ended;
  const asked = () => ({ at: route.at ?? 0, seat: route.seat < ended.seats.length ? route.seat : null });
  const [{ at, seat }, setMoment] = useState(asked);
  useEffect(() => setMoment(asked()), [route]);

  // `ended` is a new object after an erasure, and whatever was read before is then read again.
  const lang = language.value;
  const story = useLoaded(() => readEvents(id, ended.version, { seat, lang }), [seat, ended, lang]);
  const steps = useMemo(() => story.value ? stepsOf(story.value) : [], [story.value]);
  const step = steps.find((version) => version >= at) ?? steps.at(-1);
  const viewAt = useViews(ended);
  const readMoment = () => step ? viewAt(step, seat) : Promise.resolve();
  const { value: view, error } = useLoaded(readMoment, [step, seat, viewAt]);
  const events = useMemo(() => story.value?.slice(0, view?.version), [story.value, view]);

  // A move that ends a round shares its step with the next deal, so a link may show it on the position before.
  const coming = view?.version === route.at && route.move ? story.value?.[route.move - 1] : null;
  const link = links.replay(id, step, seat, step === route.at ? route.move : null);
  useAddress(step && link);

  // The dialog keeps its moment, even if the replay is playing.
  const [forking, setForking] = useState(null);
  const failure = story.error ?? error;
  const table = { game, view, events, isReplay: true };
  return htm`
    <${Page} title=${ended.title || game.title} alert=${P.replay} game=${game} kind="table replay">
      <div class="play" data-version=${view?.version}>
        ${failure && htm`<p class="note" role="alert">${inWords(failure)}</p>`}
        ${view && events && htm`
          <${Seats} ...${table} />
          <${game.Board} view=${view} events=${events} coming=${coming}
            latest=${htm`<${Latest} ...${table} />`} />`}
      </div>
      <div class="side">
        <section class="panel scrubber" aria-label=${P.replay}>
          ${step && htm`
            <${Transport} index=${steps.indexOf(step)} last=${steps.length - 1}
              onMove=${(index) => setMoment((moment) => ({ ...moment, at: steps[index] }))} />`}
        </section>
        <div class="panel stack">
          ${!ended.room && htm`
            <${Button} icon="cards" off=${!view || hasEnded(view)} why=${view && R.nothingLeft}
              onClick=${() => setForking(view)}>${R.playFromHere}<//>`}
          ${game.loadReview && htm`
            <a class="button" href=${links.review(id, seat)}><${Icon} name="bulb" />${P.review}</a>`}
          <${Eyes} view=${ended} seat=${seat} onChange=${(eyes) => setMoment({ at, seat: eyes })} />
          <${CopyField} label=${R.momentLink} value=${publicLink(link)} />
          <a href=${links.table(id)}>${P.backToResult}</a>
        </div>
        ${view && events && htm`<${Story} ...${table} />`}
      </div>
      ${forking && htm`
        <${ForkDialog} game=${game} ended=${ended} view=${forking} onClose=${() => setForking(null)} />`}
    <//>`;
}
