// Claims the credit for a solution, on whatever page its solver is first signed in.
import { visitor } from "../../../../live/modules/api.js";
import { perform } from "../../../../live/modules/updates.js";
import { inTurn } from "../../../../site/modules/in-turn.js";
import { claims, setClaim } from "../../site/modules/claims.js";

const sendClaims = inTurn(async () => {
  for (const [name, { solver, fields }] of Object.entries(claims())) {
    if (visitor.username && [visitor.username, ""].includes(solver)) {
      const answer = await perform("solve", fields, () => setClaim(name));
      // Only the node's own word has a notice.
      answer.notice && setClaim(name);
    }
  }
});

document.addEventListener("signedin", sendClaims);
document.addEventListener("solved", (event) => {
  const { name, ...fields } = /** @type {CustomEvent} */ (event).detail;
  setClaim(name, { solver: visitor.username, fields });
  sendClaims();
});
