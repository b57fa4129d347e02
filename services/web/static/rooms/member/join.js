// Getting into a room: the code, then one's name.

import { fetchBody, jsonWith, withRetries } from "../../core/api.js";
import { texts } from "../../core/language.js";
import { tab } from "../../core/memory.js";
import { isolated } from "../../core/names.js";
import { submit, unanswered } from "../../core/outbox.js";
import { links } from "../../core/routes.js";
import { activeToken, dropToken, forgetTable, tokensChanged } from "../../core/seats.js";
import { Answer, Button, Dialog, NameField, submitting, TextField } from "../../ui/controls.js";
import { useGuard } from "../../ui/guard.js";
import { Page } from "../../ui/page.js";
import { htm, useLayoutEffect, useRef, useSignal, useState, useTick } from "../../ui/view.js";
import { T } from "../../words/common.js";
import { alphabetical, namesById, noteRoom, readRoom, tablesKept } from "../room.js";
import { roomRefusal } from "../words.js";

const CODE_LENGTH = 6;
const REFRESH_MS = 4000;

const J = texts({
  title: ["Join a room", "Entrer"],
  code: ["Type the code on the board", "Tape le code affiché au tableau"],
  go: ["Go", "Entrer"],
  length: ["The code has 6 letters and digits.", "Le code a 6 lettres et chiffres."],
  rate_limited: [
    "Too many wrong codes. Wait a minute, then try again.",
    "Trop de codes faux. Attends une minute, puis réessaie.",
  ],
  tapName: ["Tap your name", "Appuie sur ton prénom"],
  areYou: [(who) => `Are you ${who}?`, (who) => `Tu es bien ${who} ?`],
  yes: ["Yes, that’s me", "Oui, c’est moi"],
  no: ["No", "Non"],
  missing: [
    "Is your name missing? Ask the host to add it or to free it.",
    "Ton prénom n’est pas là ? Demande à l’hôte de l’ajouter ou de le libérer.",
  ],
  guestName: ["Not on the list? Type your name", "Pas sur la liste ? Tape ton prénom"],
  otherCode: ["Type another code", "Taper un autre code"],
  comeIn: ["Come in", "Entrer"],
});

const cleaned = (typed) => typed.normalize("NFKC").replace(/[^a-z\d]/gi, "").toUpperCase();

/** The room of an open code. A name that this device held there is dropped if the host has freed it. */
async function lookUp(code) {
  const room = await withRetries(() => fetchBody(`codes/${code}`, {}, jsonWith("members")));
  const token = activeToken(room.id);
  if (token) {
    await withRetries(() => readRoom(room.id, { token })).catch((refusal) => {
      if (refusal.code !== "bad_token") throw refusal;
      dropToken(room.id, token);
    });
  }
  return { ...room, code };
}

function CodeForm({ initial, problem, onCode }) {
  const [typed, setTyped] = useState(initial);
  const form = useRef();
  useLayoutEffect(() => form.current.querySelector("input").focus(), []);
  const change = (text) => {
    setTyped(text);
    if (cleaned(text).length === CODE_LENGTH) onCode(cleaned(text));
  };
  return htm`
    <form ref=${form} class="panel stack code-form" onSubmit=${submitting(() => onCode(cleaned(typed)))}>
      <${TextField} label=${J.code} value=${typed} onChange=${change} autocomplete="off" autocorrect="off"
        autocapitalize="characters" spellcheck=${false} enterkeyhint="go" />
      <${Button} type="submit" class="button primary large">${J.go}<//>
      ${problem && htm`<p class="note" role="alert">${problem.code in J ? J[problem.code] : roomRefusal(problem)}</p>`}
    </form>`;
}

