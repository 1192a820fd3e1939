// Keeps the page as new as the node: it fetches itself again whenever anyone moves.
"use strict";

chesshive.define("updates.js", (require, exports) => {
  const { preferences } = chesshive;
  const { find, announce, showTimes } = require("../site/assets/page.js");
  const { isBehindDoor, siteUrl, callApi } = require("./api.js");
  const { tell } = require("./messages.js");
  const { patchPage } = require("./patch.js");
  const { showSession } = require("./play.js");

  let refreshing = Promise.resolve();
  let midnight = 0;

  /** @param {Element} main */
  function updateGame(main) {
    const { game } = require("../site/assets/game.js");
    const { uciOf } = require("../site/assets/position.js");
    const { replay, mover } = game.current;
    const { chosen } = mover ?? {};
    const ply = replay.plies.length + 1;
    const { isFlipped } = replay.board;
    patchPage(main);
    replay.viewer.classList.toggle("flip", isFlipped);
    game.redraw();
    const played = replay.notation(ply)?.textContent;
    if (chosen && played && !document.querySelector(".send[aria-busy]")) {
      const what = main.querySelector(".tally")
        ? `That ballot has closed, and chose ${played}`
        : `${replay.playerOf(ply)} played ${played}`;
      const rest = game.current.mover?.chosen
        ? `. ${chosen.san} is still legal, and still chosen`
        : `, so ${chosen.san} was not played`;
      tell(`${what}${uciOf(replay.plies[ply - 1]) === chosen.uci ? "" : rest}.`);
    }
  }

  /** A puzzle that is being solved stays, even when the next has come. @param {Element} main */
  function updatePuzzle(main) {
    const [now, next] = [document, main].map((each) =>
      each.querySelector(".puzzle")?.getAttribute("data-puzzle"),
    );
    if (now === next) {
      patchPage(main);
    } else if (document.querySelector(".notations li")) {
      tell("There is a new puzzle. Load this page again to see it.");
    } else {
      location.reload();
    }
  }

  async function update() {
    const [response, session] = await Promise.all([fetch(location.href), callApi("session")]);
    if (response.ok) {
      const main = find(
        "main",
        new DOMParser().parseFromString(await response.text(), "text/html"),
      );
      if (document.querySelector(".puzzle") || main.querySelector(".puzzle")) {
        updatePuzzle(main);
      } else if ([document, main].every((each) => each.querySelector(".pgnviewer[data-game]"))) {
        updateGame(main);
      } else {
        patchPage(main);
      }
      document.dispatchEvent(new Event("refreshed"));
      showTimes();
    }
    // A node that does not answer has not ended the session.
    if (!session.error || isBehindDoor) {
      showSession(session);
    }
    // No event marks the daily reset. The two clocks may differ, so it is asked for until it comes.
    clearTimeout(midnight);
    if (session.player) {
      midnight = setTimeout(
        refresh,
        Math.min(Math.max(Date.parse(session.player.resets_at) - Date.now(), 30000), 3600000),
      );
    }
  }

  /** One at a time, so that an older page never replaces a newer. */
  function refresh() {
    refreshing = refreshing.then(update).catch(() => announce("The node does not answer."));
    return refreshing;
  }

  /**
   * Tells of the games that have ended or begun since this browser last looked.
   * @param {{game_id: number}[]} games
   */
  async function tellOfGames(games) {
    const now = games.map((each) => each.game_id);
    /** @type {number[]} */
    const before = JSON.parse(preferences.get("games") || JSON.stringify(now));
    preferences.set("games", JSON.stringify(now));
    for (const number of before.filter((each) => !now.includes(each)).slice(0, 3)) {
      const { status, winner } = await callApi(`game&id=${number}`);
      const result =
        winner === "white" || winner === "black"
          ? `${winner} wins by ${status}`
          : status?.replace(/-/g, " ");
      tell(`Game ${number} has ended${result ? `: ${result}` : ""}.`);
    }
    now
      .filter((each) => !before.includes(each))
      .slice(0, 3)
      .forEach((number) => tell(`Game ${number} has begun.`));
  }

  /** A browser allows a site few connections, so a tab that is not shown holds none. */
  function follow() {
    const events = new EventSource(siteUrl("events"));
    const life = new AbortController();
    events.addEventListener("message", ({ data }) =>
      refresh().then(() => tellOfGames(JSON.parse(data).games)),
    );
    // A host that cannot hold a stream open refuses it, and is asked again from time to time.
    events.addEventListener("error", () => {
      if (events.readyState === EventSource.CLOSED) {
        life.abort();
        refresh()
          .then(() => callApi("games&limit=100"))
          .then((games) => games.error || tellOfGames(games));
        setTimeout(follow, 10000);
      }
    });
    document.addEventListener(
      "visibilitychange",
      () => {
        events.close();
        life.abort();
        document.addEventListener("visibilitychange", follow, { once: true });
      },
      life,
    );
  }

  refresh().then(() =>
    document.hidden
      ? document.addEventListener("visibilitychange", follow, { once: true })
      : follow(),
  );

  exports.refresh = refresh;
});
