// Outside a game's own folder, only this module and index.css name it.

import { mazad } from "./mazad/index.js";
import { drill } from "./nambarz-drill/index.js";
import { nambarz } from "./nambarz/index.js";

export const GAMES = new Map([nambarz, mazad, drill].map((game) => [game.name, game]));
