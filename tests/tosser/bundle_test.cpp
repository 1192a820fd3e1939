// Bundles as Debian's zip makes them.
#include "tosser/bundle.hpp"

#include "base/process.hpp"
#include "support/catch.hpp"
#include "support/places.hpp"

namespace chesshive::ftn {
namespace {

struct Zipping {
    Zipping() {
        write_file(scratch / "00000001.pkt",
                   write_packet({{999, 1, 1}, {999, 1, 2}, ""}, {},
                                pack_message({.text = std::string(500, 'x')})));
        write_file(scratch / "FILE_ID.DIZ", "Mail from The Rookery\r\n");
    }

    std::string zipped(std::vector<std::string> words) const {
        std::filesystem::remove(scratch / "mail.zip");
        words.insert(words.begin(), {test::program_path("zip"), "-q", "mail.zip"});
        REQUIRE(run_program({words, "", scratch.path()}).exit_code == 0);
        return read_file(scratch / "mail.zip");
    }

    test::Scratch scratch;
};

TEST_CASE_METHOD(Zipping, "a note beside a bundle's packets is passed over, and nothing else is") {
    CHECK(read_mail_file(zipped({"FILE_ID.DIZ", "00000001.pkt"}))->size() == 1);
    CHECK_CONTAINS(read_mail_file(zipped({"FILE_ID.DIZ"})).error().message, "holds no packet");
    write_file(scratch / "cut", read_file(scratch / "00000001.pkt").substr(0, 90));
    write_file(scratch / "game.exe", std::string(100'000, 'x'));
    for (const char* const other : {"cut", "game.exe"}) {
        CHECK_CONTAINS(read_mail_file(zipped({"00000001.pkt", other})).error().message, "entry 2");
    }
}

TEST_CASE_METHOD(Zipping, "a method that cannot be read is not called damage") {
    std::string imploded = zipped({"00000001.pkt"});
    imploded[8] = imploded[imploded.find("PK\1\2") + 10] = 6;
    for (const auto& bundle : {imploded, zipped({"-P", "secret", "00000001.pkt"})}) {
        const std::string cause = read_mail_file(bundle).error().message;
        CHECK_CONTAINS(cause, "ask the link for plain ZIP");
        CHECK_LACKS(cause, "damaged");
    }
}

}  // namespace
}  // namespace chesshive::ftn
