import { create } from "../../core/creating.js";
import { texts } from "../../core/language.js";
import { links } from "../../core/routes.js";
import { HOST, keepToken } from "../../core/seats.js";
import { Button, Choice, submitting, TextField } from "../../ui/controls.js";
import { Page } from "../../ui/page.js";
import { tell } from "../../ui/toast.js";
import { htm, useState } from "../../ui/view.js";
import { useClassList } from "../classlist/form.js";
import { noteRoom } from "../room.js";
import { roomRefusal } from "../words.js";
import { sendOrder } from "./orders.js";

const C = texts({
  title: ["New room", "Nouvelle salle"],
  kind: ["Who is it for?", "C’est pour qui ?"],
  class: ["A class", "Une classe"],
  classMeans: [
    "Pupils tap their name on your list. They see no standings. Nobody needs an account.",
    "Les élèves choisissent leur prénom dans ta liste, et ne voient pas de classement. Personne n’a besoin de compte.",
  ],
  club: ["A club or a tournament", "Un club ou un tournoi"],
  clubMeans: [
    "Guests can type their own name, so a list is optional. Everyone sees the standings.",
    "Les invités peuvent taper leur prénom : la liste est facultative. Tout le monde voit le classement.",
  ],
  name: ["Name of the room", "Nom de la salle"],
  className: ["My class", "Ma classe"],
  clubName: ["My club", "Mon club"],
  needsNames: ["Paste or type at least one name.", "Colle ou tape au moins un prénom."],
  create: ["Create the room", "Créer la salle"],
});

export function Create() {
  const [kind, setKind] = useState("class");
  const [name, setName] = useState("");
  const [isBusy, setBusy] = useState(false);
  const { members, problem, form } = useClassList();
  const isClub = kind === "club";
  const why = problem || !isClub && !members.length && C.needsNames;
  const save = async () => {
    if (isBusy || why) return;
    setBusy(true);
    try {
      const body = { name: name.trim() || C[`${kind}Name`], members, guests: isClub, standings_shown: isClub };
      const view = await create({ path: "rooms", body, field: "members" });
      noteRoom(view.id);
      keepToken(view.id, view.host_token, HOST);
      await sendOrder(view.id, view.host_token, { type: "open" });
      location.replace(links.room(view.id));
    } catch (refusal) {
      tell(roomRefusal(refusal));
      setBusy(false);
    }
  };
  return htm`
    <${Page} title=${C.title} kind="narrow stack">
      <form class="panel pair" onSubmit=${submitting(save)}>
        <${Choice} legend=${C.kind} value=${kind} onChange=${setKind}
          choices=${["class", "club"].map((each) => [each, C[each], C[`${each}Means`]])} />
        <${TextField} label=${C.name} value=${name} onChange=${setName} maxlength="60"
          placeholder=${C[`${kind}Name`]} />
      </form>
      <section class="panel stack">${form}</section>
      <div class="launch">
        <${Button} class="button primary large" off=${isBusy || why} why=${why} onClick=${save}>${C.create}<//>
      </div>
    <//>`;
}
