import { ErrorPage } from "../ui/page.js";
import { htm } from "../ui/view.js";
import { forgetRoom } from "./room.js";
import { R, roomRefusal } from "./words.js";

export function RoomError({ id, failure }) {
  const isDeleted = failure.code === "no_such_room";
  return htm`
    <${ErrorPage} title=${R.noRoom} forgetLabel=${R.forget} onForget=${isDeleted && (() => forgetRoom(id))}>
      ${isDeleted ? R.deleted : roomRefusal(failure)}
    <//>`;
}
