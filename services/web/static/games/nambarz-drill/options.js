import { texts } from "../../core/language.js";
import { device } from "../../core/memory.js";
import { Answer, Choice, Dialog } from "../../ui/controls.js";
import { useOpenTable } from "../../ui/navigation.js";
import { htm, useKept, useState } from "../../ui/view.js";
import { inWords } from "../../words/refusals.js";
import { CalculationOptions } from "../nambarz/setup/form.js";

const O = texts({
  hands: ["Number of hands", "Nombre de mains"],
  start: ["Start", "Commencer"],
});

export const Options = ({ bind }) =>
  htm`
    <${CalculationOptions} bind=${bind} />
    <${Choice} legend=${O.hands} choices=${[5, 10, 20, 30].map((hands) => [hands, hands])} ...${bind("hands")} />`;

export function OwnDrill({ game, title, begin, onClose }) {
  const [options, setOptions] = useKept(`quick.${game.name}`, "", game.usualOptions, device);
  const [refusal, setRefusal] = useState(null);
  const [isBusy, openTable] = useOpenTable(setRefusal);
  const bind = (key) => ({ value: options[key], onChange: (value) => setOptions({ ...options, [key]: value }) });
  return htm`
    <${Dialog} title=${title} onClose=${onClose}>
      <${Options} bind=${bind} />
      <${Answer} class="button primary large" icon="play" off=${isBusy} data-first
        onClick=${() => openTable(() => begin(options))}>${O.start}<//>
      ${refusal && htm`<p class="note" role="alert">${inWords(refusal, game)}</p>`}
    <//>`;
}
