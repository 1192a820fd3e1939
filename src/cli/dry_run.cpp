#include "cli/dry_run.hpp"

#include <fmt/format.h>

#include <climits>

#include "base/text.hpp"

namespace chesshive::cli {
namespace {

void print_line(std::string_view text) {
    print(printable(text) + '\n');
}

class DryRunMailbox : public ftn::FolderMailbox, public node::Log {
public:
    using FolderMailbox::FolderMailbox;

    void remove(const std::string& /*file*/) override {}
    std::string reject(const std::string& file) override { return file; }
    void set_aside(std::uint32_t /*serial*/, std::string_view /*packet*/) override {}

    bool send(Address link, std::uint32_t /*serial*/, std::string_view bytes) override {
        const auto packet = *ftn::read_packet(bytes);
        for (const auto& packed : packet.messages) {
            const auto message = read_message(packed, packet.header, ftn::Charset::cp437());
            print_line(fmt::format("for {}: to {}: {}", link.text(),
                                   message.area.value_or(message.to), message.subject));
        }
        return true;
    }

    void info(std::string_view text) override { print_line(text); }
    void warn(std::string_view text) override { print_line(fmt::format("warning: {}", text)); }
};

}  // namespace

void dry_run(Home& home, node::Correspondent& correspondent) {
    print("A dry run, which changes nothing. A real one would do this:\n");
    if (!home.config.mailer.empty()) {
        print_line("poll with " + home.config.mailer.front());
    }
    store::Store copy{"", Database::Open::Create};
    home.store.database.copy_to(copy.database);
    DryRunMailbox mailbox{home.config.folders};
    node::Node twin = home.node.twin(copy, mailbox, mailbox);
    node::run(twin, correspondent);
    print(fmt::format("publish {} changed games\n", copy.games.stale(INT_MAX).size()));
}

}  // namespace chesshive::cli
