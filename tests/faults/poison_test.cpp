// No one message stops the node.
#include <fmt/core.h>

#include "base/files.hpp"
#include "store/store.hpp"
#include "support/catch.hpp"
#include "sysop/sysop.hpp"
#include "tosser/compose.hpp"
#include "tosser/folder_mailbox.hpp"

namespace chesshive::test {
namespace {

struct Poisoned {
    Exit run() const {
        Arguments command{"env", "LD_PRELOAD=" POISON_LIBRARY,
                          "ASAN_OPTIONS=verify_asan_link_order=0:detect_leaks=0"};
        std::ranges::copy(sysop.command({"run"}), std::back_inserter(command));
        return run_program({command});
    }

    std::string packet_of(const std::vector<std::pair<std::string, std::string>>& letters) {
        std::string packed;
        for (const auto& [from, text] : letters) {
            packed += pack_message(
                ftn::compose_netmail({Sysop::boss, from, "", text, sysop.now, ++serial},
                                     {"ChessHive", sysop.address, ftn::Charset::cp437()}));
        }
        return ftn::write_packet({Sysop::boss, sysop.address, "PW"}, sysop.now, packed);
    }

    std::vector<Path> bad() const { return ftn::finished_files(sysop.home / "bad"); }

    Sysop sysop;
    std::uint32_t serial = 1000;
};

TEST_CASE_METHOD(Poisoned, "the message that killed a run is set aside, and its packet goes on") {
    write_file(sysop.home / "inbound/00000000.pkt", packet_of({{"Ann", "MOVE 1 e4"},
                                                               {"Bob", "MOVE 1 e5"},
                                                               {"Mal", "POISON é"},
                                                               {"Cy", "MOVE 1 Nf3"},
                                                               {"Di", "MOVE 1 Nc6"}}));
    sysop.receive("Ed", "MOVE 2 d4");
    CHECK(run().exit_code != 0);

    const auto next = run();
    CHECK(next.exit_code == 0);
    CHECK_CONTAINS(next.errors, "kills the run");
    CHECK(sysop.send().size() == 5);
    CHECK_CONTAINS(sysop({"pgn", "1"}), "Nc6");
    REQUIRE(bad().size() == 1);
    CHECK(ftn::read_packet(read_file(bad().front()))->messages.size() == 1);
    CHECK_CONTAINS(sysop.attempt({"doctor"}).output, "kills the");
    CHECK_EMPTY(run().errors);

    // Once the bug is mended, nothing has been lost.
    sysop({"retoss"});
    sysop({"run"});
    CHECK(sysop.send().at(0).to == "Mal");
}

TEST_CASE_METHOD(Poisoned, "a request that kills from inside the database is set aside") {
    {
        store::Store store{sysop.home / "chesshive.db", store::Database::Open::Existing};
        for (const char* const text : {"MOVE 1 e4", "POISON é", "MOVE 2 d4"}) {
            store.mail.add_request(packet_of({{"Ann", text}}));
        }
    }
    CHECK(run().exit_code != 0);
    const auto next = run();
    CHECK(next.exit_code == 0);
    CHECK_CONTAINS(next.errors, "kills the run");
    CHECK_CONTAINS(sysop.send().at(0).text, "You played 1. d4");
    CHECK_CONTAINS(sysop({"pgn", "1"}), "e4");
    CHECK(bad().size() == 1);
}

TEST_CASE_METHOD(Poisoned, "a text that ends in half a character is read, in any character set") {
    for (const std::string set : {"CP949", "CP932", "CP936", "CP950", "CP1255", "UTF-8"}) {
        for (const std::string& subject :
             {std::string{"\xA2\xE8"}, std::string(69, 'x') + "\xA2\xE8yy", std::string{"\xE8"}}) {
            auto packed = ftn::read_packet(packet_of({{"Ann", "HELP"}}))->messages.at(0);
            packed.from = set + std::to_string(subject.size()) + subject.back();
            packed.subject = subject;
            packed.text = fmt::format("\001CHRS: {} 2\r{}{}", set, packed.text, subject);
            sysop.deliver(packed);
        }
    }
    CHECK(sysop.attempt({"run"}).exit_code == 0);
    CHECK(sysop.send().size() == 18);
}

}  // namespace
}  // namespace chesshive::test
