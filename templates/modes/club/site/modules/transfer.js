// The ways in and out: importing, exporting, saving, and the link to the analysis board.
import { find, field, download } from "../../../../site/modules/dom.js";
import { shared } from "../../../../site/modules/shared.js";
import { dialog, onButtons, onSubmit } from "./dialogs.js";
import { member } from "./member.js";
import { LocalMatch } from "./local-match.js";
import { LARGEST, pgnOf, jsonOf, stateIn } from "./saved-game.js";

/** @import { GameScreen } from "./game-screen.js" */
/** @import { Match } from "./match.js" */

/** @param {GameScreen} screen @param {string} text @returns {Promise<string>} any fault */
async function importText(screen, text) {
  const { engine } = screen.table;
  if (!text.trim()) {
    return "Paste a FEN or PGN first";
  }
  try {
    const state = stateIn(engine, text);
    if (await screen.replace(async () => new LocalMatch(engine, state))) {
      dialog("#import").close();
    }
    return "";
  } catch (error) {
    return `That cannot be imported: ${/** @type {Error} */ (error).message}.`;
  }
}

/** @param {GameScreen} screen @param {() => Match} shown the game on the table */
export function offerTransfers(screen, shown) {
  const pgn = () => pgnOf(shown(), member.record?.player_name ?? "Guest");
  /** @param {string} text */
  const take = async (text) => (find("#import-fault").textContent = await importText(screen, text));
  onButtons({
    copied: () => shared.notices.answer("FEN copied", false),
    save: () => download("gambit-club.json", jsonOf(shown())),
    download: () => download("gambit-club.pgn", pgn()),
    export: () => {
      find("#pgn").textContent = pgn();
      dialog("#export").showModal();
    },
    import: () => {
      find("#import-fault").textContent = field("#source").value = "";
      dialog("#import").showModal();
    },
  });
  onSubmit("#import form", () => take(field("#source").value));
  const chooser = field("#import [type=file]");
  chooser.addEventListener("change", async () => {
    // No character takes more than four bytes, so what is cut here is still too long.
    const text = await chooser.files?.[0]?.slice(0, 4 * LARGEST + 4).text();
    chooser.value = "";
    if (text !== undefined) {
      take(text);
    }
  });
  const link = /** @type {HTMLAnchorElement} */ (find("#analyse"));
  for (const type of ["click", "auxclick", "contextmenu"]) {
    link.addEventListener(type, () => {
      link.hash = `${new URLSearchParams({ pgn: pgn(), ply: `${screen.table.replay.shown}` })}`;
    });
  }
}
