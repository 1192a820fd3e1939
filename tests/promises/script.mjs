// The steps that the next recording will hold. Each scene starts in an empty folder.
// The replay never reads this, so it may change freely.
import { api, routes } from "./script/web.mjs";
import { club, sysop } from "./script/club.mjs";
import { commands, config, tools } from "./script/commands.mjs";
import { members, point, released } from "./script/hives.mjs";
import { people } from "./script/people.mjs";
import { robot } from "./script/robot.mjs";

const all = {
  tools,
  commands,
  config,
  robot,
  api,
  routes,
  members,
  released,
  point,
  club,
  sysop,
  people,
};

export const scenes = Object.fromEntries(
  Object.entries(all).map(([name, steps]) => [name, steps.flat(Infinity)]),
);
