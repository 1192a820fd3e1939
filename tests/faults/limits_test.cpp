// Mail past each limit is refused with little memory, and the mail beside it is still answered.
#include "tosser/limits.hpp"
#include "busy_run.hpp"
#include "support/catch.hpp"
#include "tosser/compose.hpp"
#include "tosser/folder_mailbox.hpp"

namespace chesshive::test {
namespace {

namespace limits = ftn::limits;

struct UnderALimit {
    // What the run said and logged.
    std::string run() {
        sysop.receive("Ann", "MOVE 1 e4");
        Arguments command = sysop.command({"run"});
#ifndef __SANITIZE_ADDRESS__
        command.insert(command.begin(), {"sh", "-c", "ulimit -v 200000; exec \"$@\"", "sh"});
#endif
        const auto outcome = run_program({command});
        INFO(outcome.errors);
        CHECK(outcome.exit_code == 0);
        CHECK(sysop.json({"show", "1"})["plies"] == 1);
        CHECK(ftn::finished_files(sysop.home / "inbound").empty());
        return read_file(sysop.home / "chesshive.log");
    }

    std::string packet_of(const std::string& text, std::size_t copies = 1) const {
        std::string messages;
        for (const auto one = ftn::pack_message({.text = text}); copies > 0; --copies) {
            messages += one;
        }
        return ftn::write_packet({Sysop::boss, sysop.address, "PW"}, sysop.now, messages);
    }

    // Zips these files of the scratch folder into the inbound.
    void bundle(Arguments files) const {
        files.insert(files.begin(),
                     {program_path("zip"), "-qr", sysop.home / "inbound/0000ffff.su0"});
        REQUIRE(run_program({files, "", sysop.scratch / "work/deep"}).exit_code == 0);
    }

    void keep(const std::string& name, const std::string& bytes) const {
        update_file(sysop.scratch / "work/deep" / name, bytes);
    }

    Sysop sysop;
};

TEST_CASE_METHOD(UnderALimit, "a packet that is too large, or has too many messages") {
    update_file(sysop.home / "inbound/huge.pkt", packet_of("x"));
    resize_file(sysop.home / "inbound/huge.pkt", std::uintmax_t{5} << 30);
    update_file(sysop.home / "inbound/many.pkt", packet_of("", 4 * limits::messages));
    const std::string log = run();
    CHECK_CONTAINS(log, "huge.pkt is kept in bad/: it is larger than 16 MiB");
    CHECK_CONTAINS(log, "many.pkt is kept in bad/: it has more than 100000 messages");
}

TEST_CASE_METHOD(UnderALimit, "a bundle that unpacks to too much") {
    keep("bomb.pkt", packet_of("x"));
    resize_file(sysop.scratch / "work/deep/bomb.pkt", 300'000'000);
    bundle({"-1", "bomb.pkt"});
    CHECK_CONTAINS(run(), "unpacks to more than 16 MiB");
}

TEST_CASE_METHOD(UnderALimit, "a bundle with too many entries") {
    for (int number = 0; number <= limits::bundle_entries; ++number) {
        keep(std::to_string(number), packet_of("x"));
    }
    bundle({"."});
    CHECK_CONTAINS(run(), "more than 1000 entries");
}

TEST_CASE_METHOD(UnderALimit, "a bundle's entry names never reach the file system") {
    keep("../../escaped.pkt", packet_of("For somebody else"));
    create_directories(sysop.scratch / "work/deep");
    bundle({"../../escaped.pkt"});
    remove(sysop.scratch / "escaped.pkt");
    CHECK_CONTAINS(run(), "1 set aside");
    for (const auto& file : files_under(sysop.scratch.path())) {
        CHECK(file.first.find("escaped") == std::string::npos);
    }
}

TEST_CASE_METHOD(UnderALimit, "a message that is too long is set aside whole") {
    const std::string text(limits::file_bytes - 1'000, '\r');
    update_file(sysop.home / "inbound/long.pkt", packet_of(text));
    CHECK_CONTAINS(run(), "is longer than 256 KiB, and is set aside");
    CHECK(file_size(ftn::finished_files(sysop.home / "aside").at(0)) > text.size());
}

TEST_CASE_METHOD(UnderALimit, "JSON that is too deep or too long, and too many commands") {
    const auto post = [&](const std::string& body) {
        sysop.deliver(
            ftn::compose_echomail({{999, 5, 5}, "Eve", "", body, sysop.now, 1}, "COMMCHESS_SYNC"));
    };
    post("{\"hive\":" + std::string(30'000, '[') + std::string(30'000, ']') + "}");
    post("{\"hive\":\"" + std::string(100'000, 'x') + "\"}");
    std::string commands;
    for (int count = 0; count < 10'000; ++count) {
        commands += "BOARD 2\n";
    }
    sysop.receive("Eve", commands);
    const std::string log = run();
    CHECK_CONTAINS(log, "nested more than 16 deep");
    CHECK_CONTAINS(log, "longer than 64000 bytes");
    CHECK_CONTAINS(sysop.send().at(0).text, "I obey 20 commands");
}

TEST_CASE_METHOD(UnderALimit, "the largest packet is tossed whole, on several threads") {
    const std::string text = "AREA:COMMCHESS_SYNC\r\"hive\"" + std::string(600, 'x');
    update_file(sysop.home / "inbound/full.pkt", packet_of(text, 25'000));
    CHECK_CONTAINS(run(), "25000 ignored");
}

}  // namespace
}  // namespace chesshive::test
