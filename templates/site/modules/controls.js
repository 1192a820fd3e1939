// Steps through a game by its buttons, its moves, the keyboard or a swipe.
import { find, announce, isForTheBoard } from "./dom.js";
import { sounds } from "./sounds.js";

/** @import { Replay } from "./replay.js" */

/** @param {Replay} replay */
function bindButtons(replay) {
  /** @type {Record<string, (button: HTMLElement) => void>} */
  const actions = {
    tostart: () => replay.go(0),
    retreat: () => replay.go(replay.shown - 1),
    advance: () => replay.go(replay.shown + 1),
    toend: () => replay.go(Infinity),
    play: () => {
      replay.show(replay.timer || replay.shown < replay.plies.length ? replay.shown : 0);
      replay.autoplay(replay.timer === 0);
    },
    faster: () => replay.changeSpeed(2),
    slower: () => replay.changeSpeed(0.5),
    flip: () =>
      announce(`${replay.viewer.classList.toggle("flip") ? "Black" : "White"} at the bottom`),
    cc: (button) => (button.ariaPressed = String(!replay.viewer.classList.toggle("no-comments"))),
    sound: (button) => {
      sounds.toggle();
      button.ariaPressed = String(sounds.isOn);
    },
  };
  for (const [name, action] of Object.entries(actions)) {
    const button = find(`.pgn-button-${name}`, replay.viewer);
    button.addEventListener("click", () => action(button));
  }
  find(".pgn-button-sound", replay.viewer).ariaPressed = String(sounds.isOn);
  replay.viewer.addEventListener("click", (event) => {
    const link = /** @type {Element} */ (event.target).closest('[data-ply], [href^="#ply-"]');
    const ply = link?.getAttribute("data-ply") ?? link?.getAttribute("href")?.slice(5);
    if (ply && !event.ctrlKey && !event.metaKey) {
      event.preventDefault();
      replay.followLink(Number(ply));
    }
  });
}

/** @param {Replay} replay */
function bindSwipe(replay) {
  const frame = find(".frame", replay.viewer);
  let start = NaN;
  frame.addEventListener(
    "pointerdown",
    (event) => {
      const holdsPiece = /** @type {Element} */ (event.target).matches(".movable, .target");
      start = event.pointerType === "mouse" || holdsPiece ? NaN : event.clientX;
    },
    { capture: true },
  );
  frame.addEventListener("pointerup", (event) => {
    if (Math.abs(event.clientX - start) > 40) {
      replay.go(replay.shown + Math.sign(start - event.clientX));
    }
  });
}

/** @param {Replay} replay @param {KeyboardEvent} event */
function onKey(replay, event) {
  const name = {
    ArrowLeft: "retreat",
    ArrowRight: "advance",
    Home: "tostart",
    End: "toend",
    f: "flip",
    F: "flip",
  }[event.key];
  if (name && isForTheBoard(event) && replay.viewer.offsetParent) {
    event.preventDefault();
    find(`.pgn-button-${name}`, replay.viewer).click();
  }
}

/** @param {Replay} replay */
export function bindControls(replay) {
  bindButtons(replay);
  bindSwipe(replay);
  window.addEventListener("keydown", (event) => onKey(replay, event));
}
