import { RulesText } from "../../../ui/rules.js";
import { htm } from "../../../ui/view.js";
import { Card } from "../pieces/card.js";
import { Sum } from "../pieces/sum.js";

const Row = ({ cards }) =>
  htm`<div class="felt nambarz"><div class="sum">${cards.map((card) => htm`<${Card} card=${card} />`)}</div></div>`;

export const SumPicture = () =>
  htm`
    <div class="felt nambarz">
      <${Sum} cards=${["10-symbol", "4-symbol", "2-symbol"]} ops=${["-", "/"]} top="3-bee" isSettled />
    </div>`;

export function Rules() {
  const pictures = [
    htm`<${Row} cards=${["3-symbol", "3-bee", "8-bee"]} />`,
    htm`<${SumPicture} />`,
    htm`<${Row} cards=${["change-number", "change-picture", "change-any"]} />`,
    null,
    htm`<${Row} cards=${["replay"]} />`,
  ];
  return htm`<${RulesText} game="nambarz" pictures=${pictures} />`;
}
