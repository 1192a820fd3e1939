// Starts a game's page. A mode adds to it with a script of this name.
import { game } from "../modules/game.js";
import { shared } from "../modules/shared.js";

shared.game = game;
game.redraw();
