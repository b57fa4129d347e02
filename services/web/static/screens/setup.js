import { duration } from "../core/language.js";
import { createTable, DAY_SECONDS } from "../core/tables.js";
import { Button, Choice, Stepper, submitting, Switch, TextField, useName } from "../ui/controls.js";
import { useOpenTable } from "../ui/navigation.js";
import { Page } from "../ui/page.js";
import { tellRefusal } from "../ui/toast.js";
import { htm, range, useKept, useState } from "../ui/view.js";
import { LEVELS, T } from "../words/common.js";
import { S } from "../words/setup.js";

const CLOCKS = [30, 60, 180, DAY_SECONDS, 3 * DAY_SECONDS, 7 * DAY_SECONDS];

function BotLevels({ form, levels, bind }) {
  const choices = LEVELS.map((level) => [level, T[level]]);
  const setLevel = (bot, level) => bind("mix").onChange(levels.map((old, each) => each === bot ? level : old));
  return htm`
    <${Choice} legend=${S.botLevel} choices=${[...choices, ["mixed", S.mixed]]} ...${bind("level")} />
    ${form.level === "mixed" && levels.map((level, bot) => htm`
      <${Choice} legend=${`Bot ${form.people + bot + 1}`} choices=${choices} value=${level}
        onChange=${(chosen) => setLevel(bot, chosen)} />`)}`;
}

const Hosting = ({ game, bind, title }) =>
  htm`
    <section class="panel hosting pair">
      <div class="stack loose">
        <h2>${S.forAGroup}</h2>
        <${TextField} label=${S.tableTitle} maxlength="60" ...${title} />
        <${TextField} label=${S.tag} maxlength="100" ...${bind("tag")} />
      </div>
      <div class="stack">
        <${Switch} label=${S.moderate} ...${bind("moderated")} />
        <p class="aside">${S.moderateMeans}</p>
        <${Switch} label=${T.allowChat} ...${bind("chat")} />
        ${game.hasHints && htm`<${Switch} label=${T.allowHints} ...${bind("hints")} />`}
      </div>
    </section>`;

export function Setup({ game }) {
  const [fewest, most] = game.seats;
  const usual = {
    people: fewest,
    bots: 0,
    level: "normal",
    mix: [],
    clock: null,
    listed: false,
    plays: true,
    tag: "",
    moderated: false,
    chat: true,
    hints: true,
    options: game.usualOptions,
  };
  const [kept, setForm] = useKept(`setup.${game.name}`, "", usual);
  // A title can be erased, so it is not kept with the rest.
  const [title, setTitle] = useState("");
  const form = { ...usual, ...kept };
  const { people, bots } = form;
  const options = game.fitOptions(form.options, people + bots, form.clock);
  const levels = range(bots).map((bot) =>
    form.level === "mixed" ? form.mix[bot] ?? LEVELS[bot % LEVELS.length] : form.level
  );
  const [name, nameField] = useName(true);
  const [isBusy, openTable] = useOpenTable((refusal) => tellRefusal(refusal, game));
  const bind = (key) => ({ value: form[key], onChange: (value) => setForm({ ...form, [key]: value }) });
  const bindOption = (key) => ({
    value: options[key],
    onChange: (value) => setForm({ ...form, options: { ...form.options, [key]: value } }),
  });
  // Bots make up the numbers, and give way to people.
  const setPeople = (number) =>
    setForm({ ...form, people: number, bots: Math.min(Math.max(bots, fewest - number), most - number) });
  const submit = () =>
    openTable(() => createTable({
      game: game.name,
      seats: [...Array(people).fill("human"), ...levels],
      options,
      turn_seconds: form.clock,
      bot_delay_ms: game.botDelayMs,
      listed: form.listed,
      title: title.trim() || null,
      tag: form.tag.trim() || null,
      moderated: form.moderated,
      chat: form.chat,
      hints: form.hints,
    }, form.plays && name));
  const clocks = [
    [null, T.noClock, S.noClockMeans],
    ...CLOCKS.map((seconds) => [seconds, duration(seconds), S.clockMeans]),
  ];
  return htm`
    <${Page} title=${game.title} game=${game} kind="narrow">
      <form class="stack" onSubmit=${submitting(submit)}>
        <div class="pair">
          <section class="panel stack loose">
            <h2>${S.theTable}</h2>
            ${form.plays && nameField}
            <${Stepper} label=${S.people} value=${people} min=${1} max=${most} onChange=${setPeople} />
            ${people > 1 && htm`<p class="aside">${S.oneDevice}</p>`}
            <${Stepper} label=${S.bots} min=${Math.max(0, fewest - people)} max=${most - people}
              ...${bind("bots")} />
            ${bots > 0 && htm`<${BotLevels} form=${form} levels=${levels} bind=${bind} />`}
            <${Choice} legend=${S.timePerTurn} choices=${clocks} ...${bind("clock")} />
            <${Switch} label=${S.iPlay} ...${bind("plays")} />
            <${Switch} label=${S.listIt} ...${bind("listed")} />
          </section>
          <section class="panel stack loose">
            <h2>${S.theGame}</h2>
            <${game.Options} options=${options} seats=${people + bots} clock=${form.clock} bind=${bindOption} />
          </section>
          <${Hosting} game=${game} bind=${bind} title=${{ value: title, onChange: setTitle }} />
        </div>
        <div class="launch">
          <${Button} type="submit" class="button primary large" off=${isBusy}>${S.createTable}<//>
        </div>
      </form>
    <//>`;
}
