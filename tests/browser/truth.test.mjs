// Two people share a browser with two tabs, on a bad line. After each thing that one of them does,
// both tabs must say what the node holds. CHESSHIVE_SEED picks another story.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Home, eventually, openTabs, square } from "./harness.mjs";
import { FAULTS, Line } from "./line.mjs";

const PEOPLE = ["Ann", "Bob"];
const STEPS = Number(process.env.CHESSHIVE_STEPS ?? 50);
const SEEDS = process.env.CHESSHIVE_SEED?.split(",").map(Number) ?? [1, 2];
// Each of these takes the page's whole time limit.
const MOST_HANGS = 2;
const DONE = /You played|You voted|is posted|Your team will see/;

class Story {
  /** Who is signed in, as far as the people at the keyboard know. */
  person = "";
  hangs = 0;
  told = [];

  static async begin(seed) {
    const home = await new Home("min_moves_per_day = 50").serve();
    home.run("join-team", "T1", "white", "--player", "Ann");
    home.run("join-team", "T1", "black", "--player", "Bob");
    const line = await Line.to(home);
    const tabs = await openTabs(2, `${line.url}/games/1.html`, {
      expected: /status of (40[139]|42[29]|502)|ERR_/,
    });
    return Object.assign(new Story(), { seed, home, line, tabs });
  }

  /** Park and Miller's generator. */
  pick(choices) {
    this.seed = (this.seed * 48271) % 2147483647;
    return choices[Math.floor(this.seed / 256) % choices.length];
  }

  ask(...words) {
    return JSON.parse(this.home.run(...words, "--json"));
  }

  /** What the node holds of a place, for the eyes of the person who is signed in. */
  async held(place) {
    const get = async (endpoint) =>
      (await this.tabs[0].request.get(`${this.home.url}/api?endpoint=${endpoint}`)).json();
    const { username = "" } = await get("session");
    const id = place === "club" ? username && (await get("club")).in_play[0]?.game_id : place;
    const game = id ? await get(`game&id=${id}`) : { moves: [] };
    const notes = id ? await get(`notes&game_id=${id}`) : {};
    const spoken = (list = []) => list.map(({ player_name, text }) => `${player_name}: ${text}`);
    return {
      username,
      moves: game.moves.map(({ san }) => san),
      comments: spoken(notes.comments),
      talk: spoken(notes.team_talk),
      vote: notes.ballot?.own_vote ?? "",
    };
  }

  async check() {
    for (const tab of this.tabs) {
      await eventually(async () => {
        const held = await this.held(placeOf(tab));
        assert.equal(held.username, this.person);
        const shown = await tab.evaluate(readPage);
        // A tab of the club that shows no game says nothing of one.
        assert.deepEqual({ ...shown, moves: shown.moves ?? held.moves }, held);
      });
    }
  }

  /**
   * Does something in a tab while the line fails, and gives what the page says of it in the end.
   * @param {() => Promise<void>} press
   */
  async onABadLine(tab, press) {
    const mayHang = (name) => this.hangs < MOST_HANGS || !/hung|late/.test(name);
    const fault = this.pick(["", "", "", ...Object.keys(FAULTS).filter(mayHang)]);
    this.hangs += Number(/hung|late/.test(fault));
    this.told.push(`  on a line with: ${fault || "no fault"}`);
    this.line.fault = fault;
    await tab.evaluate(() => window.chesshive.notices.answer());
    await press();
    const notice = tab.getByRole("log");
    if (fault.endsWith("Outage")) {
      await notice.getByText("may not have been done").waitFor();
      await this.line.mend();
      await notice.getByText("The node answers again").waitFor();
    } else {
      await eventually(async () => assert.equal(this.line.fault || "", ""));
      await tab.waitForFunction(
        () =>
          !document.querySelector("[aria-busy]") &&
          !/thinking|its way/.test(document.body.innerText),
      );
    }
    const said = await notice.innerText();
    await this.line.mend();
    return { said, fault };
  }

  /** The page must say that it was done if and only if it was, and then it is done once. */
  async attempt(tab, press, countOf) {
    const before = countOf(await this.held(placeOf(tab)));
    const { said, fault } = await this.onABadLine(tab, press);
    const after = countOf(await this.held(placeOf(tab)));
    const claimsIt = DONE.test(said) || (placeOf(tab) === "club" && said === "");
    assert.equal(after - before, Number(claimsIt), `the page says "${said}"`);
    assert.ok(!(claimsIt && /Request/.test(fault)), "a request that was lost has been done");
  }

  async chooseAMove(tab) {
    for (const selector of [".movable", ".target"]) {
      await tab.locator(selector).first().waitFor();
      const names = await tab.$$eval(selector, (all) => all.map((each) => each.dataset.square));
      await square(tab, this.pick(names)).click();
    }
  }

  async move(tab) {
    const place = placeOf(tab);
    if (place === "club") {
      return this.moveAgainstABot(tab);
    }
    if (await tab.locator(".barred").count()) {
      assert.notEqual(await tab.locator(".bar").innerText(), "");
      return;
    }
    await this.chooseAMove(tab);
    const san = await tab.locator("#typed").inputValue();
    const isRepeated = (await this.held(place)).vote === san;
    const countOf = ({ moves, vote }) => (place === "1" ? moves.length : Number(vote === san));
    if (!isRepeated) {
      await this.attempt(tab, () => tab.locator(".send").click(), countOf);
    }
    await tab.evaluate(() => document.querySelector(".undo").click());
  }

