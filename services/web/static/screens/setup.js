import { duration } from "../core/language.js";
import { Button, Choice, Stepper, submitting, Switch, useName } from "../ui/controls.js";
import { Page } from "../ui/page.js";
import { tellRefusal } from "../ui/toast.js";
import { htm, range, useKept } from "../ui/view.js";
import { LEVELS, T } from "../words/common.js";
import { useCreation } from "./home.js";

const CLOCKS = [30, 60, 180, 86400];

function BotLevels({ form, levels, bind }) {
  const choices = LEVELS.map((level) => [level, T[level]]);
  const setLevel = (bot, level) => bind("mix").onChange(levels.map((old, each) => each === bot ? level : old));
  return htm`
    <${Choice} legend=${T.botLevel} choices=${[...choices, ["mixed", T.mixed]]} ...${bind("level")} />
    ${form.level === "mixed" && levels.map((level, bot) => htm`
      <${Choice} legend=${`Bot ${form.people + bot + 1}`} choices=${choices} value=${level}
        onChange=${(chosen) => setLevel(bot, chosen)} />`)}`;
}

export function Setup({ game }) {
  const [fewest, most] = game.seats;
  const [form, setForm] = useKept(`setup.${game.name}`, "", {
    people: fewest,
    bots: 0,
    level: "normal",
    mix: [],
    clock: null,
    listed: false,
    plays: true,
    options: game.usualOptions,
  });
  const { people, bots } = form;
  const options = game.fitOptions?.(form.options, people + bots) ?? form.options;
  const levels = range(bots).map((bot) =>
    form.level === "mixed" ? form.mix[bot] ?? LEVELS[bot % LEVELS.length] : form.level
  );
  const [name, nameField] = useName(true);
  const [isBusy, create] = useCreation((refusal) => tellRefusal(refusal, game));
  const bind = (key) => ({ value: form[key], onChange: (value) => setForm({ ...form, [key]: value }) });
  const bindOption = (key) => ({
    value: options[key],
    onChange: (value) => setForm({ ...form, options: { ...form.options, [key]: value } }),
  });
  // Bots make up the numbers, and give way to people.
  const setPeople = (number) =>
    setForm({ ...form, people: number, bots: Math.min(Math.max(bots, fewest - number), most - number) });
  const submit = () =>
    create({
      game: game.name,
      seats: [...Array(people).fill("human"), ...levels],
      options,
      turn_seconds: form.clock,
      bot_delay_ms: game.botDelayMs,
      listed: form.listed,
    }, form.plays && name);
  const clocks = [
    [null, T.noClock, T.noClockMeans],
    ...CLOCKS.map((seconds) => [seconds, duration(seconds), T.clockMeans]),
  ];
  return htm`
    <${Page} title=${game.title} game=${game} kind="narrow">
      <form class="stack" onSubmit=${submitting(submit)}>
        <div class="pair">
          <section class="panel stack loose">
            <h2>${T.theTable}</h2>
            ${form.plays && nameField}
            <${Stepper} label=${T.people} value=${people} min=${1} max=${most} onChange=${setPeople} />
            <${Stepper} label=${T.bots} min=${Math.max(0, fewest - people)} max=${most - people}
              ...${bind("bots")} />
            ${bots > 0 && htm`<${BotLevels} form=${form} levels=${levels} bind=${bind} />`}
            <${Choice} legend=${T.timePerTurn} choices=${clocks} ...${bind("clock")} />
            <${Switch} label=${T.iPlay} ...${bind("plays")} />
            <${Switch} label=${T.listIt} ...${bind("listed")} />
          </section>
          <section class="panel stack loose">
            <h2>${T.theGame}</h2>
            <${game.Options} options=${options} seats=${people + bots} bind=${bindOption} />
          </section>
        </div>
        <div class="launch">
          <${Button} type="submit" class="button primary large" off=${isBusy}>${T.createTable}<//>
        </div>
      </form>
    <//>`;
}
