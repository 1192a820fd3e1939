// The one place where a page says what has happened. It shows one notice at a time, and never over
// the board: on a narrow screen the notice stands right under it.
import { make } from "./dom.js";

/**
 * @typedef {object} Notice
 * @property {string} text
 * @property {boolean} [stays] until it is dismissed or withdrawn
 * @property {boolean} [isUrgent]
 * @property {() => void} [onDismiss]
 * @property {Element[]} [tools] in place of the button that dismisses it
 */

const LIFE = 12000;
const LIFE_IF_OTHERS_WAIT = 5000;

const log = Object.assign(make("div", "notices"), { role: "log", ariaLabel: "Notices" });
/** The first is shown. @type {Notice[]} */
let queue = [];
/** @type {Notice | undefined} */
let shown;
let lastAnswer = "";
let timer = 0;

const visibleStage = () => document.querySelector(".pgnviewer:not([hidden]) .stage");

function expire() {
  log.matches(":hover, :focus-within") ? draw() : notices.withdraw(queue[0].text);
}

function draw() {
  const [first, second] = queue;
  const before = visibleStage() ?? document.querySelector("main > :last-child");
  if (before?.parentNode !== log.parentNode) {
    before?.after(log);
  }
  clearTimeout(timer);
  if (first && !first.stays) {
    timer = setTimeout(expire, second && !second.stays ? LIFE_IF_OTHERS_WAIT : LIFE);
  }
  if (first !== shown) {
    shown = first;
    log.replaceChildren(...(first ? [panelOf(first)] : []));
  }
}

/** @param {Notice} notice */
function panelOf({ text, tools, onDismiss }) {
  const panel = make("p", "panel");
  const dismiss = Object.assign(make("button", "", "×"), { ariaLabel: "Dismiss" });
  dismiss.onclick = () => {
    notices.withdraw(text);
    onDismiss?.();
  };
  panel.append(make("span", "", text), ...(tools ?? [dismiss]));
  return panel;
}

/**
 * News does not wait for a notice that stays. One that is urgent waits only for an answer that is
 * being read, and not even for that if it asks something.
 * @param {Notice} notice
 */
function placeFor({ isUrgent, tools, stays }) {
  if (isUrgent) {
    return queue[0]?.text === lastAnswer && !tools ? 1 : 0;
  }
  const staying = queue.findIndex((each) => each.stays && !each.isUrgent);
  return stays || staying < 0 ? queue.length : staying;
}

export const notices = {
  /**
   * The answer to what the visitor has just done takes the place of the last one.
   * @param {string} text empty for none @param {boolean} showsBoard with it, on a narrow screen
   */
  answer(text = "", showsBoard = true) {
    queue = queue.filter((each) => each.text !== lastAnswer && each.text !== text);
    queue.unshift(...(text ? [{ text }] : []));
    lastAnswer = text;
    draw();
    if (text && showsBoard) {
      notices.showBoard();
    }
  },

  /** News waits for its turn. @param {Notice} notice */
  news(notice) {
    if (!queue.some(({ text }) => text === notice.text)) {
      queue.splice(placeFor(notice), 0, notice);
      draw();
      if (log.getBoundingClientRect().bottom > innerHeight) {
        notices.showBoard();
      }
    }
  },

  /** @param {string} text */
  withdraw(text) {
    if (queue.some((each) => each.text === text)) {
      queue = queue.filter((each) => each.text !== text);
      draw();
    }
  },

  /** On a narrow screen, scrolls to the board with its clocks, whose move it is, and any notice. */
  showBoard() {
    const stage = visibleStage();
    draw();
    if (stage && getComputedStyle(log).position === "sticky") {
      const states = document.querySelectorAll(".title :is(.turn, .moment, [role=status])");
      [stage, log, ...states].forEach((each) => each.scrollIntoView({ block: "nearest" }));
    }
  },
};
