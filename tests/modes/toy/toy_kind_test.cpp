// A mode that exists in this folder alone. Every way in and out must take it as it is.
#include "../modes_fixtures.hpp"
#include "door/screens.hpp"
#include "engine/notation.hpp"
#include "modes/all/modes.hpp"
#include "node/audit.hpp"
#include "node/games/entries.hpp"
#include "node/mail/post.hpp"
#include "node/notifications.hpp"
#include "simulator/scenarios.hpp"
#include "site/pages.hpp"
#include "site/publish.hpp"
#include "support/places.hpp"

namespace chesshive::sim {
namespace {

using hive::GameId;

constexpr std::string_view endgame = "k7/8/1K6/8/8/8/8/7R b - - 4 40";

// Endgames, X1 and on: anyone may begin one, Black moves first, and nobody may move twice.
class Endgames : public node::Mode, public node::Kind, public render::Presentation {
public:
    std::string_view name() const override { return "endgames"; }
    const node::Kind* kind() const override { return this; }
    const render::Presentation* presentation() const override { return this; }
    Traits traits() const override { return {{"endgame"}, 'X'}; }

    std::optional<hive::Line> fold(const node::ReadTransaction& state, GameId game) const override {
        const auto entries = state.store.entries.on(name(), game.text());
        hive::Line line{.start = *chess::Position::from_fen(endgame)};
        for (const auto& entry : entries) {
            const auto move = from_uci(line.replay().position(), entry.value);
            if (!line.end && entry.type == "end") {
                line.end = {chess::parse_status(entry.value).value()};
            } else if (!line.end && move && entry.ply == line.length() + 1) {
                line.plies.push_back({*move, entry.byline()});
                line.end = hive::ending_of(line.replay());
            }
            line.ended_at = line.ended_at ? line.ended_at : time_of_ending(line, entry.time);
        }
        line.final = line.end.has_value();
        return entries.empty() ? std::nullopt : std::optional{line};
    }

    std::optional<hive::Refusal> refusal(const node::ReadTransaction& state, const node::Game& game,
                                         const hive::Player& player,
                                         const hive::Allowance& /*allowance*/) const override {
        const bool has_moved = std::ranges::count(participants(state, game, 1), player.key(),
                                                  &node::Participant::person) > 0;
        return has_moved ? std::optional{hive::Refusal{{"endgames.once", hive::Obstacle::Rule}}}
                         : std::nullopt;
    }

    std::vector<GameId> take_move(node::WriteTransaction& update, const node::Game& game,
                                  const node::Actor& actor, chess::Move move) const override {
        post_entry(update, {"endgames", "step", game.id.text(), actor.player, game.length() + 1,
                            to_uci(move)});
        return {};
    }

    void seal_ending(node::WriteTransaction& update, const node::Game& game,
                     const hive::Ending& end,
                     std::span<const hive::Report> /*reports*/) const override {
        post(update,
             hive::Entry{
                 "endgames", "end", game.id.text(), {}, 0, std::string{chess::name(end.status)}});
    }

    void after_fold(node::WriteTransaction& update,
                    std::span<const GameId> refolded) const override {
        for (const auto id : refolded) {
            const auto game = update.kind_of(id) == this ? update.summary(id) : std::nullopt;
            const auto begun = update.store.entries.on(name(), id.text(), "begin");
            if (game && game->end && !begun.empty() && begun[0].node == update.address()) {
                notify(update, *begun[0].player, id.text(),
                       {node::Urgency::Notice, {"endgames.ended", {{"game", id}}}});
            }
        }
    }

    struct Begin : commands::OnGame<Begin> {
        hive::Outcome carry_out(node::WriteTransaction& update, const node::Actor& actor) const {
            post_entry(update, {"endgames", "begin", id.value().text(), actor.player});
            return hive::Success{"endgames.begun", {{"game", *id}}};
        }
    };

    void add_verbs(commands::Verbs& verbs) const override {
        add_verb<Begin>(verbs, {.word = "BEGIN", .name = "begin"});
    }

    render::Json in_play(const node::ReadTransaction& state) const {
        return {{"games", render::summaries_json(state, state.in_play(*this))}};
    }

    void add_links(std::vector<render::Link>& links) const override {
        links.push_back({"endgames"});
    }

    void write_overview(const site::Pages& pages) const override {
        pages.write_page("endgames.html", "site/endgames.html", in_play(pages.state));
    }

