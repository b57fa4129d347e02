import { go, links } from "../core/routes.js";
import { Button } from "../ui/controls.js";
import { Page } from "../ui/page.js";
import { htm } from "../ui/view.js";
import { forgetRoom } from "./room.js";
import { R, roomRefusal } from "./words.js";

export function Gone({ id, failure }) {
  const isDeleted = failure.code === "no_such_room";
  const forget = () => {
    forgetRoom(id);
    go(links.home);
  };
  return htm`
    <${Page} kind="notice">
      <h1>${R.noRoom}</h1>
      <p>${isDeleted ? R.deleted : roomRefusal(failure)}</p>
      <a class="button primary" href=${links.home}>${R.backHome}</a>
      ${isDeleted && htm`<${Button} class="button bare" onClick=${forget}>${R.forget}<//>`}
    <//>`;
}
