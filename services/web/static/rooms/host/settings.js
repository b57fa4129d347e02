import { dateOf, texts } from "../../core/language.js";
import { go, links } from "../../core/routes.js";
import { Button, Confirm, Dialog, submitting, Switch, TextField } from "../../ui/controls.js";
import { Share } from "../../ui/share.js";
import { tell } from "../../ui/toast.js";
import { htm, useState } from "../../ui/view.js";
import { forgetRoom } from "../room.js";
import { R, roomRefusal } from "../words.js";
import { downloadLink, hostLink, K } from "./link.js";
import { deleteRoom } from "./orders.js";

const S = texts({
  room: ["The room", "La salle"],
  name: ["Name of the room", "Nom de la salle"],
  rename: ["Rename", "Renommer"],
  guests: ["Let guests type their own name", "Laisser des invités taper leur prénom"],
  kept: [
    (days, date) => `The room is kept for ${days} days after its last use: at present, until ${date}.`,
    (days, date) => `La salle est gardée ${days} jours après sa dernière utilisation : pour l’instant, jusqu’au ${date}.`,
  ],
  show: ["Show it, to copy or scan", "L’afficher, pour le copier ou le scanner"],
  forgetMeans: [
    "For a shared computer. The room stays, and only your saved link will open it.",
    "Pour un ordinateur partagé. La salle reste, et seul le lien que tu as gardé l’ouvrira.",
  ],
  forget: ["Sign out of this device", "Me déconnecter de cet appareil"],
  delete: ["Delete the room", "Supprimer la salle"],
  deleteMeans: [
    "Its names, games, standings and progress are deleted for good. Download the progress first if you want it.",
    "Ses prénoms, ses parties, son classement et ses progrès sont supprimés pour de bon. Télécharge d’abord les progrès si tu y tiens.",
  ],
  deleteSure: ["Yes, delete it all", "Oui, tout supprimer"],
});

export function Settings({ room, token, order, busy }) {
  const [name, setName] = useState(room.name);
  const [asking, ask] = useState(null);
  const close = () => ask(null);
  const leave = () => {
    go(links.home);
    forgetRoom(room.id);
  };
  const remove = () => deleteRoom(room.id, token).then(leave, (refusal) => tell(roomRefusal(refusal)));
  return htm`
    <div class="pair">
      <section class="panel stack">
        <h2>${K.link}</h2>
        <p>${K.onlyKey}</p>
        <${Button} icon="download" onClick=${() => downloadLink(room, token)}>${K.download}<//>
        <${Button} icon="link" onClick=${() => ask("link")}>${S.show}<//>
        <${Button} icon="lock" onClick=${() => ask("forget")}>${S.forget}…<//>
      </section>
      <section class="panel stack">
        <h2>${S.room}</h2>
        <form class="sit" onSubmit=${submitting(() => order({ type: "set", name: name.trim() }))}>
          <${TextField} label=${S.name} value=${name} onChange=${setName} maxlength="60" required pattern=".*\\S.*" />
          <${Button} type="submit" off=${busy || name.trim() === room.name}>${S.rename}<//>
        </form>
        <${Switch} label=${S.guests} value=${room.guests} onChange=${(guests) => order({ type: "set", guests })} />
        <p class="aside">${S.kept(room.keep_days, dateOf(room.kept_until))}</p>
        <${Button} class="button danger" icon="trash" onClick=${() => ask("delete")}>${S.delete}…<//>
      </section>
    </div>
    ${asking === "link" && htm`
      <${Dialog} title=${K.link} onClose=${close}>
        <p>${K.secret}</p>
        <${Share} label=${K.link} link=${hostLink(room, token)} />
      <//>`}
    ${asking === "forget" && htm`
      <${Confirm} title=${S.forget} yes=${R.forget} onYes=${leave} onClose=${close}>${S.forgetMeans}<//>`}
    ${asking === "delete" && htm`
      <${Confirm} title=${S.delete} yes=${S.deleteSure} onYes=${remove} onClose=${close}>${S.deleteMeans}<//>`}`;
}
