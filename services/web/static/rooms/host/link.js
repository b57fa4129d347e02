// The host's link, which is the only key to a room.

import { texts } from "../../core/language.js";
import { links } from "../../core/routes.js";
import { isAtRisk } from "../../core/seats.js";
import { Button, CopyField } from "../../ui/controls.js";
import { download } from "../../ui/download.js";
import { Icon } from "../../ui/icons.js";
import { Page } from "../../ui/page.js";
import { publicLink } from "../../ui/share.js";
import { htm, useState } from "../../ui/view.js";

export const K = texts({
  link: ["Your host’s link", "Ton lien d’hôte"],
  saveIt: ["Save your host’s link", "Garde ton lien d’hôte"],
  onlyKey: [
    "It is the only key to this room and to all its results. There is no account, so nobody can send it to you again.",
    "C’est la seule clé de cette salle et de tous ses résultats. Il n’y a pas de compte : personne ne pourra te le renvoyer.",
  ],
  secret: [
    "Whoever has it is the host: keep it off the projector. This browser remembers it, until it is cleared or replaced.",
    "Qui l’a devient l’hôte : ne le projette pas. Ce navigateur le retient, jusqu’à ce qu’il soit vidé ou remplacé.",
  ],
  atRisk: [
    "This browser saves nothing: once this tab is closed, only the link opens the room.",
    "Ce navigateur n’enregistre rien : une fois l’onglet fermé, seul le lien ouvre la salle.",
  ],
  download: ["Download it as a file", "Le télécharger dans un fichier"],
  orCopy: [
    "Or copy it into your notes, or a message to yourself:",
    "Ou copie-le dans tes notes, ou dans un message pour toi :",
  ],
  saved: ["I have saved it", "Je l’ai mis en lieu sûr"],
  saveFirst: ["Download or copy the link first.", "Télécharge ou copie d’abord le lien."],
  file: ["host-link", "lien-hote"],
});

export const fileName = (room, rest) => `tablee-${room.name.replace(/[^\p{L}\p{N}]+/gu, "-")}-${rest}`;

export const hostLink = (room, token) => links.room(room.id, "host", token);

export function downloadLink(room, token) {
  const lines = [`Tablée · ${room.name}`, K.link, publicLink(hostLink(room, token)), K.onlyKey, ""];
  download(fileName(room, `${K.file}.txt`), lines.join("\r\n\r\n"), "text/plain");
}

/** It stands in for the host's screens until the link has been downloaded or copied. */
export function SaveLink({ room, token, onSaved }) {
  const [isTaken, setTaken] = useState(false);
  const save = () => {
    downloadLink(room, token);
    setTaken(true);
  };
  return htm`
    <${Page} title=${room.name} kind="narrow">
      <section class="panel stack loose save-link" oncopy=${() => setTaken(true)}>
        <h2><${Icon} name="lock" /> ${K.saveIt}</h2>
        <p class="lead">${K.onlyKey}</p>
        <p class=${isAtRisk(room.id) ? "note" : "muted"}>${isAtRisk(room.id) ? K.atRisk : K.secret}</p>
        <${Button} class=${isTaken ? "button" : "button primary"} icon="download" onClick=${save}>${K.download}<//>
        <div class="stack">
          <p>${K.orCopy}</p>
          <${CopyField} label=${K.link} value=${publicLink(hostLink(room, token))} />
        </div>
        <${Button} class="button primary large" off=${!isTaken} why=${K.saveFirst} onClick=${onSaved}>${K.saved}<//>
      </section>
    <//>`;
}
