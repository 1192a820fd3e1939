// What the program says of its own commands, in its help and in its errors.
#include <regex>

#include "base/text.hpp"
#include "cli/command.hpp"
#include "robot/robot.hpp"
#include "support/catch.hpp"
#include "sysop/sysop.hpp"

namespace chesshive::test {
namespace {

TEST_CASE("the help has each command once, under a job, and a new sysop's five first") {
    const std::string help = chesshive({"--help"}).output;
    std::vector<std::string> listed;
    for (const auto line : split(help, '\n')) {
        if (line.starts_with("  ") && !line.starts_with("  --")) {
            listed.emplace_back(trim(line.substr(0, 22)));
        }
    }
    CHECK(listed.size() == cli::all_commands().size());
    CHECK(std::set(listed.begin(), listed.end()).size() == listed.size());
    CHECK_LACKS(help, "Other commands");
    listed.resize(5);
    CHECK(listed == Arguments{"init", "doctor", "run", "status", "invite"});
}

TEST_CASE("help is given on a command, and on a family of them, however it is asked for") {
    CHECK(chesshive({"help"}).output == chesshive({"--help"}).output);
    CHECK(chesshive({"help", "bet"}).output == chesshive({"bet", "--help"}).output);
    CHECK_CONTAINS(chesshive({"help", "tournament", "create"}).output, "--starts");
    CHECK_CONTAINS(chesshive({"tournament", "--help"}).output, "tournament cancel");
    CHECK_LACKS(chesshive({"tournament", "--help"}).output, "doctor");
}

void check_names_no_verb(const std::string& text) {
    for (const auto& verb : robot::verbs_by_mail(modes::make_all())) {
        INFO(text);
        CHECK(!std::regex_search(text, std::regex{"\\b" + std::string{verb.word} + "\\b"}));
    }
}

TEST_CASE("operands that cannot be read are answered with the command's own usage") {
    const Sysop sysop;
    sysop({"run"});
    for (const char* const name : {"bet", "give-time", "join-team", "predict", "vacation"}) {
        const auto exit = sysop.attempt({name, "purple", "or", "green", "--player", "Ann"});
        CHECK(exit.exit_code != 0);
        CHECK_CONTAINS(exit.errors, std::string{"usage: chesshive "} + name);
    }
}

TEST_CASE("a refusal at the command line speaks of commands, and not of netmail's verbs") {
    Sysop sysop;
    sysop({"run"});
    const auto refusal_of = [&](std::string_view line) {
        const auto typed = words(line);
        Arguments arguments{typed.begin(), typed.end()};
        arguments.insert(arguments.end(), {"--player", "Ann"});
        const auto exit = sysop.attempt(arguments);
        CHECK(exit.exit_code == 1);
        check_names_no_verb(exit.errors);
        return exit.errors;
    };
    CHECK_CONTAINS(refusal_of("vote T1 e4"), "chesshive join-team T1 white");
    CHECK_CONTAINS(refusal_of("vote 1 e4"), "chesshive move");
    CHECK_CONTAINS(refusal_of("challenge ChessHive"), "chesshive challenge --bot");
    CHECK_CONTAINS(refusal_of("bet 1 purple 5"), "chesshive bet");
    sysop.configure("credits = no");
    sysop.now += std::chrono::hours{7};
    sysop({"run"});
    CHECK_CONTAINS(refusal_of("buy-move"), "turned that command off");
}

}  // namespace
}  // namespace chesshive::test
