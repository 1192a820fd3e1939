// The sandbox's buttons, keys and address, and its game as text.
import { find, field, download, isForTheBoard } from "../../modules/dom.js";
import { shared } from "../../modules/shared.js";
import { Sandbox } from "../../modules/duplicate/sandbox.js";

// More than the engine takes, so a file that is cut here is still too long.
const MOST_READ = 200000;
// Browsers limit how often the address may change.
const ADDRESS_DELAY = 100;

let addressTimer = 0;
let addressedAt = -ADDRESS_DELAY;

/** At once if it may be, since a reload follows the address. @param {string} address */
function setAddress(address) {
  const wait = addressedAt + ADDRESS_DELAY - performance.now();
  clearTimeout(addressTimer);
  if (wait > 0) {
    addressTimer = setTimeout(setAddress, wait, address);
  } else if (address !== location.href) {
    addressedAt = performance.now();
    history.replaceState(null, "", address);
  }
}

/** @param {Sandbox} sandbox */
function drawTools(sandbox) {
  const { engine, moves, ply, example, other, state } = sandbox;
  const address = new URL(`#${state}`, location.href).href;
  find("#link").textContent = address;
  setAddress(address);
  find("#pgn").textContent = engine.exportDuplicate(moves.join(" "), field("#form").value);
  find("#forward").classList.toggle("primary", Boolean(example) && ply < moves.length);
  find("#undo").ariaDisabled = `${moves.length === 0}`;
  find("#return").hidden = !other.moves;
  find("#return").textContent = other.isOwn ? "Bring back the game before" : "Back to my game";
  for (const link of find(".opening").querySelectorAll("a")) {
    link.ariaCurrent = link.hash === `#example=${example}` ? "true" : null;
  }
  showMover(sandbox);
}

/** When zoomed, brings the mover's side of the compass into its window. @param {Sandbox} sandbox */
function showMover({ look }) {
  const [frame, seat] = [find(".window"), find(`.seat.${look.turn}`)];
  frame.scrollTo(seat.offsetLeft - frame.clientWidth / 2, seat.offsetTop - frame.clientHeight / 2);
}

/** @param {Sandbox} sandbox */
function bindButtons(sandbox) {
  /** @type {Record<string, () => unknown>} */
  const tools = {
    start: () => sandbox.go(0),
    back: () => sandbox.go(sandbox.ply - 1),
    forward: () => sandbox.go(sandbox.ply + 1),
    end: () => sandbox.go(Infinity),
    undo: () => sandbox.moves.length > 0 && sandbox.adopt(sandbox.moves.slice(0, -1).join(" ")),
    fresh: () => sandbox.adopt(""),
    return: () => sandbox.adopt(sandbox.other.moves),
    zoom: () => {
      find("#zoom").ariaPressed = `${find(".window").classList.toggle("zoomed")}`;
      showMover(sandbox);
    },
    save: () => {
      const board = field("#form").value;
      download(board ? `duplicate-${board}.pgn` : "duplicate.txt", find("#pgn").textContent ?? "");
    },
  };
  Object.entries(tools).forEach(([id, use]) => find(`#${id}`).addEventListener("click", use));
  find("#form").addEventListener("change", () => drawTools(sandbox));
  find(".entry").addEventListener("submit", (event) => {
    event.preventDefault();
    sandbox.playTyped();
  });
}

/** @param {Sandbox} sandbox @param {KeyboardEvent} event */
function onKey(sandbox, event) {
  const id = { ArrowLeft: "back", ArrowRight: "forward", Home: "start", End: "end" }[event.key];
  if (event.key === "Escape" && !find(".promotion[open]")) {
    sandbox.choose("", "");
  } else if (id && isForTheBoard(event)) {
    event.preventDefault();
    find(`#${id}`).click();
  }
}

const reveal = () => find(".window").scrollIntoView();

/** @param {Sandbox} sandbox */
function bindLoader(sandbox) {
  /** @param {string} text */
  const load = (text) => {
    const fault = text.trim() ? sandbox.adopt(text) : "There is no move in that.";
    find("#fault").textContent = fault;
    return fault || reveal();
  };
  find("#loader").addEventListener("submit", (event) => {
    event.preventDefault();
    load(field("#source").value);
  });
  find("#file").addEventListener("change", async () => {
    const text = await field("#file").files?.[0]?.slice(0, MOST_READ).text();
    field("#file").value = "";
    return text === undefined || load(text);
  });
}

/** A link that cannot be followed stays in the address, and in the box to be mended. @param {Sandbox} sandbox */
function followAddress(sandbox) {
  const { hash, href } = location;
  const fault = sandbox.restore(hash.slice(1));
  if (fault) {
    sandbox.restore("");
    clearTimeout(addressTimer);
    history.replaceState(null, "", href);
    field("#source").value = new URLSearchParams(hash.slice(1)).get("moves") ?? "";
    find("#problem").textContent = `That link cannot be opened. ${fault}`;
  }
}

shared.Engine?.start().then((engine) => {
  const sandbox = new Sandbox(engine);
  sandbox.addEventListener("show", () => drawTools(sandbox));
  bindButtons(sandbox);
  bindLoader(sandbox);
  window.addEventListener("keydown", (event) => onKey(sandbox, event));
  window.addEventListener("hashchange", () => {
    if (location.hash.includes("=")) {
      followAddress(sandbox);
      reveal();
    }
  });
  followAddress(sandbox);
  find(".sandbox").removeAttribute("aria-busy");
});
