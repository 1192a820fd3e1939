// A move in the tally is chosen by a click.
import { onClickOf } from "../../../../site/modules/dom.js";
import { game } from "../../../../site/modules/game.js";

onClickOf(game.replay.viewer, "data-votes-for", (uci) =>
  game.mover?.settle(game.mover.legal.filter((move) => move.uci === uci)),
);
