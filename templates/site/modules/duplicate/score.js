// The list of moves, a round to a row, and the slider above it.
import { find, field, make } from "../dom.js";
import { SEATS, phrase } from "./wording.js";

export class Score {
  /** @param {(ply: number) => void} go */
  constructor(go) {
    this.go = go;
    /** @type {HTMLElement[]} */
    this.buttons = [];
    this.listed = "";
    this.slider = field("#scrubber");
    this.slider.addEventListener("input", () => go(this.slider.valueAsNumber));
  }

  /** @param {string[]} moves */
  list(moves) {
    const body = make("tbody");
    this.listed = moves.join();
    this.buttons = moves.map((move, index) => {
      const [round, seat] = [Math.floor(index / SEATS.length) + 1, SEATS[index % SEATS.length]];
      if (seat === SEATS[0]) {
        const heading = Object.assign(make("th", "", `${round}.`), { scope: "row" });
        body.appendChild(make("tr")).append(heading);
      }
      const button = make("button", "", move);
      button.ariaLabel = `${move}, ${phrase(seat)} in round ${round}`;
      button.addEventListener("click", () => this.go(index + 1));
      body.lastChild?.appendChild(make("td")).append(button);
      return button;
    });
    find(".score tbody").replaceWith(body);
  }

  /** @param {string[]} moves @param {number} ply how many of them are shown */
  draw(moves, ply) {
    const hadFocus = this.buttons.some((button) => button === document.activeElement);
    if (moves.join() !== this.listed) {
      this.list(moves);
    }
    const current = this.buttons[Math.max(ply - 1, 0)];
    this.buttons.forEach((button, index) => {
      button.ariaCurrent = index === ply - 1 ? "step" : null;
      button.tabIndex = button === current ? 0 : -1;
    });
    if (hadFocus) {
      current?.focus({ preventScroll: true });
    }
    const sheet = find(".sheet");
    sheet.scrollTop = (current?.closest("tr")?.offsetTop ?? 0) - sheet.clientHeight / 2;
    Object.assign(this.slider, { max: moves.length, value: ply, disabled: moves.length === 0 });
    this.slider.ariaValueText = `${ply} of ${moves.length}`;
  }
}
