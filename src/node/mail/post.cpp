#include "node/mail/post.hpp"

#include <fmt/core.h>

#include "base/bbs_codes.hpp"
#include "hive/score.hpp"
#include "hive/wire.hpp"
#include "tosser/echo.hpp"

namespace chesshive::node {
namespace {

std::string origin_of(const Settings& settings) {
    return fmt::format("ChessHive{}{}", settings.bbs_name ? " at " + *settings.bbs_name : "",
                       settings.sysop_name ? ", sysop " + *settings.sysop_name : "");
}

void queue_echomail(WriteTransaction& update, ftn::Draft draft, std::string_view area,
                    const Audience& audience) {
    draft.origin = without_bbs_codes(origin_of(update.settings));
    draft.subject = without_bbs_codes(draft.subject);
    for (const auto& copy :
         ftn::distribute(compose_echomail(draft, area), std::nullopt, audience.links)) {
        update.store.mail.enqueue(copy.link, audience.purpose, pack_message(copy.message));
    }
}

// Callers may read the sync echo too. An escape changes neither a string nor its signature.
std::string with_bbs_codes_escaped(std::string_view json) {
    std::string escaped;
    std::size_t copied = 0;
    for (const auto at : find_bbs_codes(json)) {
        escaped += fmt::format("{}\\u{:04x}", json.substr(copied, at - copied), int{json[at]});
        copied = at + 1;
    }
    return escaped.append(json.substr(copied));
}

// In some sets a letter's bytes spell a code, which they never do in UTF-8.
ftn::Charset charset_without_codes(const ftn::Charset& wanted, const ftn::Draft& draft) {
    const auto bytes = wanted.encode(draft.subject + ' ' + draft.text);
    return bytes && find_bbs_codes(*bytes).empty() ? wanted : ftn::Charset::utf8();
}

void send_body(WriteTransaction& update, std::string body, const std::string& subject,
               const Audience& audience) {
    const Address self = update.settings.links.facing_uplink();
    queue_echomail(update,
                   {self, "BBS Node " + self.text(), subject, std::move(body), update.now,
                    update.next_serial()},
                   update.settings.echo, audience);
}

}  // namespace

hive::Event sign(WriteTransaction& update, const hive::Statement& statement,
                 const hive::SigningKey& key, std::optional<Time> time) {
    return hive::sign(statement,
                      {update.pin().hive, update.address(), key, time.value_or(update.now),
                       update.store.slots.get(store::slot::nonce), update.next_serial()});
}

int send(WriteTransaction& update, const hive::Record& event, const std::string& subject,
         const Audience& audience) {
    const std::string compact = compact_form(event);
    if (auto body = hive::lay_out(with_bbs_codes_escaped(compact));
        body.size() <= hive::limits::body_bytes) {
        send_body(update, std::move(body), subject, audience);
        return 1;
    }
    const auto parts = hive::split_into_parts(compact);
    for (const auto& part : parts) {
        send_body(update, hive::lay_out(compact_form(sign(update, part, update.signing_key()))),
                  hive::subject(part, update.address()), audience);
    }
    return static_cast<int>(parts.size());
}

void post(WriteTransaction& update, const hive::Statement& statement, std::optional<Time> time) {
    const auto event = sign(update, statement, update.signing_key(), time);
    if (event.is_logged()) {
        update.record(event);
    }
    send(update, event, subject(statement, event.node), {update.settings.links});
}

std::vector<GameId> announce_new_games(WriteTransaction& update,
                                       const std::vector<GameId>& before) {
    update.settle();
    auto started = update.active();
    std::erase_if(started, [&](GameId game) { return std::ranges::count(before, game) > 0; });
    for (const auto game : started) {
        post(update, hive::GameStarted{game});
        update.node.log.info(fmt::format("game {} started", game.number));
    }
    return started;
}

void announce_end(WriteTransaction& update, GameId game) {
    update.settle();
    if (const auto line = update.game(game); line && line->end) {
        post(update, hive::GameEnded{game, *line, to_pgn(game, *line, hive::Comments::None)});
        update.node.log.info(
            fmt::format("game {} ended: {}", game.text(), name(line->end->status)));
    }
}

void send_echomail(WriteTransaction& update, std::string_view area, const Letter& letter) {
    Audience uplink{update.settings.links};
    uplink.links.all.resize(std::min<std::size_t>(1, uplink.links.all.size()));
    queue_echomail(update,
                   {uplink.links.facing_uplink(), update.settings.robot, letter.subject,
                    without_bbs_codes(letter.text), update.now, update.next_serial()},
                   area, uplink);
}

std::string send_netmail(WriteTransaction& update, const ftn::Recipient& recipient,
                         const Letter& letter) {
    const Node& node = update.node;
    const ftn::Draft draft{node.settings.links.facing(recipient.address),
                           node.settings.robot,
                           without_bbs_codes(letter.subject),
                           without_bbs_codes(letter.text),
                           update.now,
                           update.next_serial(),
                           letter.has_ansi,
                           true};
    ftn::Recipient user = recipient;
    user.charset = charset_without_codes(recipient.charset, draft);
    const auto packed = pack_message(compose_netmail(draft, user, letter.reply_to));
    if (const auto* const link = node.settings.links.route(recipient.address)) {
        update.store.mail.enqueue(link->address, store::Purpose::Send, packed);
    } else if (node.settings.is_on_a_network()) {
        node.log.warn(fmt::format("no link leads to {}, so netmail for it is set aside",
                                  recipient.address.text()));
        update.store.mail.enqueue(node.address(), store::Purpose::SetAside, packed);
    }
    return ftn::msgid_of(draft.author, draft.serial);
}

}  // namespace chesshive::node
