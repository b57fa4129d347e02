import { RulesText } from "../../ui/rules.js";
import { htm } from "../../ui/view.js";
import { SumPicture } from "../nambarz/learning/rules.js";

export const Rules = () => htm`<${RulesText} game="nambarz-drill" pictures=${[htm`<${SumPicture} />`]} />`;