    void add_menu_keys(door::Caller& caller, std::vector<door::Choice>& keys) const override {
        const auto list = [this, &caller](const node::ReadTransaction& state) {
            return door::Frame{caller.templates.render("door/endgames.txt", in_play(state))};
        };
        keys.push_back(caller.opening(
            'X', "endgames", [list](door::Caller& each) { return text_screen(each, list); }));
    }
};

node::Modes with_endgames() {
    auto all = modes::make_all();
    all.push_back(std::make_shared<Endgames>());
    return all;
}

// The station in that place, if there is one, is of a version without endgames.
Conditions hive_with_endgames(int nodes, std::size_t older = 99) {
    return {.nodes = nodes, .poll = 1h, .modes_at = [older](std::size_t station, std::uint64_t) {
                return station == older ? modes::make_all() : with_endgames();
            }};
}

struct WithEndgames {
    explicit WithEndgames(const Conditions& conditions = hive_with_endgames(1))
        : world{conditions} {}

    std::string said(const std::string& name, std::string_view line, std::size_t at = 0) {
        world.now += 1min;
        return tidy(world[at].change([&](node::WriteTransaction& update) {
            return commands::obey_line(update, templates, local_player(update, name), line)->text;
        }));
    }

    web::Response call(const std::string& endpoint, std::map<std::string, std::string> fields) {
        return call_api(world.arbiter(), templates, "Wes", endpoint, std::move(fields));
    }

    std::string page(const std::string& name) {
        site::publish(world.arbiter().node, templates, {scratch / "site", scratch / "bulletins"});
        return read_file(scratch / "site" / name);
    }

