// Solutions that the node has yet to hear of. They wait in this browser for a session and an answer.
import { preferences } from "../../../../site/modules/preferences.js";

/** @typedef {{solver: string, fields: {kind?: string, day?: string, moves: string}}} Claim a guest's has no solver */

/** By the puzzle's name. @returns {Record<string, Claim>} */
export const claims = () => JSON.parse(preferences.get("claims") || "{}");

/** @param {string} name @param {Claim} [claim] none to drop it */
export function setClaim(name, claim) {
  preferences.set("claims", JSON.stringify({ ...claims(), [name]: claim }));
}
