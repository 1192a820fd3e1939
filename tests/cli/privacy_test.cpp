// Other Unix users read a home's site and bulletins, and nothing else unless they carry its mail.
#include <sys/stat.h>
#include <unistd.h>

#include <iostream>
#include <set>

#include "base/files.hpp"
#include "base/text.hpp"
#include "support/catch.hpp"
#include "sysop/sysop.hpp"
#include "tosser/compose.hpp"
#include "tosser/folder_mailbox.hpp"

namespace chesshive::test {
namespace {

namespace fs = std::filesystem;

class Umask {
public:
    explicit Umask(mode_t mask) : usual_(::umask(mask)) {}
    Umask(const Umask&) = delete;
    Umask& operator=(const Umask&) = delete;
    ~Umask() { ::umask(usual_); }

private:
    mode_t usual_;
};

bool allows(const Path& path, fs::perms wanted) {
    return (status(path).permissions() & wanted) != fs::perms::none;
}

// The first part of the name of each file that a stranger can read.
std::set<std::string> readable_in(const Path& home, fs::perms whose = fs::perms::others_all) {
    std::set<std::string> found;
    for (fs::recursive_directory_iterator each{home}; each != end(each); ++each) {
        if (!allows(each->path(), whose)) {
            each.disable_recursion_pending();
        } else if (each->is_regular_file()) {
            found.insert(*each->path().lexically_relative(home).begin());
        }
    }
    return found;
}

// Leaves something in each of its places.
void use(Sysop& sysop) {
    sysop.receive("Ann", "PROTECT");
    sysop.deliver(ftn::compose_netmail({Sysop::boss, "Ann", "Hi", "Private", sysop.now, 7},
                                       {"Sysop", sysop.address, ftn::Charset::utf8()}));
    write_file(sysop.home / "inbound/ffffffff.pkt", "no packet", Keeping::Derived);
    sysop({"backup", sysop.scratch / "backup"});
    sysop({"restore", sysop.scratch / "backup"});
    sysop({"run"});
    sysop.receive("Bob", "HELP");
    write_file(sysop.home / "binkd/binkd.log", "A call", Keeping::Derived);
}

TEST_CASE("with any umask, others can read only the site and the bulletins") {
    const Umask umask{GENERATE(022U, 002U, 077U)};
    Sysop sysop;
    use(sysop);
    const std::set<std::string> shown{"bulletins", "site"};
    CHECK(status(sysop.home).permissions() == fs::perms{0755});
    CHECK(readable_in(sysop.home) == shown);
    CHECK(readable_in(sysop.home, fs::perms::group_all) == shown);
    for (const auto& entry : fs::recursive_directory_iterator{sysop.home / "site"}) {
        REQUIRE(allows(entry.path(), fs::perms::others_read));
    }
}

TEST_CASE("a home that is open to all is closed by its next command") {
    const auto mask = GENERATE(022U, 002U);
    Sysop sysop;
    use(sysop);
    write_file(sysop.home / "chesshive.log.2.gz", "Rotated");
    write_file(sysop.home / "outbox/999.1.7.0/00000001.pkt", "For a former link");
    for (const auto& entry : fs::recursive_directory_iterator{sysop.home}) {
        permissions(entry, static_cast<fs::perms>((entry.is_directory() ? 0777 : 0666) & ~mask));
    }
    sysop({"games"});
    const std::set<std::string> shown{"bulletins", "site"};
    CHECK(readable_in(sysop.home) == shown);
    // A group that may write could be a mailer's.
    CHECK((readable_in(sysop.home, fs::perms::group_all) == shown) == (mask == 022));
}

TEST_CASE("a folder that all may write is left to its mailer, and doctor names it") {
    Sysop sysop;
    const Path filebox = sysop.home / "outbox/999.1.100.0";
    permissions(sysop.home / "outbox", fs::perms{0755});
    permissions(filebox, fs::perms::all);
    sysop({"run", "--no-publish"});
    CHECK(readable_in(sysop.home) == std::set<std::string>{"outbox"});
    CHECK_CONTAINS(tidy(sysop.attempt({"doctor"}).output), "chmod 2770 " + filebox.string());
}

TEST_CASE("a shared outbound keeps its permissions, and only its writers can read our mail") {
    const auto [of_folder, of_mail] = GENERATE(std::pair{fs::perms{0755}, fs::perms{0600}},
                                               std::pair{fs::perms{02775}, fs::perms{0660}});
    const Umask umask{077};
    Sysop sysop;
    const Path outbound = sysop.scratch / "out";
    create_directory(outbound);
    permissions(outbound, of_folder);
    sysop.configure("bso_zone = 1\nbso_outbound = " + outbound.string());
    sysop({"run", "--no-publish"});
    CHECK(status(outbound).permissions() == of_folder);
    CHECK(status(sysop.scratch / "out.3e7").permissions() == of_folder);
    CHECK(status(sysop.scratch / "out.3e7/00010064.out").permissions() == of_mail);
}

TEST_CASE("what root does in another user's home belongs to that user") {
    if (::geteuid() != 0) {
        std::cout << "SKIPPED: only root can give a home to another user\n";
        return;
    }
    Sysop sysop;
    permissions(sysop.scratch.path(), fs::perms{0755});
    const Path shelf = sysop.scratch / "only-for-root";
    write_file(shelf / "history", "");
    sysop.configure("mailer = touch called");
    sysop.receive("Ann", "MOVE 1 e4");
    REQUIRE(run_program({{"chown", "-R", "61001:61001", sysop.home}}).exit_code == 0);
    const auto not_theirs = [&] {
        return run_program({{"find", sysop.home, "!", "-uid", "61001", "-o", "!", "-gid", "61001"}})
            .output;
    };
    for (const Arguments& command : std::vector<Arguments>{{"run"},
                                                           {"backup", shelf / "backup"},
                                                           {"rotate-key"},
                                                           {"export", shelf / "history"},
                                                           {"import", shelf / "history"},
                                                           {"restore", shelf / "backup"}}) {
        sysop(command);
        CHECK_EMPTY(not_theirs());
    }
    remove_all(sysop.home);
    REQUIRE(::chown((shelf / "backup").c_str(), 61001, 61001) == 0);
    sysop({"restore", shelf / "backup"});
    CHECK_EMPTY(not_theirs());
}

}  // namespace
}  // namespace chesshive::test