function NameForm({ room, onRefused, onLeave }) {
  const [chosen, choose] = useState(null);
  const [name, setName] = useState("");
  const isBusy = useSignal(unanswered).some(({ id }) => id === room.id);
  const names = namesById(room.members);
  const hasList = room.members.length > 0;
  const join = async (who) => {
    choose(null);
    if (isBusy) return;
    noteRoom(room.id);
    tablesKept(room.id).forEach(forgetTable);
    const body = { code: room.code, ...who };
    if (await submit({ id: room.id, path: `rooms/${room.id}/join`, body, field: "members" })) tab.set("code", null);
    else onRefused();
  };
  useGuard(room.id);
  return htm`
    ${hasList && htm`
      <h2>${J.tapName}</h2>
      <ul class="name-grid">
        ${alphabetical(room.members).map(({ id, isTaken }) => htm`
          <li key=${id}>
            <${Answer} off=${isBusy || isTaken} why=${isTaken && roomRefusal({ code: "member_taken" })}
              onClick=${() => choose(id)}><bdi>${names[id]}</bdi><//>
          </li>`)}
      </ul>`}
    ${room.guests
      ? htm`
        <form class="panel sit" onSubmit=${submitting(() => join({ name: name.trim() }))}>
          <${NameField} label=${hasList ? J.guestName : T.yourName} value=${name} onChange=${setName} required />
          <${Button} type="submit" class="button primary" off=${isBusy}>${J.comeIn}<//>
        </form>`
      : htm`<p class="aside">${J.missing}</p>`}
    <${Button} class="button bare" onClick=${onLeave}>${J.otherCode}<//>
    ${chosen !== null && htm`
      <${Dialog} title=${J.areYou(isolated(names[chosen]))} onClose=${() => choose(null)}>
        <div class="row fill">
          <${Answer} class="button large" onClick=${() => choose(null)}>${J.no}<//>
          <${Answer} class="button primary large" data-first onClick=${() => join({ member: chosen })}>
            ${J.yes}
          <//>
        </div>
      <//>`}`;
}

/** A name that someone takes keeps its place, so that no other slides under a finger. */
function withTaken(room, before) {
  const free = new Set(room.members.map(({ id }) => id));
  const taken = before?.id === room.id ? before.members.filter(({ id }) => !free.has(id)) : [];
  return { ...room, members: [...room.members, ...taken.map((member) => ({ ...member, isTaken: true }))] };
}

/** `news` says why a member is back here. */
export function Join({ code = "", news = null }) {
  const [room, setRoom] = useState(null);
  const [problem, setProblem] = useState(null);
  const latest = useRef();
  useSignal(tokensChanged);
  const leave = () => {
    latest.current = null;
    tab.set("code", null);
    setRoom(null);
  };
  const tryCode = async (tried) => {
    latest.current = tried;
    if (tried.length !== CODE_LENGTH) return setProblem({ code: "length" });
    try {
      const found = await lookUp(tried);
      if (latest.current !== tried) return;
      tab.set("code", tried);
      setRoom((before) => withTaken(found, before));
      setProblem(null);
    } catch (refusal) {
      if (latest.current !== tried || room && refusal.isPassing) return;
      leave();
      setProblem(refusal);
    }
  };
  useLayoutEffect(() => {
    const known = cleaned(code) || !news && tab.get("code");
    if (known) tryCode(known);
  }, []);
  const tick = useTick(room && REFRESH_MS);
  useLayoutEffect(() => {
    if (room) tryCode(room.code);
  }, [tick]);
  const isIn = Boolean(room && activeToken(room.id));
  useLayoutEffect(() => {
    if (!isIn) return;
    tab.set("code", null);
    location.replace(links.room(room.id, "play"));
  }, [isIn]);
  return htm`
    <${Page} title=${room?.name ?? J.title} kind="narrow stack loose">
      ${news && !room && htm`<p class="note centred" role="status">${news}</p>`}
      ${room
        ? htm`<${NameForm} room=${room} onRefused=${() => tryCode(room.code)} onLeave=${leave} />`
        : htm`<${CodeForm} initial=${code} problem=${problem} onCode=${tryCode} />`}
    <//>`;
}
