// A member's totals, the chart of their rating, and their password.
import { find, field } from "../../../../site/modules/dom.js";
import { shared } from "../../../../site/modules/shared.js";
import { valuesOf, onSubmit } from "./dialogs.js";
import { call } from "../../../../site/modules/call.js";
import { member, signed } from "./member.js";

// The plot's size in the template's units, and what its bounds are rounded to.
const [WIDTH, HEIGHT, STEP] = [336, 100, 20];

/** @param {string} tag @param {Record<string, number>} attributes */
function shape(tag, attributes = {}) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  Object.entries(attributes).forEach(([name, value]) => element.setAttribute(name, `${value}`));
  return element;
}

/** @param {number[]} ratings two or more */
function drawChart(ratings) {
  const chart = find("#chart");
  const low = STEP * Math.floor(Math.min(...ratings) / STEP);
  const high = Math.max(STEP * Math.ceil(Math.max(...ratings) / STEP), low + STEP);
  const points = ratings.map((rating, index) => ({
    cx: (WIDTH * index) / (ratings.length - 1),
    cy: (HEIGHT * (high - rating)) / (high - low),
  }));
  chart
    .querySelectorAll("text")
    .forEach((label, index) => (label.textContent = `${high - (index * (high - low)) / 2}`));
  find("polyline", chart).setAttribute(
    "points",
    points.map(({ cx, cy }) => `${cx},${cy}`).join(" "),
  );
  find("g", chart).replaceChildren(
    ...points.map((point, index) => {
      const dot = shape("circle", { ...point, r: Math.min(3, 100 / points.length) });
      dot.appendChild(shape("title")).textContent = `${ratings[index]}`;
      return dot;
    }),
  );
  chart.ariaLabel = `Your rating went from ${ratings[0]} to ${ratings.at(-1)}, over ${ratings.length} points`;
}

export function showProfile() {
  const { record, username } = member;
  if (!record) {
    return;
  }
  const rated = record.history.filter((each) => each.rated).reverse();
  const last = rated.at(-1);
  find("#total-rating").textContent = `${record.rating}`;
  find("#total-games").textContent = `${record.games}`;
  find("#total-record").textContent = `${record.wins}W ${record.draws}D ${record.losses}L`;
  find("#total-change").textContent = last ? signed(last.change) : "None";
  find("#chart").toggleAttribute("hidden", !last);
  find("#no-chart").hidden = Boolean(last);
  if (last) {
    drawChart([rated[0].rating - rated[0].change, ...rated.map(({ rating }) => rating)]);
  }
  field("#password-form [name=username]").value = username;
  find("#old-password").hidden = !member.needsOldPassword;
}

onSubmit("#password-form", async () => {
  const { password, old_password } = valuesOf("#password-form");
  const { error = "", reason, isLost } = await call("set-password", { password, old_password });
  find("#password-form .fault").textContent = isLost
    ? `${error} The password may have been set all the same.`
    : error && `It is not set: ${error}`;
  if (!error) {
    field("#password-form [name=password]").value = "";
    field("#password-form [name=old_password]").value = "";
    shared.notices.answer("Your password is set");
  }
  // A link stands in for the present password only once, and only for a while.
  if (!error || reason === "old_password") {
    await member.refresh();
  }
});
