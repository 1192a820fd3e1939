#include "node/toss.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "node/intake.hpp"
#include "tosser/bundle.hpp"
#include "tosser/echo.hpp"
#include "tosser/message.hpp"

namespace chesshive::node {
namespace {

// By content as well as MSGID, which some software reuses or leaves out.
hive::Hash dupe_mark(const ftn::Message& message, const ftn::PackedMessage& packed) {
    return hive::hash(join({message.area.value_or(""), message.author.text(), message.from,
                            message.msgid.value_or(packed.date), message.subject, message.text},
                           {"\0", 1}));
}

class FileToss {
public:
    explicit FileToss(Ledger& ledger) : ledger_(ledger), settings_(ledger.node.settings) {}

    void take(const ftn::PacketHeader& header, const ftn::PackedMessage& packed) {
        const auto message = read_message(packed, header, settings_.charset);
        if (message.area && equal_ignoring_case(*message.area, settings_.echo)) {
            forward(header, packed, message);
            take_event(message);
        } else if (!message.area && is_for_robot(message)) {
            take_request(header, packed, message);
        } else {
            foreign_.emplace_back(header.origin, pack_message(packed));
        }
    }

    // The mark keeps a file that is tossed again, after a crash, from being set aside twice.
    void finish(const std::string& file, std::string_view bytes) {
        auto& mail = ledger_.store.mail;
        if (!foreign_.empty() && mail.mark_seen(hive::hash(file + std::string{bytes}))) {
            for (const auto& [link, packed] : foreign_) {
                mail.enqueue(link, store::Purpose::SetAside, packed);
            }
        }
        ledger_.commit();
        ledger_.node.log.note(fmt::format(
            "tossed {}: {} events, {} for the robot, {} dupes, {} ignored, {} set aside", file,
            events_, requests_, dupes_, ignored_, foreign_.size()));
    }

private:
    // A flood of bad mail must not flood the log.
    static constexpr int causes_logged = 10;

    // Mail that reaches a point without TOPT names the boss.
    bool is_for_robot(const ftn::Message& message) const {
        const Address self = settings_.links.self;
        return (message.recipient == self || message.recipient == self.boss()) &&
               fold_case_and_spacing(message.to) == fold_case_and_spacing(settings_.robot);
    }

    void forward(const ftn::PacketHeader& header, const ftn::PackedMessage& packed,
                 const ftn::Message& message) {
        if (settings_.links.all.size() < 2 || message.is_rescanned ||
            message.author == settings_.links.self ||
            !ledger_.store.mail.mark_seen(dupe_mark(message, packed))) {
            return;
        }
        for (const auto& copy : distribute(packed, header.origin, settings_.links)) {
            if (copy.link != message.author) {
                ledger_.store.mail.enqueue(copy.link, store::Purpose::Send,
                                           pack_message(copy.message));
            }
        }
    }

    void take_event(const ftn::Message& message) {
        const auto taken = receive_body(ledger_, message.text, message.origin);
        if (taken) {
            ++(*taken == Novelty::New ? events_ : dupes_);
        } else if (++ignored_ <= causes_logged) {
            ledger_.node.log.note(fmt::format("ignored echomail from {}: {}", message.author.text(),
                                              taken.error().message));
        }
    }

    void take_request(const ftn::PacketHeader& header, ftn::PackedMessage packed,
                      const ftn::Message& message) {
        if (!ledger_.store.mail.mark_seen(dupe_mark(message, packed))) {
            ++dupes_;
            return;
        }
        if (message.subject_lists_files) {
            packed.subject.clear();
        }
        ledger_.store.mail.add_request(write_packet(header, ledger_.now, pack_message(packed)));
        ++requests_;
    }

    Ledger& ledger_;
    const Settings& settings_;
    std::vector<std::pair<Address, std::string>> foreign_;
    int events_ = 0;
    int requests_ = 0;
    int dupes_ = 0;
    int ignored_ = 0;
};

Result<Done> toss_file(Node& node, const std::string& file) {
    const auto bytes = node.mailbox.read(file);
    auto packets = bytes ? ftn::read_mail_file(*bytes) : bytes.error();
    if (!packets) {
        return packets.error();
    }
    for (auto& packet : *packets) {
        const auto header = node.settings.links.authenticate(packet.header);
        if (!header) {
            return header.error();
        }
        packet.header = *header;
    }
    Ledger ledger{node};
    FileToss toss{ledger};
    for (const auto& packet : *packets) {
        node.store.mail.note_link_heard(packet.header.origin, ledger.now);
        for (const auto& message : packet.messages) {
            toss.take(packet.header, message);
        }
    }
    toss.finish(file, *bytes);
    return Done{};
}

}  // namespace

void toss(Node& node) {
    for (const auto& file : node.mailbox.waiting()) {
        if (const auto tossed = toss_file(node, file)) {
            node.mailbox.remove(file);
        } else {
            const std::string kept = node.mailbox.reject(file);
            node.log.warn(fmt::format("{} is kept in bad/: {}", kept, tossed.error().message));
            node.store.mail.note_rejected(kept, tossed.error().message);
        }
    }
}

}  // namespace chesshive::node
