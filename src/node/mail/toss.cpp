#include "node/mail/toss.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "hive/wire.hpp"
#include "node/mail/inbound.hpp"
#include "tosser/echo.hpp"
#include "tosser/limits.hpp"
#include "tosser/message.hpp"

namespace chesshive::node {
namespace {

// Files share a transaction until it holds this much, so that a backlog is folded once and synced
// seldom, and yet a live player's move never waits long.
constexpr std::size_t bytes_per_transaction = std::size_t{4} << 20;

// By content as well as MSGID, which some software reuses or leaves out.
hive::Hash dupe_mark(const ftn::Message& message, const ftn::PackedMessage& packed) {
    return hive::hash(join({message.area.value_or(""), message.author.text(), message.from,
                            message.msgid.value_or(packed.date), message.subject, message.text},
                           {"\0", 1}));
}

class FileToss {
public:
    explicit FileToss(WriteTransaction& update) : update_(update), settings_(update.settings) {}

    void take(const Arrival& arrival) {
        const auto& [header, packed, message, body] = arrival;
        if (message.area && !body) {
            ++passed_over_;
        } else if (message.is_too_long && (!body || is_meant_for_a_hive(packed.text))) {
            update_.node.log.warn(
                fmt::format("a message from {} is longer than {} KiB, and is set aside",
                            message.author.text(), ftn::limits::message_bytes >> 10));
            foreign_.emplace_back(header.origin, &packed);
        } else if (body) {
            forward(header, packed, message);
            body->event || is_meant_for_a_hive(message.text) ? take_event(message, *body)
                                                             : void(++passed_over_);
        } else if (is_for_robot(message)) {
            take_request(header, packed, message);
        } else {
            foreign_.emplace_back(header.origin, &packed);
            if (settings_.links.is_own(message.recipient) && !first_letter_) {
                first_letter_ = fmt::format("netmail from {} at {} to {} is set aside in aside/",
                                            message.from, message.author.text(), message.to);
            }
        }
    }

    // Returns the line for the log.
    std::string finish(const MailFile& file) {
        auto& mail = update_.store.mail;
        for (const auto& packet : *file.packets) {
            mail.record_link_heard(packet.header.origin, update_.now);
        }
        // The mark keeps a file that is tossed again, after a crash, from being set aside twice.
        auto mark = hive::hash(file.name);
        for (const auto& [link, packed] : foreign_) {
            mark = hive::hash(std::string{mark.raw()} + pack_message(*packed));
        }
        if (!foreign_.empty() && mail.mark_seen(mark)) {
            for (const auto& [link, packed] : foreign_) {
                mail.enqueue(link, store::Purpose::SetAside, pack_message(*packed));
            }
            if (first_letter_) {
                update_.node.log.warn(*first_letter_);
            }
        }
        return fmt::format(
            "tossed {}: {} events, {} for the robot, {} dupes, {} ignored, {} set aside{}",
            file.name, events_, requests_, dupes_, ignored_, foreign_.size(),
            passed_over_ > 0 ? fmt::format(", {} of other programs or echoes", passed_over_) : "");
    }

private:
    // A flood of bad mail must not flood the log.
    static constexpr int causes_logged = 10;

    // Mail that reaches a point without TOPT names the boss.
    bool is_for_robot(const ftn::Message& message) const {
        const auto is_named = [&](Address own) {
            return message.recipient == own || message.recipient == own.boss();
        };
        return std::ranges::any_of(settings_.links.own(), is_named) &&
               fold_case_and_spacing(message.to) == fold_case_and_spacing(settings_.robot);
    }

    void forward(const ftn::PacketHeader& header, const ftn::PackedMessage& packed,
                 const ftn::Message& message) {
        if (settings_.links.all.size() < 2 || message.is_rescanned ||
            settings_.links.is_own(message.author) ||
            !update_.store.mail.mark_seen(dupe_mark(message, packed))) {
            return;
        }
        for (const auto& copy : distribute(packed, header.origin, settings_.links)) {
            if (copy.link != message.author) {
                update_.store.mail.enqueue(copy.link, store::Purpose::Send,
                                           pack_message(copy.message));
            }
        }
    }

    void take_event(const ftn::Message& message, const Body& body) {
        const auto taken = receive_body(update_, body);
        if (!taken && taken.error().message == hive::of_another_hive) {
            update_.store.slots.set(store::slot::other_hive_heard, update_.now);
        }
        if (taken) {
            ++(*taken == Novelty::New ? events_ : dupes_);
        } else if (++ignored_ <= causes_logged) {
            update_.node.log.info(fmt::format("ignored echomail from {}: {}", message.author.text(),
                                              taken.error().message));
        }
    }

    void take_request(const ftn::PacketHeader& header, ftn::PackedMessage packed,
                      const ftn::Message& message) {
        if (!update_.store.mail.mark_seen(dupe_mark(message, packed))) {
            ++dupes_;
            return;
        }
        if (message.subject_lists_files) {
            packed.subject.clear();
        }
        update_.store.mail.add_request(write_packet(header, update_.now, pack_message(packed)));
        ++requests_;
    }

    WriteTransaction& update_;
    const Settings& settings_;
    std::vector<std::pair<Address, const ftn::PackedMessage*>> foreign_;
    std::optional<std::string> first_letter_;  // to a person at this node
    int events_ = 0;
    int requests_ = 0;
    int dupes_ = 0;
    int ignored_ = 0;
    int passed_over_ = 0;
};

std::string toss_file(WriteTransaction& update, Inbound& inbound, Piece piece) {
    FileToss toss{update};
    for (;; piece = inbound.next().value()) {
        if (piece.arrivals.valid()) {
            for (const auto& arrival : piece.arrivals.get()) {
                toss.take(arrival);
            }
        }
        if (piece.is_last) {
            return toss.finish(*piece.file);
        }
    }
}

// A file is removed only after the commit. Says whether there may be more.
bool toss_some(Node& node, Inbound& inbound) {
    WriteTransaction update{node};
    std::vector<std::pair<std::string, std::string>> tossed;
    std::size_t bytes = 0;
    while (auto piece = bytes < bytes_per_transaction ? inbound.next() : std::nullopt) {
        const auto file = piece->file;
        if (file->packets) {
            tossed.emplace_back(file->name, toss_file(update, inbound, *std::move(piece)));
        } else {
            reject(node, file->name, file->packets.error().message);
        }
        bytes += file->bytes;
    }
    update.commit();
    for (const auto& [name, summary] : tossed) {
        node.log.info(summary);
        node.problems.attempt("inbound", [&node, &file = name] { node.mailbox.remove(file); });
    }
    return bytes >= bytes_per_transaction;
}

}  // namespace

void reject(Node& node, const std::string& file, std::string_view cause) {
    std::string kept;
    if (node.problems.attempt("bad", [&] { kept = node.mailbox.reject(file); })) {
        node.log.warn(fmt::format("{} is kept in bad/: {}", kept, cause));
        node.store.mail.record_rejected(kept, cause);
    }
}

void toss(Node& node) {
    std::vector<std::string> names;
    node.problems.attempt("inbound", [&] { names = node.mailbox.waiting(); });
    if (names.empty()) {
        return;
    }
    Inbound inbound{node, names, ReadTransaction{node}.pin().hive};
    while (toss_some(node, inbound)) {
    }
}

}  // namespace chesshive::node
