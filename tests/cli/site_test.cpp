#include <map>

#include "base/text.hpp"
#include "support/catch.hpp"
#include "sysop/sysop.hpp"

namespace chesshive::test {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;

template <class Read>
auto survey(const Sysop& sysop, Read read) {
    std::map<std::string, decltype(read(Path{}))> files;
    for (const auto& entry : fs::recursive_directory_iterator{sysop.home / "site"}) {
        if (entry.is_regular_file()) {
            files[entry.path().lexically_relative(sysop.home / "site")] = read(entry.path());
        }
    }
    return files;
}

auto times(const Sysop& sysop) {
    return survey(sysop, [](const Path& path) { return last_write_time(path); });
}

void play(const Sysop& sysop, int game, std::string_view moves) {
    int count = 0;
    for (const auto move : words(moves)) {
        sysop({"move", std::to_string(game), std::string{move}, "--player",
               "Player " + std::to_string(100 * game + ++count)});
    }
    sysop({"run"});
}

void check_against_a_new_site(const Sysop& sysop) {
    const auto kept_up = survey(sysop, read_file);
    remove_all(sysop.home / "site");
    sysop({"run"});
    for (const auto& [name, text] : survey(sysop, read_file)) {
        CHECK(kept_up.at(name) == text);
    }
    CHECK(survey(sysop, read_file).size() == kept_up.size());
}

TEST_CASE("a run rewrites only the pages that changed, and an idle one none") {
    Sysop sysop;
    play(sysop, 1, "e4");
    auto before = times(sysop);
    sysop.now += 1h;
    sysop({"run"});
    CHECK((times(sysop) == before));

    play(sysop, 2, "d4");
    auto after = times(sysop);
    for (const char* const page :
         {"games/1.html", "rules.html", "archive.html", "assets/hive.svg"}) {
        CHECK((after.at(page) == before.at(page)));
    }
    for (const char* const page : {"games/2.html", "index.html", "feed.xml", "leaderboard.html"}) {
        CHECK((after.at(page) != before.at(page)));
    }
}

TEST_CASE("the site that runs keep up equals one made from nothing, with no page left over") {
    Sysop sysop;
    sysop.configure("min_active_games = 52");
    sysop({"run"});
    play(sysop, 1, "f3 e5 g4 Qh4");
    play(sysop, 2, "d4 d5");
    CHECK(exists(sysop.home / "site/archive/2.html"));

    const Path config = sysop.home / "chesshive.conf";
    const std::string with_many = read_file(config);
    write_file(config, with_many.substr(0, with_many.size() - 2));
    sysop({"run"});
    CHECK(!exists(sysop.home / "site/games/7.html"));
    check_against_a_new_site(sysop);

    write_file(config, with_many);
    sysop({"run"});
    CHECK(exists(sysop.home / "site/archive/2.html"));
    check_against_a_new_site(sysop);
}

TEST_CASE("the drafts of a stopped run are removed, though no page has changed") {
    Sysop sysop;
    play(sysop, 1, "e4");
    for (const char* const draft : {".draft-0", ".draft-1"}) {
        write_file(sysop.home / "site" / draft, "<!doctype");
    }
    sysop({"rebuild"});
    sysop({"run"});
    check_against_a_new_site(sysop);
}

TEST_CASE("the puzzles' pages follow new days and solves as if they were made from nothing") {
    Sysop sysop;
    const auto pass_a_day = [&] {
        sysop.now += 24h;
        sysop({"run"});
    };
    pass_a_day();
    write_file(sysop.home / "mate.pgn", "[FEN \"6k1/5ppp/8/8/8/8/5PPP/R5K1 w - - 0 1\"]\n\n*\n");
    sysop.configure("puzzle_file = mate.pgn");
    pass_a_day();
    sysop({"solve", "Ra8#", "--player", "Ann Solver"});
    sysop({"run"});
    CHECK_CONTAINS(read_file(sysop.home / "site/puzzle.html"), "Ann Solver");
    check_against_a_new_site(sysop);

    pass_a_day();
    CHECK_CONTAINS(read_file(sysop.home / "site/data/puzzle.json"), "1. Ra8#");
    check_against_a_new_site(sysop);
}

TEST_CASE("an opening is found by position, and a game is saved in the common JSON format") {
    const Sysop sysop;
    play(sysop, 1, "Nf3 Nc6 e4 e5 Bb5 a6 Bxc6");
    CHECK_CONTAINS(read_file(sysop.home / "site/games/1.html"), "C68 Ruy Lopez: exchange");
    const Json saved = Json::parse(read_file(sysop.home / "site/games/1.json"));
    CHECK(saved["gameState"]["moveHistory"][0] ==
          Json{{"from", "g1"}, {"to", "f3"}, {"notation", "Nf3"}});
    CHECK(saved["gameState"]["capturedPieces"]["black"][0] == "knight");
}

TEST_CASE("a sysop's template overrides ours, and a broken one is named") {
    const Sysop sysop;
    sysop({"run"});
    write_file(sysop.home / "templates/site/rules.html", "Ask {{robot}}.");
    sysop({"run"});
    CHECK(read_file(sysop.home / "site/rules.html") == "Ask ChessHive.");
    write_file(sysop.home / "templates/site/rules.html", "{{#unclosed}}");
    CHECK_CONTAINS(sysop.attempt({"run"}).errors, "site/rules.html is broken");
}

}  // namespace
}  // namespace chesshive::test
