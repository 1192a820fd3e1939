// The power fails, and what was not synced is lost, wholly or in part.
#include <numeric>
#include <random>

#include "busy_run.hpp"
#include "support/catch.hpp"

namespace chesshive::test {
namespace {

// The first draw keeps nothing, the second names without their bytes, and the rest some of each.
Disk::Luck luck_of(Disk::Moment moment, int draw) {
    return [draw, random = std::mt19937(moment * 100 + draw)](Disk::Sort sort) mutable {
        constexpr std::array per_cent_kept{10U, 90U, 50U};
        return draw < 2 ? draw == 1 && sort == Disk::Sort::Name
                        : random() % 100 < per_cent_kept.at(draw % per_cent_kept.size());
    };
}

struct Outage {
    Disk::Moment moment = 0;
    int draw = 0;
};

// Whatever can be left at any moment can be left at the next of the worst.
std::vector<Outage> outages_of(const Disk& disk) {
    std::vector<Outage> outages;
    for (const auto moment : disk.worst_moments()) {
        const int draws = is_soak() ? 20 : moment == disk.end() ? 3 : 1;
        for (int count = 0; count < draws; ++count) {
            outages.push_back({moment, static_cast<int>(outages.size()) % std::max(draws, 3)});
        }
    }
    for (Disk::Moment moment = 0; is_soak() && moment < disk.end(); ++moment) {
        outages.push_back({moment, 20 + static_cast<int>(moment % 3)});
    }
    return outages;
}

TEST_CASE("the disk loses what a program does not sync, and keeps what it does") {
    const Scratch folder;
    const std::string script =
        "cd \"$0\"; echo a >lost; sync lost; mkdir \"$0/new\"; echo b >new/empty; echo c "
        ">new/whole;"
        "sync new/whole new";
    const Disk disk{folder.path(), {"sh", "-c", script, folder.path()}};
    const auto left = [&](int draw) { return disk.after_power_loss(disk.end(), luck_of(0, draw)); };
    CHECK(left(0).empty());
    CHECK(left(1).at("lost").bytes == "a\n");
    CHECK(left(1).at("new/empty").bytes == "");
    CHECK(left(1).at("new/whole").bytes == "c\n");
}

TEST_CASE_METHOD(BusyRun, "the power fails in a run") {
    reset();
    const Disk disk{sysop.home, sysop.command({"run"})};
    REQUIRE(disk.worst_moments().size() > 5);
    for (const auto [moment, draw] : outages_of(disk)) {
        CAPTURE(moment, draw);
        reset(disk.after_power_loss(moment, luck_of(moment, draw)));
        if (draw % 2 == 1) {
            let_mailer_take(disk.as_cached(moment));
        }
        CHECK_EMPTY(recover());
    }
}

TEST_CASE_METHOD(BusyRun, "the power fails in a move, which is kept if it was confirmed") {
    const Image before = image_of(sysop.home);
    reset(before);
    const Facts without_it = facts_after_a_run();
    reset(before);
    const Disk disk{sysop.home, sysop.command({"move", "4", "e4", "--player", "Eve"})};
    const Facts with_it = facts_after_a_run();
    REQUIRE_FALSE(differences(with_it, without_it).empty());

    auto outages = outages_of(disk);
    outages.push_back({disk.acknowledged()});
    for (const auto [moment, draw] : outages) {
        CAPTURE(moment, draw);
        reset(disk.after_power_loss(moment, luck_of(moment, draw)));
        const Facts found = facts_after_a_run();
        if (moment >= disk.acknowledged() || found != without_it) {
            CHECK_EMPTY(differences(found, with_it));
        }
    }
}

// The database's own files may differ, if it holds the same.
std::string lost_once_acknowledged(const Sysop& sysop, const Arguments& command) {
    const Path& root = sysop.scratch.path();
    const Disk disk{root, sysop.command(command)};
    const auto facts_in = [&](const Image& image) {
        lay_down(image, root);
        BusyRun::Facts facts{{"its status", sysop.attempt({"status", "--json"}).output}};
        for (const auto& [name, file] : image_of(root)) {
            if (name.filename() != "chesshive.lock" && name.filename() != "chesshive.log") {
                facts[name] =
                    name.filename() == "chesshive.db" ? "" : file.bytes.value_or("a folder");
            }
        }
        return facts;
    };
    const auto left = facts_in(disk.after_power_loss(disk.acknowledged(), luck_of(0, 0)));
    return differences(left, facts_in(disk.as_cached(disk.end())));
}

TEST_CASE("the power fails once a sysop's command has answered") {
    const Sysop sysop;
    const auto lost_after = std::bind_front(lost_once_acknowledged, std::cref(sysop));
    remove_all(sysop.home);
    CHECK_EMPTY(
        lost_after(Arguments{"init", "--address", "999:1/100.9", "--link", "999:1/100,PW"}));
    CHECK_EMPTY(lost_after(Arguments{"admit", "999:5/5", "--unsigned"}));
    CHECK_EMPTY(lost_after(Arguments{"backup", sysop.scratch / "backups/first"}));
    write_file(sysop.home / "bad/00000001.pkt", "no packet");
    CHECK_EMPTY(lost_after(Arguments{"retoss"}));
}

}  // namespace
}  // namespace chesshive::test
