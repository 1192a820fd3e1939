// The visitor's own balance and statement, once a live page has signed them in.
import { dayOf, find, make } from "../../../../site/modules/dom.js";
import { shared } from "../../../../site/modules/shared.js";

/** @typedef {{timestamp: string, text: string, amount: number, balance: number}} StatementLine */

/** @param {StatementLine} line */
function rowOf({ timestamp, text, amount, balance }) {
  const row = make("tr");
  row.append(
    make("td", "", dayOf(new Date(timestamp))),
    make("td", "", text),
    make("td", "number", `${amount > 0 ? "+" : ""}${amount}`),
    make("td", "number", `${balance}`),
  );
  return row;
}

/** @param {Element} wallet */
async function showWallet(wallet) {
  const { balance, statement } = (await shared.callApi?.("credits")) ?? {};
  if (statement) {
    wallet.removeAttribute("hidden");
    find(".balance", wallet).textContent = balance;
    find("tbody", wallet).replaceChildren(...statement.map(rowOf));
  }
}

document.addEventListener("signedin", () =>
  document.querySelectorAll(".wallet").forEach(showWallet),
);
