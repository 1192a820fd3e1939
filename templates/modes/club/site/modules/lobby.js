// Choosing an opponent, a colour and a clock.
import { find, field, make } from "../../../../site/modules/dom.js";
import { shared } from "../../../../site/modules/shared.js";
import { confirmThat, valuesOf, onSubmit } from "./dialogs.js";
import { member } from "./member.js";
import { otherThan } from "./match.js";
import { LocalMatch } from "./local-match.js";
import { NodeMatch } from "./node-match.js";

/** @import { Engine } from "../../../../site/modules/engine.js" */
/** @import { GameScreen } from "./game-screen.js" */

function showChoices() {
  const { mode, clock } = valuesOf("#lobby");
  for (const part of document.querySelectorAll("#lobby [data-modes]")) {
    part.toggleAttribute("hidden", !part.getAttribute("data-modes")?.includes(mode));
  }
  const isCustom = clock === "custom" && mode !== "ava";
  Object.assign(find("#custom"), { hidden: !isCustom, disabled: !isCustom });
  const rated = field("#lobby [name=rated]");
  rated.disabled = !member.record || mode !== "pva";
  rated.checked &&= !rated.disabled;
}

// The node's limit.
const CASUAL_AT_ONCE = 3;

/** Whether there is room for another casual game, or the member agrees to make it. */
async function hasRoom() {
  const casual = member.record?.in_play.filter(({ rated }) => !rated) ?? [];
  const detail = `You may have ${CASUAL_AT_ONCE} casual games at once. The oldest, against Bot L${casual.at(-1)?.level}, would end with no result.`;
  return (
    casual.length < CASUAL_AT_ONCE || confirmThat("Give up your oldest game?", detail, "Give it up")
  );
}

/** A member's game against a bot is the node's, so that it is in their history. @param {Engine} engine */
async function begin(engine) {
  const { mode, level, other, color, rated, minutes, increment, ...values } = valuesOf("#lobby");
  const clock =
    values.clock === "custom" ? `${Number(minutes)}+${Number(increment)}` : values.clock;
  if (mode === "pva" && member.username && (rated || !member.isSilent)) {
    const fields = { bot: level, color, clock, casual: !rated };
    return rated || (await hasRoom()) ? NodeMatch.begin(engine, fields) : undefined;
  }
  if (mode === "pva" && member.username) {
    shared.notices.news({
      text: "The node does not answer, so this game will not be in your history.",
    });
  }
  if (mode === "ava") {
    return new LocalMatch(engine, { levels: { white: Number(level), black: Number(other) } });
  }
  const [base, added] = clock.split("+").map(Number);
  return new LocalMatch(engine, {
    levels: { [color]: 0, [otherThan(color)]: mode === "pva" ? Number(level) : 0 },
    clock: clock ? { base: 60 * base, increment: added } : null,
  });
}

/** The game on this page, and a member's others. @param {GameScreen} screen */
export function showLobby(screen) {
  const { match, isInProgress, table } = screen;
  const others = (member.record?.in_play ?? []).filter(
    ({ game_id }) => game_id !== match?.state.id,
  );
  const buttons = others.map(({ game_id, level, rated }) => {
    const button = make("button", "", `${rated ? "Rated" : "Casual"} game vs Bot L${level}`);
    button.onclick = () => screen.replace(() => NodeMatch.open(table.engine, game_id));
    return button;
  });
  const current = isInProgress
    ? [Object.assign(make("a", "button", `Resume: ${match?.heading}`), { href: "#game" })]
    : [];
  // Buttons that are right already are left alone, with the focus.
  const shown = JSON.stringify([others.map(({ game_id }) => game_id), current[0]?.textContent]);
  if (find("#resume").dataset.shown !== shown) {
    find("#resume").dataset.shown = shown;
    find("#resume").replaceChildren(make("b", "", "In progress"), ...current, ...buttons);
  }
  find("#resume").hidden = current.length + buttons.length === 0;
  showChoices();
}

/** @param {GameScreen} screen */
export function offerLobby(screen) {
  find("#lobby").addEventListener("change", showChoices);
  onSubmit("#lobby", () =>
    screen.replace(() => begin(screen.table.engine), Boolean(valuesOf("#lobby").rated)),
  );
}
