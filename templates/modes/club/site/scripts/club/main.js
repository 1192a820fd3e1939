// Starts the club, and shows the room that the address names.
import { find } from "../../../../../site/modules/dom.js";
import { loadEngine } from "../../../../../site/modules/load-engine.js";
import { shared } from "../../../../../site/modules/shared.js";
import { member } from "../../modules/member.js";
import { Table } from "../../modules/table.js";
import { NodeMatch } from "../../modules/node-match.js";
import { GameScreen } from "../../modules/game-screen.js";
import { offerTransfers } from "../../modules/transfer.js";
import { offerLobby, showLobby } from "../../modules/lobby.js";
import { PuzzleScreen } from "../../modules/puzzles.js";
import { showHistory, showReplay } from "../../modules/history.js";
import { showProfile } from "../../modules/profile.js";

/** @import { Engine } from "../../../../../site/modules/engine.js" */
/** @import { Match } from "../../modules/match.js" */

/** @type {Record<string, string>} */
const TABS = { game: "play", puzzle: "puzzles", replay: "history", missing: "history" };

class Club {
  /** @param {Engine} engine */
  constructor(engine) {
    this.table = new Table(engine);
    this.game = new GameScreen(this.table);
    this.puzzles = new PuzzleScreen(this.table);
    /** @type {Match | undefined} */
    this.replayed = undefined;
    this.view = "";
    find("#outcomes").addEventListener("change", () => showHistory(engine));
    offerLobby(this.game);
    offerTransfers(
      this.game,
      () => /** @type {Match} */ (this.view === "replay" ? this.replayed : this.game.match),
    );
  }

  /** @param {string} view */
  enter(view) {
    const isNew = this.view !== "" && this.view !== view;
    this.view = view;
    this.puzzles.close();
    this.game.isShown = false;
    for (const part of document.querySelectorAll("[data-view]")) {
      part.toggleAttribute("hidden", !part.getAttribute("data-view")?.split(" ").includes(view));
    }
    for (const tab of document.querySelectorAll(".tabs a")) {
      tab.ariaCurrent = tab.getAttribute("href") === `#${TABS[view] ?? view}` ? "page" : null;
    }
    if (isNew) {
      find("main").focus({ preventScroll: true });
      scrollTo(0, 0);
      shared.notices.answer();
    }
  }

  /** @param {string} id */
  async replay(id) {
    const { hash } = location;
    const isTheirs = member.record?.history.some(({ game_id }) => game_id === id.toUpperCase());
    this.replayed = isTheirs ? await NodeMatch.open(this.table.engine, id) : undefined;
    if (location.hash === hash) {
      this.enter(this.replayed ? "replay" : "missing");
      this.replayed && showReplay(this.table, this.replayed);
    }
  }

  async route() {
    const [room, id] = location.hash.slice(1).split("/");
    if (room === "game" && this.game.match) {
      this.enter("game");
      this.game.show();
    } else if (room === "puzzles" && this.puzzles.cards[Number(id) - 1]) {
      this.enter("puzzle");
      this.puzzles.show(Number(id));
    } else if (room === "history" && id && member.record) {
      await this.replay(id).catch(({ message }) => {
        this.enter("history");
        this.showMember();
        shared.notices.answer(message);
      });
    } else {
      const isKnown =
        ["puzzles", "history", "profile"].includes(room) ||
        (room === "sign-in" && !member.username);
      this.enter(isKnown ? room : "play");
      this.showMember();
    }
    shared.notices.showBoard();
  }

  showMember() {
    showLobby(this.game);
    showHistory(this.table.engine);
    showProfile();
  }
}

/** A worker of the page's own keeps what it has loaded, where the browser allows one. */
async function keepForOffline() {
  if (location.protocol === "file:" || location.search || !navigator.serviceWorker) {
    return;
  }
  const loaded = performance.getEntriesByType("resource").map(({ name }) => name);
  const pieces = [..."pnbrqk"].flatMap((kind) => [`assets/${kind}l.svg`, `assets/${kind}d.svg`]);
  const files = [
    location.pathname,
    "assets/squares.svg",
    ...pieces,
    ...loaded.filter((name) => /\.(js|css)$|hive\.svg$/.test(name)),
  ];
  const cache = await caches.open("chesshive-club");
  // Scripts and styles have their version in their names, so those of another are of no more use.
  const unused = (await cache.keys()).filter(
    ({ url }) => /\.(js|css)$/.test(url) && !loaded.includes(url),
  );
  unused.forEach((each) => cache.delete(each));
  // A sysop's page may name a file that is not there.
  await Promise.allSettled([...new Set(files)].map((file) => cache.add(file)));
  await navigator.serviceWorker.register("club-worker.js", { scope: "club.html" });
}

async function start() {
  const club = new Club(await loadEngine());
  await member.refresh();
  await club.game.restore();
  if (!location.hash && club.game.isInProgress) {
    history.replaceState(null, "", "#game");
  }
  await club.route();
  window.addEventListener("hashchange", () => {
    club.route();
    // They may have played elsewhere meanwhile.
    if (member.record && /^#(play|history|profile)$/.test(location.hash)) {
      member.refresh();
    }
  });
  document.addEventListener("member", () => {
    const isUnopened = club.view === "history" && location.hash.includes("/");
    club.view === "sign-in" || (isUnopened && !member.isSilent) ? club.route() : club.showMember();
  });
  document.addEventListener("doubt", () => {
    member.refresh();
    club.game.catchUp();
  });
  window.addEventListener("storage", () => {
    if (club.game.followOtherTab()) {
      club.view === "game" ? club.route() : club.showMember();
    }
  });
  document.body.ariaBusy = null;
}

start();
// Without that copy the club still works, for as long as the page is open.
window.addEventListener("load", () => keepForOffline().catch(() => undefined));