  async moveAgainstABot(tab) {
    if (!(await tab.locator(".frame").isVisible())) {
      const hasOne = this.ask("club", "--player", this.person).in_play.length > 0;
      await tab.locator(hasOne ? "#resume :is(a, button)" : "#lobby .primary").click();
    }
    await tab.getByText(/^Your move/).waitFor();
    await this.attempt(
      tab,
      () => this.chooseAMove(tab),
      ({ moves }) => moves.length / 2,
    );
  }

  /** Somebody else may move while the words are typed, and they still go under the earlier move. */
  async say(tab) {
    const place = placeOf(tab);
    if (place === "club") {
      return;
    }
    const text = `Words ${this.told.length}`;
    await tab.getByLabel("Your words").fill("");
    await tab.getByLabel("Your words").fill(text);
    const ply = this.ask("show", place).plies;
    if (place === "1" && this.pick([true, false])) {
      await this.moveElsewhere();
      await this.check();
    }
    const own = `${this.person}: ${text}`;
    const countOf = ({ comments, talk }) =>
      [...comments, ...talk].filter((each) => each === own).length;
    await this.attempt(tab, () => tab.getByRole("button", { name: "Send" }).click(), countOf);
    const posted = this.ask("chat", place).comments.find((each) => each.text === text);
    assert.equal(posted?.ply ?? ply, ply);
    const isPosted = countOf(await this.held(place)) > 0;
    assert.equal(await tab.getByLabel("Your words").inputValue(), isPosted ? "" : text);
  }

  async moveElsewhere() {
    this.home.run("run");
    const page = await (await fetch(`${this.home.url}/games/1.html`)).text();
    const moves = /Legal moves: ([^<]*)/.exec(page)[1].split(" ");
    const quiet = moves.filter((san) => !/[#=]/.test(san));
    this.home.run("move", "1", this.pick(quiet), "--player", `Caller ${this.told.length}`);
  }

  goTo(tab) {
    const page = this.pick(["games/1.html", "games/V1.html", "games/T1.html", "club.html"]);
    this.told.push(`  ${page}`);
    return tab.goto(`${this.line.url}/${page}`);
  }

  async signIn(tab) {
    this.person = this.pick(PEOPLE.filter((each) => each !== this.person));
    await tab.goto(this.line.link(this.person));
    await tab.getByRole("button", { name: "Sign out" }).waitFor();
    await this.goTo(tab);
  }

  async signOut(tab) {
    this.person = "";
    await tab.getByRole("button", { name: "Sign out" }).click();
    await tab.getByText("You have signed out.").waitFor();
  }

  /** A new password ends their sessions, which a tab finds out when it is next looked at. */
  async losePassword(tab) {
    this.home.run("account", this.person);
    this.person = "";
    await tab.evaluate(() => window.dispatchEvent(new Event("focus")));
    await tab.getByText("Your session has ended.").waitFor();
  }

  async outage(tab) {
    this.line.goDown();
    await tab.evaluate(() => window.dispatchEvent(new Event("focus")));
    await tab.evaluate(() => window.chesshive.notices.answer());
    await tab.getByText("this page may be out of date").waitFor();
    assert.equal((await tab.evaluate(readPage)).username, this.person);
    await this.moveElsewhere();
    await this.line.mend();
    await tab.getByText("this page may be out of date").waitFor({ state: "detached" });
  }

  async step() {
    const anyones = ["goTo", "moveElsewhere", "outage", "signIn"];
    const acts = Array(4).fill(["move", "move", "say"]).flat();
    const members = [...anyones, "goTo", "goTo", "signOut", "losePassword", ...acts];
    const what = this.pick(this.person ? members : [...anyones, "signIn", "signIn"]);
    const tab = this.pick(this.tabs);
    this.told.push(
      `${this.person || "A guest"}, tab ${this.tabs.indexOf(tab)} at ${placeOf(tab)}: ${what}`,
    );
    await this[what](tab);
    await this.check();
  }
}

const placeOf = (tab) => /(\w+)\.html/.exec(tab.url())[1];

/** In the page. */
function readPage() {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const spoken = (selector) =>
    all(selector).map(
      (item) =>
        `${/^\w+/.exec(item.textContent)}: ${item.querySelector(":scope > bdi").textContent}`,
    );
  const name = document.querySelector(".visitor bdi, .member #who")?.textContent;
  const hasABoard = document.querySelector(".pgnviewer:not([hidden])");
  return {
    username: name ?? "",
    moves: hasABoard && all(".notations [data-ply]").map((link) => link.lastChild.textContent),
    comments: spoken(".talk .comments li"),
    talk: spoken(".team-talk li"),
    vote: /Your vote: (\S+)\./.exec(document.querySelector(".closing")?.textContent)?.[1] ?? "",
  };
}

for (const seed of SEEDS) {
  test(`whatever two people do in two tabs, the pages say what the node holds: seed ${seed}`, async () => {
    const story = await Story.begin(seed);
    try {
      for (let step = 0; step < STEPS; ++step) {
        await story.step();
      }
    } catch (error) {
      throw new Error(`${story.told.slice(-25).join("\n")}\n${error.message}`, { cause: error });
    }
  });
}
