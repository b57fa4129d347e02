// Every screen's address is in the fragment, which no server or proxy ever sees.

export const links = {
  home: "#/",
  setup: (game) => `#/new/${game}`,
  table: (id) => `#/games/${id}`,
  seat: (id, token) => `#/games/${id}/seat/${token}`,
  report: (id) => `#/games/${id}/report`,
  replay(id, at = null, seat = null) {
    const query = new URLSearchParams(Object.entries({ at, seat }).filter(([, value]) => value !== null));
    return `#/games/${id}/replay?${query}`.replace(/\?$/, "");
  },
};

const wholeNumber = (text) => /^\d+$/.test(text ?? "") ? Number(text) : null;

export function readRoute(fragment) {
  const [path, search] = fragment.replace(/^#\/?/, "").split("?");
  const [section, name, screen = "table", token] = path.split("/");
  if (section === "new") return { screen: "new", game: name };
  if (section !== "games" || !/^[\w-]+$/.test(name ?? "")) return { screen: "home" };
  if (screen === "seat") {
    return { screen: /^[\w.~-]+$/.test(token ?? "") ? screen : "table", id: name, token };
  }
  const query = new URLSearchParams(search);
  return { screen, id: name, at: wholeNumber(query.get("at")), seat: wholeNumber(query.get("seat")) };
}

export function go(link) {
  location.hash = link;
}

export const absolute = (link, origin = location.origin) => origin + location.pathname + link;
