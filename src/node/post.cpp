#include "node/post.hpp"

#include <fmt/core.h>

#include "hive/score.hpp"
#include "hive/wire.hpp"
#include "tosser/echo.hpp"

namespace chesshive::node {
namespace {

void send_body(Ledger& ledger, std::string body, const std::string& subject,
               const Audience& audience) {
    const Address self = ledger.node.address();
    const auto message = ftn::compose_echomail({self, "BBS Node " + self.text(), subject,
                                                std::move(body), ledger.now, ledger.next_serial()},
                                               ledger.node.settings.echo);
    for (const auto& copy : ftn::distribute(message, std::nullopt, audience.links)) {
        ledger.store.mail.enqueue(copy.link, audience.purpose, pack_message(copy.message));
    }
}

}  // namespace

hive::Event sign(Ledger& ledger, const hive::Statement& statement, const hive::SigningKey& key,
                 std::optional<Time> time) {
    return hive::sign(statement,
                      {ledger.pin().hive, ledger.node.address(), key, time.value_or(ledger.now),
                       ledger.store.notes.get(store::note::nonce), ledger.next_serial()});
}

int send(Ledger& ledger, const hive::Record& event, const std::string& subject,
         const Audience& audience) {
    const std::string compact = compact_form(event);
    if (auto body = hive::lay_out(compact); body.size() <= hive::limits::body_bytes) {
        send_body(ledger, std::move(body), subject, audience);
        return 1;
    }
    const auto parts = hive::split_into_parts(compact);
    for (const auto& part : parts) {
        send_body(ledger, hive::lay_out(compact_form(sign(ledger, part, ledger.signing_key()))),
                  hive::subject(part, ledger.node.address()), audience);
    }
    return static_cast<int>(parts.size());
}

void post(Ledger& ledger, const hive::Statement& statement, std::optional<Time> time) {
    const auto event = sign(ledger, statement, ledger.signing_key(), time);
    if (event.is_logged()) {
        ledger.record(event);
    }
    send(ledger, event, subject(statement, event.node), {ledger.node.settings.links});
}

std::vector<hive::GameId> announce_new_games(Ledger& ledger,
                                             const std::vector<hive::GameId>& before) {
    ledger.settle();
    auto started = ledger.active();
    std::erase_if(started, [&](hive::GameId game) { return std::ranges::count(before, game) > 0; });
    for (const auto game : started) {
        post(ledger, hive::GameStarted{game});
        ledger.node.log.note(fmt::format("game {} started", game.number));
    }
    return started;
}

void announce_end(Ledger& ledger, hive::GameId game) {
    ledger.settle();
    if (const auto line = ledger.line(game); line && line->end) {
        post(ledger, hive::GameEnded{game, *line, to_pgn(game, *line, hive::Comments::None)});
        ledger.node.log.note(
            fmt::format("game {} ended: {}", game.text(), name(line->end->status)));
    }
}

std::string send_netmail(Ledger& ledger, const ftn::Recipient& recipient, const Letter& letter) {
    const Node& node = ledger.node;
    const ftn::Draft draft{node.address(), node.settings.robot,  letter.subject,  letter.text,
                           ledger.now,     ledger.next_serial(), letter.has_ansi, true};
    const auto packed = pack_message(compose_netmail(draft, recipient, letter.reply_to));
    if (const auto* const link = node.settings.links.route(recipient.address)) {
        ledger.store.mail.enqueue(link->address, store::Purpose::Send, packed);
    } else {
        node.log.warn(fmt::format("no link leads to {}, so netmail for it is set aside",
                                  recipient.address.text()));
        ledger.store.mail.enqueue(node.address(), store::Purpose::SetAside, packed);
    }
    return ftn::msgid_of(draft.author, draft.serial);
}

}  // namespace chesshive::node
