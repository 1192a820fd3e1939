// The node publishes this behind the engine's data, since a page at file:// can fetch nothing.
import { Engine } from "../modules/engine.js";
import { shared } from "../modules/shared.js";

shared.Engine = Engine;
