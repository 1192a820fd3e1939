#include "tosser/bso.hpp"

#include "mail_fixtures.hpp"
#include "support/catch.hpp"
#include "support/places.hpp"

namespace chesshive::ftn {
namespace {

struct Outbound {
    test::Scratch scratch;
    Bso bso{scratch / "out", 999};
    Address link = at("999:104/36");
    Path file = scratch / "out/00680024.out";
};

TEST_CASE_METHOD(Outbound, "zones and points have folders, and flavours have extensions") {
    CHECK(bso.stem(at("21:104/36.45")) == scratch / "out.015/00680024.pnt/0000002d");
    bso.flavour = parse_flavour("Crash").value();
    CHECK(bso.send(link, "1.pkt", packet_of("one")));
    CHECK(bso.unsent(link) == std::vector{scratch / "out/00680024.cut"});
}

TEST_CASE_METHOD(Outbound, "two runs make one packet, and a repeat after a crash adds nothing") {
    for (const char* const text : {"one", "two", "two"}) {
        CHECK(bso.send(link, "1.pkt", packet_of(text)));
    }
    CHECK(read_file(file) ==
          write_packet(hop(), noon(), pack_message(packed("one")) + pack_message(packed("two"))));
    CHECK(!exists(scratch / "out/00680024.bsy"));
}

TEST_CASE_METHOD(Outbound, "a busy link is left alone until its flag is stale") {
    const Path flag = scratch / "out" / GENERATE("00680024.bsy", "00680024.BSY");
    write_file(flag, "");
    CHECK(!bso.send(link, "1.pkt", packet_of("one")));
    CHECK(exists(flag));
    CHECK(!exists(file));

    last_write_time(flag, last_write_time(flag) - std::chrono::hours{13});
    CHECK(bso.send(link, "1.pkt", packet_of("one")));
}

TEST_CASE_METHOD(Outbound, "beside another program's packet ours is attached") {
    const std::string theirs = write_packet({at("999:1/1"), link}, noon(), "");
    write_file(file, theirs);
    write_file(scratch / "out/00680024.flo", "#/mail/0000ffff.mo0");
    for (int count = 0; count < 2; ++count) {
        CHECK(bso.send(link, "1.pkt", packet_of("one")));
    }
    CHECK(read_file(file) == theirs);
    CHECK(read_file(scratch / "out/00680024.flo") ==
          "#/mail/0000ffff.mo0\n^" + (scratch / "out/1.pkt\n").string());
}

}  // namespace
}  // namespace chesshive::ftn
