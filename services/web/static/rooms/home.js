// The home page's way into rooms. It is the only file of this folder in the first load.

import { texts } from "../core/language.js";
import { device } from "../core/memory.js";
import { links } from "../core/routes.js";
import { activeToken, hostToken, tokensChanged } from "../core/seats.js";
import { Icon } from "../ui/icons.js";
import { useModule } from "../ui/lazy.js";
import { htm, useHidden, useLoaded, useReturns, useSignal, useTick } from "../ui/view.js";

const REFRESH_MS = 10_000;

const loadRoom = () => import("./room.js");

const H = texts({
  haveCode: ["I have a code", "J’ai un code"],
  create: ["Host a class or a club", "Animer une classe ou un club"],
  myRooms: ["My rooms", "Mes salles"],
  host: ["Host", "Hôte"],
  deleted: ["A deleted room", "Une salle supprimée"],
});

function entriesOf(id) {
  return [
    { id, token: hostToken(id), link: links.room(id) },
    { id, token: activeToken(id), link: links.room(id, "play") },
  ].filter(({ token }) => token);
}

/** The names come from the server each time, so that an erased one is never shown. */
function MyRoom({ id, token, link }) {
  const { module } = useModule(loadRoom);
  const load = async () => await module?.glimpse(id, token);
  const { value: room, error } = useLoaded(load, [module, useTick(REFRESH_MS), useHidden(), useReturns()]);
  const name = room?.name ?? (error?.code === "no_such_room" ? H.deleted : "…");
  const badge = token === hostToken(id) ? H.host : room?.myName;
  return htm`
    <li>
      <a class="table-link" href=${link}>
        <span class="grow"><strong class="clip"><bdi>${name}</bdi></strong></span>
        ${badge && htm`<bdi class="badge">${badge}</bdi>`}<${Icon} name="next" />
      </a>
    </li>`;
}

export function RoomLinks() {
  useSignal(tokensChanged);
  const rooms = device.keys("room.").flatMap(entriesOf);
  return htm`
    <div class="spread fill">
      <a class="button" href=${links.join()}>${H.haveCode}</a>
      <a class="button" href=${links.newRoom}>${H.create}</a>
    </div>
    ${rooms.length > 0 && htm`
      <section class="stack">
        <h2>${H.myRooms}</h2>
        <ul class="panel list">${rooms.map((room) => htm`<${MyRoom} key=${room.token} ...${room} />`)}</ul>
      </section>`}`;
}
