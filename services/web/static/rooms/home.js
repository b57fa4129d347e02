// The home page's way into rooms. It is the only file of this folder in the first load.

import { texts } from "../core/language.js";
import { device } from "../core/memory.js";
import { links } from "../core/routes.js";
import { activeToken, hostToken } from "../core/seats.js";
import { Icon } from "../ui/icons.js";
import { htm } from "../ui/view.js";

const H = texts({
  haveCode: ["I have a code", "J’ai un code"],
  create: ["Host a class or a club", "Animer une classe ou un club"],
  myRooms: ["My rooms", "Mes salles"],
  host: ["Host", "Hôte"],
});

function entriesOf(id) {
  const { name, myName } = device.get(`room.${id}`);
  return [
    hostToken(id) && { name, link: links.room(id), badge: H.host },
    activeToken(id) && { name, link: links.room(id, "play"), badge: myName },
  ].filter(Boolean);
}

export function RoomLinks() {
  const rooms = device.keys("room.").flatMap(entriesOf);
  return htm`
    <div class="spread fill">
      <a class="button" href=${links.join()}>${H.haveCode}</a>
      <a class="button" href=${links.newRoom}>${H.create}</a>
    </div>
    ${rooms.length > 0 && htm`
      <section class="stack">
        <h2>${H.myRooms}</h2>
        <ul class="panel list">
          ${rooms.map(({ name, link, badge }) => htm`
            <li>
              <a class="table-link" href=${link}>
                <span class="grow"><strong class="clip"><bdi>${name ?? "…"}</bdi></strong></span>
                ${badge && htm`<bdi class="badge">${badge}</bdi>`}<${Icon} name="next" />
              </a>
            </li>`)}
        </ul>
      </section>`}`;
}
