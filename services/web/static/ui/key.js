// Asks for the server's create key, over whatever form needs it.

import { texts } from "../core/language.js";
import { T } from "../words/common.js";
import { Button, Dialog, submitting, Switch, TextField } from "./controls.js";
import { htm, useLayoutEffect, useState } from "./view.js";

const K = texts({
  title: ["This server needs its key", "Ce serveur demande sa clé"],
  means: [
    "Ask whoever runs it. This device will remember the key.",
    "Demande-la à la personne qui s’en occupe. Cet appareil s’en souviendra.",
  ],
  key: ["Key", "Clé"],
  show: ["Show what I type", "Afficher ce que je tape"],
  wrong: [
    "That is not the key. Check the capitals, and try again.",
    "Ce n’est pas la bonne clé. Vérifie les majuscules, et réessaie.",
  ],
  outdated: [
    "The key that this device had no longer works.",
    "La clé que cet appareil avait ne marche plus.",
  ],
  goOn: ["Continue", "Continuer"],
});

export function KeyDialog({ problem, answer }) {
  const [key, setKey] = useState("");
  const [isShown, setShown] = useState(false);
  const giveUp = (event) => answer ? answer(null) : event?.preventDefault();
  useLayoutEffect(() => {
    addEventListener("hashchange", giveUp);
    return () => removeEventListener("hashchange", giveUp);
  }, [answer]);
  return htm`
    <${Dialog} title=${K.title} onClose=${giveUp}>
      <p>${K.means}</p>
      <form class="stack" onSubmit=${submitting(() => answer?.(key.trim()))}>
        <${TextField} label=${K.key} value=${key} onChange=${setKey} type=${isShown ? null : "password"} required
          autocomplete="off" autocapitalize="none" autocorrect="off" spellcheck=${false} enterkeyhint="go"
          aria-invalid=${problem === "wrong"} data-first />
        <${Switch} label=${K.show} value=${isShown} onChange=${setShown} />
        ${problem && htm`<p class="note" role="alert">${K[problem]}</p>`}
        <div class="row fill">
          <${Button} off=${!answer} onClick=${giveUp}>${T.cancel}<//>
          <${Button} type="submit" class="button primary" off=${!answer}>${K.goOn}<//>
        </div>
      </form>
    <//>`;
}