    World world;
    test::Scratch scratch;
    render::Templates templates{test::source_path("tests/modes/toy/templates")};
};

TEST_CASE_METHOD(WithEndgames,
                 "a new kind of game is played by every way in, and shown everywhere") {
    CHECK(Json::parse(call("begin", {{"game_id", "X1"}}).body)["notice"] == "Game X1 has begun.");
    CHECK_CONTAINS(said("Ann", "GAMES OPEN"), "Game X1: Black to move, open to you.");
    CHECK_CONTAINS(page("index.html"), R"(data-turn="black" data-game="X1")");
    CHECK_CONTAINS(read_file(scratch / "bulletins/boards.txt"), "MOVE X1 40...");
    CHECK_CONTAINS(said("Ann", "MOVE X1 40...Kb8"), "You played 40...Kb8 in game X1.");
    CHECK_CONTAINS(said("Ann", "MOVE X1 Rh8"), "You have had your move in game X1.");
    CHECK_CONTAINS(said("Bob", "SAY X1 40... was forced"), "posted");
    CHECK(call("move", {{"game_id", "X1"}, {"move_notation", "Rh8"}, {"ply", "1"}}).status == 409);

    const Json game =
        Json::parse(call("move", {{"game_id", "X1"}, {"move_notation", "Rh8"}, {"ply", "2"}})
                        .body)["game_state"];
    CHECK(game["kind"] == "endgame");
    CHECK(game["start_fen"] == endgame);
    CHECK(game["winner"] == "white");
    CHECK(game["ended_at"] == format_time(world.now));
    CHECK(game["comments"].at(0)["follows"] == "40...Kb8");
    CHECK_CONTAINS(call("games", {{"status", "completed"}, {"kind", "endgame"}}).body, "X1");

    CHECK_CONTAINS(page("games/X1.pgn"), "[FEN \"" + std::string{endgame} + "\"]");
    CHECK_CONTAINS(page("games/X1.pgn"), "40... Kb8");
    CHECK_CONTAINS(page("games/X1.html"), "<i>41. </i>Rh8#</a>");
    CHECK_CONTAINS(page("index.html"), "<b>41. Rh8#</b> in game X1");
    CHECK_CONTAINS(page("feed.xml"), "Game X1: 41. Rh8# (Checkmate: White wins)");
    CHECK_CONTAINS(page("archive.html"), "games/X1.html");
    CHECK_CONTAINS(page("archive/X1.html"), "Checkmate: White wins");
    const Json today = Json::parse(page("data/statistics.json")).back();
    CHECK(today["moves"] == 2);
    CHECK(today["games_finished"] == 1);
    CHECK(node::audit(world.arbiter().node).wrong_state.empty());
}

TEST_CASE_METHOD(WithEndgames,
                 "a new mode has a page in the site's menu, and a screen in the door's") {
    said("Ann", "BEGIN X1");
    CHECK_CONTAINS(page("index.html"), R"(endgames.html">Endgames</a>)");
    CHECK_CONTAINS(page("endgames.html"), R"(<a href="games/X1.html">)");

    auto& node = world.arbiter().node;
    door::Caller caller{node, templates, local_player(node::ReadTransaction{node}, "Ann")};
    const auto menu = home_screen(caller);
    const auto keys = menu->draw(node::ReadTransaction{node}).choices;
    REQUIRE(std::ranges::count(keys, 'X', &door::Choice::key) == 1);
    std::ranges::find(keys, 'X', &door::Choice::key)->act();
    CHECK_CONTAINS(caller.screens.back()->draw(node::ReadTransaction{node}).body,
                   "Endgames in play: X1");
}

TEST_CASE_METHOD(WithEndgames, "a new mode's notification is told once, in the door") {
    said("Ann", "BEGIN X1");
    said("Bob", "MOVE X1 Kb8");
    said("Cy", "MOVE X1 Rh8");
    world.pass(7h);
    auto& node = world.arbiter().node;
    door::Caller caller{node, templates, local_player(node::ReadTransaction{node}, "Ann")};
    const Json news = caller.inbox(caller.read())["news"];
    REQUIRE(news.size() == 1);
    CHECK(news[0]["text"] == "Your endgame, X1, has ended.");
    caller.mark_seen(render::NewsIds{news[0]["id"].get<std::string>()});
    CHECK(caller.inbox(caller.read())["news"].empty());
}

TEST_CASE_METHOD(WithEndgames, "a new kind of game is drawn by agreement, and analysed") {
    auto& settings = world.arbiter().settings;
    auto& analysis = **std::ranges::find(settings.modes, "analysis", &node::Mode::name);
    for (const auto& setting : analysis.settings(settings.rules)) {
        setting.set(
            {setting.key == "engine" ? test::program_path("stockfish") : "300", scratch.path()});
    }
    said("Ann", "BEGIN X1");
    said("Ann", "MOVE X1 Kb8");
    said("Bob", "MOVE X1 Rh7");
    said("Ann", "DRAW X1");
    said("Bob", "DRAW X1");
    world.pass(7h);
    REQUIRE(analysis.after_run(world.arbiter().node));
    CHECK_CONTAINS(said("Ann", "ANALYSIS X1"), "Game X1. Drawn by agreement. Accuracy: White");
}

TEST_CASE(
    "a later mode is on only under an arbiter that knows it, and not even then if it says no") {
    WithEndgames older_arbiter{hive_with_endgames(2, 0)};
    CHECK_CONTAINS(older_arbiter.said("Ann", "BEGIN X1", 1), "its arbiter must upgrade first");

    WithEndgames newer{hive_with_endgames(3, 2)};
    newer.said("Ann", "BEGIN X1", 1);
    newer.world.exchange();
    CHECK_CONTAINS(newer.said("Bob", "GAMES"), "Game X1");
    CHECK_CONTAINS(newer.said("Cy", "BOARD X1", 2), "There is no game X1");

    newer.world.arbiter().settings.rules.modes["endgames"] = 0;
    newer.world.pass(7h);
    CHECK_CONTAINS(newer.said("Ann", "BEGIN X2", 1), "turned BEGIN off");
    CHECK_CONTAINS(newer.said("Ann", "BOARD X1", 1), "There is no game X1");
}

TEST_CASE("nodes with and without a later mode agree on the classic games, under either arbiter") {
    Conditions conditions = hive_with_endgames(3, GENERATE(0, 1));
    conditions.moves_per_day = 20;
    conditions.faults = {.loss = 5, .duplicates = 5};
    const auto story = [](World& world) {
        for (int day = 1; day <= 3; ++day) {
            const GameId game{day, 'X'};
            const hive::Player ann{"Ann", {999, 2, 3}};
            world[2].change([&](node::WriteTransaction& update) {
                post_entry(update, {"endgames", "step", game.text(), ann, 1, "a8b8"});
                return Done{};
            });
            world.pass(24h);
        }
    };
    // It throws unless they come to agree.
    CHECK(simulate({"mixed", conditions, story}, 1).moves > 20);
}

}  // namespace
}  // namespace chesshive::sim
