import { hasEnded } from "../core/tables.js";
import { Button, submitting } from "../ui/controls.js";
import { Avatar } from "../ui/people.js";
import { htm, useKept, useLayoutEffect, useMemo, useRef } from "../ui/view.js";
import { T } from "../words/common.js";

/** Each message under the name that its seat had then: a seat can change hands before the start. */
function messagesIn(events) {
  const names = [];
  return events.flatMap((event) => {
    if (event.type === "seat_joined") names[event.seat] = event.name;
    return event.type === "said" ? [{ ...event, name: names[event.seat] }] : [];
  });
}

function Composer({ view, session, busy }) {
  const [text, setText] = useKept("chat", view.id, "");
  const input = useRef();
  // The field empties at once, since the session now holds the message. A refusal gives it back.
  const send = async () => {
    if (busy || !text.trim()) return;
    setText("");
    if (!await session.say(text.trim()) && input.current?.value === "") setText(text);
  };
  return htm`
    <form class="copy" onSubmit=${submitting(send)}>
      <input ref=${input} value=${text} onInput=${({ target }) => setText(target.value)} maxlength="300"
        aria-label=${T.message} placeholder=${T.saySomething} enterkeyhint="send" autocomplete="off" />
      <${Button} type="submit" icon="send" label=${T.send} off=${busy} />
    </form>`;
}

export function Chat(table) {
  const { view, events } = table;
  const messages = useMemo(() => messagesIn(events), [events]);
  const canWrite = view.you !== null && !hasEnded(view);
  const list = useRef();
  useLayoutEffect(() => list.current?.scrollTo(0, list.current.scrollHeight), [messages.length]);
  if (!canWrite && !messages.length) return null;
  return htm`
    <section class="panel chat">
      <h2>${T.chat}</h2>
      ${messages.length > 0 && htm`
        <ol ref=${list} tabindex="0" aria-label=${T.chat}>
          ${messages.map(({ version, seat, name, text }) => htm`
            <li key=${version}>
              <${Avatar} view=${view} seat=${seat} />
              <span><strong><bdi>${name}</bdi></strong> <bdi>${text}</bdi></span>
            </li>`)}
        </ol>`}
      ${canWrite && htm`<${Composer} ...${table} />`}
    </section>`;
}
