import { keepSeat } from "./core/memory.js";
import { language } from "./core/language.js";
import { links, readRoute } from "./core/routes.js";
import { Home } from "./screens/home.js";
import { Setup } from "./screens/setup.js";
import { Table } from "./screens/table.js";
import { Toast } from "./ui/toast.js";
import { GAMES } from "./games/index.js";
import { htm, render, useEffect, useSignal, useState } from "./ui/view.js";

/** Takes a carried seat out of the address at once, so that it is never bookmarked or passed on. */
function arrive() {
  const route = readRoute(location.hash);
  if (route.screen !== "seat") return route;
  keepSeat(route.id, route.token);
  history.replaceState(null, "", links.table(route.id));
  return { screen: "table", id: route.id, carried: route.token };
}

function Screen({ route }) {
  if (route.id) return htm`<${Table} key=${route.id + (route.carried ?? "")} route=${route} />`;
  const game = route.screen === "new" && GAMES.get(route.game);
  return game ? htm`<${Setup} key=${game.name} game=${game} />` : htm`<${Home} />`;
}

function App() {
  const [route, setRoute] = useState(arrive);
  useSignal(language);
  useEffect(() => {
    addEventListener("hashchange", () => {
      setRoute(arrive());
      scrollTo(0, 0);
    });
  }, []);
  return htm`<${Screen} route=${route} /><${Toast} />`;
}

render(htm`<${App} />`, document.getElementById("app"));
