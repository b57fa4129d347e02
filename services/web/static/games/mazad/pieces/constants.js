// The game's pieces and cards, in the order that shuffles start from.

export const SPICES = ["saffron", "cardamom", "turmeric", "cumin", "cinnamon"];
export const SLOTS = [1, 2, 3, 4, 5];
export const TOKENS = [4, 3, 2, 2, 1, 1, -1, -1, -2];
export const ROUNDS = 6;

/** Each trick, and its icon. */
export const TRICKS = {
  peek_3_5: "eye",
  peek_2_4: "eye",
  peek_4_5: "eye",
  peek_any: "eye",
  swap_slots: "swap",
  spy_tokens: "eye",
  move_own: "move",
  move_rival: "move",
  extra_bet: "plus",
  bribe: "up",
};

/** Each event that is about no one spice, and its icon. */
export const EVENTS = {
  reverse: "swap",
  open_bets: "eye",
  double_bets: "plus",
  no_tricks: "close",
  closed_stall: "lock",
  move_token: "move",
  take_back: "undo",
  inspection: "eye",
  rumour: "bulb",
  sandstorm: "wind",
};

export const PRICE_EVENTS = SPICES.flatMap((spice) => [`raise_${spice}`, `lower_${spice}`]);

export function priceEvent(card) {
  const [verb, spice] = card.split("_");
  return PRICE_EVENTS.includes(card) ? { spice, change: verb === "raise" ? 1 : -1 } : null;
}
