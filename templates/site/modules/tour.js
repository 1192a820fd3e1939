// Three words of welcome, on a player's first visit to the front page.
import { make } from "./dom.js";
import { preferences } from "./preferences.js";

const TOUR = [
  [
    "Nobody owns a side",
    "These boards are shared by everyone. Anyone may play the next move, for White or for Black.",
  ],
  [
    "Play from the board",
    "Open a game, drag a piece, and press Play. The filter “Open to me” shows where you may move today.",
  ],
  [
    "A few moves a day",
    "The top of each page shows how many you have left. If somebody elsewhere moved first, you get yours back.",
  ],
];

function startTour() {
  const intro = document.querySelector(".intro:has(+ .front)");
  if (!intro || preferences.get("toured") || document.querySelector(".tour")) {
    return;
  }
  const tour = Object.assign(make("section", "panel tour"), {
    ariaLabel: "Tour",
    ariaLive: "polite",
  });
  const [title, text, next, skip] = [
    make("h2"),
    make("p"),
    make("button", "primary"),
    make("button", "", "Skip"),
  ];
  /** @param {number} step */
  const show = (step) => {
    if (step === TOUR.length) {
      preferences.set("toured", "yes");
      tour.remove();
      return;
    }
    [title.textContent, text.textContent] = TOUR[step];
    next.textContent = step + 1 < TOUR.length ? `Next (${step + 1} of ${TOUR.length})` : "Done";
    next.onclick = () => show(step + 1);
  };
  skip.onclick = () => show(TOUR.length);
  tour.append(title, text, next, " ", skip);
  intro.after(tour);
  show(0);
}

document.addEventListener("signedin", startTour);
