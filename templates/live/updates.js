// Keeps the page as new as the node: it fetches itself again whenever anyone moves.
"use strict";

chesshive.define("updates.js", (require, exports) => {
  const { preferences } = chesshive;
  const { find, announce, showTimes } = require("../site/assets/page.js");
  const { siteUrl, callApi, tell } = require("./api.js");
  const { showSession } = require("./play.js");

  let knownPage = "";
  let refreshing = Promise.resolve();

  /** What the visitor has set on the page, as a function that sets it on its successor. */
  function keepSettings() {
    const filter = document.querySelector(".filters :checked")?.getAttribute("value");
    const opened = [...document.querySelectorAll("details")].map((each) => each.open);
    const fields = [...document.querySelectorAll("main :is(input, select)[id]")].map(
      (each) => /** @type {HTMLInputElement} */ (each),
    );
    const focus = document.activeElement?.id;
    return () => {
      document.querySelector(`.filters [value="${filter}"]`)?.setAttribute("checked", "");
      document.querySelectorAll("details").forEach((each, index) => (each.open = opened[index]));
      for (const { id, value } of fields.filter((each) => each.id !== "typed")) {
        Object.assign(document.getElementById(id) ?? {}, { value });
      }
      document.querySelector(".order")?.dispatchEvent(new Event("input"));
      document.getElementById(focus ?? "")?.focus({ preventScroll: true });
    };
  }

  /** Somebody who is looking at an earlier move stays there. @param {Element} main */
  function replaceGame(main) {
    const { game } = require("../site/assets/game.js");
    const { replay, mover } = game.current;
    const wasAtEnd = replay.shown === replay.plies.length;
    const next = main.querySelector(".pgnviewer")?.getAttribute("data-chess");
    const hasMoved = next !== replay.viewer.dataset.chess;
    if (hasMoved && mover?.chosen && !document.querySelector(".send:disabled")) {
      tell(
        main.querySelector(".tally")
          ? "That ballot has closed."
          : `Somebody else moved first, so ${mover.chosen.san} was not played.`,
      );
    }
    // Turned back only once it is shown, the board would send every piece sliding across it.
    find(".pgnviewer", main).className = replay.viewer.className;
    find("main").replaceWith(main);
    game.restart();
    game.current.replay.show(wasAtEnd ? replay.plies.length : replay.shown);
    if (hasMoved && wasAtEnd) {
      game.current.replay.step(Infinity);
    } else if (!hasMoved && mover?.chosen) {
      game.current.mover?.choose(mover.chosen);
    }
  }

  async function fetchPage() {
    const response = await fetch(location.href);
    return response.ok ? response.text() : knownPage;
  }

  async function update() {
    const [page, session] = await Promise.all([fetchPage(), callApi("session")]);
    const restore = page === knownPage ? undefined : keepSettings();
    if (restore) {
      knownPage = page;
      const main = find("main", new DOMParser().parseFromString(page, "text/html"));
      // A puzzle that is being solved is left as it is.
      if (document.querySelector("[data-live]")) {
        find("[data-live]").replaceWith(find("[data-live]", main));
      } else if (document.querySelector(".pgnviewer") && main.querySelector(".pgnviewer")) {
        replaceGame(main);
      } else {
        find("main").replaceWith(main);
      }
      document.dispatchEvent(new Event("refreshed"));
      showTimes();
    }
    showSession(session);
    restore?.();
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

  // The page came a moment ago, so it need not be replaced by itself.
  refreshing = fetchPage().then(
    async (page) => {
      const fresh = new DOMParser().parseFromString(page, "text/html");
      const marks = (/** @type {Document} */ each) =>
        [...each.querySelectorAll("main a")].map((link) => link.getAttribute("href")).join();
      knownPage = marks(fresh) === marks(document) ? page : "";
    },
    () => undefined,
  );
  refresh().then(() =>
    document.hidden
      ? document.addEventListener("visibilitychange", follow, { once: true })
      : follow(),
  );

  exports.refresh = refresh;
});
