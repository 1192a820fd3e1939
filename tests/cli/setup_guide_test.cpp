// The commands of docs/setup.md, given to a shell as they stand, at two real BBSes. Only the host's
// port and the invite are put in, and `crontab` writes to a file.
#include <map>

#include "hub.hpp"

namespace chesshive::test {
namespace {

struct Machine {
    std::string shell(const std::string& commands) const {
        const std::string script = fmt::format(
            "set -e; unset CHESSHIVE_HOME; export HOME=$PWD PATH='{}':$PATH\n"
            "crontab() {{ if [ $1 = - ]; then cat >crontab; fi; }}\n{}",
            Path{CHESSHIVE_PROGRAM}.parent_path().string(), commands);
        const auto exit = run_program({{"bash", "-c", script}, "", user_folder});
        INFO(commands << exit.output << exit.errors);
        REQUIRE(exit.exit_code == 0);
        return exit.output;
    }

    void run_from_cron() const { shell("cut -d ' ' -f 6- crontab | sh"); }

    // Once, as far as the other's next run.
    void send_mail_to(Machine& other) {
        run_from_cron();
        bbs.toss();
        bbs.call_the_link();
        other.bbs.toss();
        other.run_from_cron();
    }

    Scratch folder;
    Path user_folder = folder.path();
    Hub bbs;
    std::string heard;
};

// Each block that begins "# At NAME", with that name.
std::vector<std::pair<std::string, std::string>> blocks_of(const std::string& page) {
    std::vector<std::pair<std::string, std::string>> blocks;
    const std::regex block{"```sh\n# At (\\w+)\n([^`]*)```"};
    for (std::sregex_iterator at{page.begin(), page.end(), block}; at != std::sregex_iterator{};
         ++at) {
        blocks.emplace_back(at->str(1), at->str(2));
    }
    return blocks;
}

TEST_CASE("the set-up guide puts two BBSes on the air, plays a duel and restores a backup") {
    std::map<std::string, Machine> machines;
    Machine& alder = machines["Alder"];
    Machine& birch = machines["Birch"];
    birch.bbs.become_the_link();
    alder.bbs.link_host = birch.bbs.host;
    birch.bbs.link_host = alder.bbs.host;

    std::string invite;
    Machine* last = &alder;
    for (auto [name, commands] : blocks_of(read_file(source_path("docs/setup.md")))) {
        Machine& here = machines[name];
        if (&here != last && here.bbs.has_started() && last->bbs.has_started()) {
            last->send_mail_to(here);
        }
        commands = std::regex_replace(commands, std::regex{"localhost"}, here.bbs.host);
        const std::string output =
            here.shell(std::regex_replace(commands, std::regex{"INVITE"}, invite));
        if (output.starts_with("hive1")) {
            invite = trim(output);
        } else if (!here.bbs.link_host.empty() && !here.bbs.has_started()) {
            here.bbs.start(output);
        }
        here.heard += output;
        last = &here;
    }

    CHECK_CONTAINS(alder.heard, "All is well.");
    CHECK_CONTAINS(birch.heard, "All is well.");
    CHECK_CONTAINS(birch.heard, "1 game waits for you.");
    CHECK_CONTAINS(alder.heard, "Restored");
    CHECK_CONTAINS(machines["Cedar"].heard, "hive1");

    // As on a new machine, where the home is gone and its path is another.
    alder.shell(
        "rm -r .chesshive; mkdir new; mv crontab new; HOME=$PWD/new chesshive restore "
        "chesshive.backup");
    alder.user_folder = alder.folder / "new";
    CHECK(alder.shell("chesshive run; chesshive doctor") == "All is well.\n");
    alder.shell("chesshive move Bob Nf3 --player Ann");
    alder.send_mail_to(birch);
    const Json duel = Json::parse(birch.shell("chesshive show Ann --player Bob --json"));
    CHECK(duel["moves"].size() == 3);
    CHECK(duel["white"]["player_node"] == "999:1/100");
}

}  // namespace
}  // namespace chesshive::test
