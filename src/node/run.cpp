#include "node/run.hpp"

#include "node/games/notices.hpp"
#include "node/mail/pack.hpp"
#include "node/mail/toss.hpp"
#include "node/sync/upkeep.hpp"

namespace chesshive::node {
namespace {

// Few enough that a live player's move never waits long for the database.
constexpr int requests_per_transaction = 100;

// Keeps the lines of a transaction that may be begun again.
class HeldLog : public Log {
public:
    void info(std::string_view text) override { lines_.emplace_back(&Log::info, text); }
    void warn(std::string_view text) override { lines_.emplace_back(&Log::warn, text); }

    void clear() { lines_.clear(); }
    void pass_on(Log& log) const {
        for (const auto& [level, text] : lines_) {
            (log.*level)(text);
        }
    }

private:
    std::vector<std::pair<void (Log::*)(std::string_view), std::string>> lines_;
};

// Says whether the queue is now empty. A request that needs deferred work is the last of its
// transaction, so that those before it are not begun again for a later one's.
bool answer_some(Node& node, Correspondent& correspondent) {
    HeldLog log;
    Node quiet = node.twin(node.store, node.mailbox, log);
    int begun = 0;
    const bool is_empty = transact(quiet, [&](WriteTransaction& update) {
        log.clear();
        const int most = quiet.deferred_results.empty() ? requests_per_transaction : begun;
        for (begun = 1; begun <= most; ++begun) {
            const auto request = update.store.mail.take_request();
            if (!request) {
                return true;
            }
            const auto packet = *ftn::read_packet(request->packet);
            correspondent.answer(update, read_message(packet.messages.at(0), packet.header,
                                                      update.settings.charset));
        }
        return false;
    });
    log.pass_on(node.log);
    return is_empty;
}

}  // namespace

int run(Node& node, Correspondent& correspondent) {
    toss(node);
    for (bool is_empty = !node.store.mail.has_request(); !is_empty;) {
        is_empty = answer_some(node, correspondent);
    }
    {
        WriteTransaction update{node};
        on_run(update);
        for (const auto* const mode : update.modes()) {
            mode->before_mail(update);
        }
        review_own_moves(update);
        correspondent.write_what_is_due(update);
        update.store.notifications.forget_old();
        make_outgoing_packets(update);
        update.commit();
    }
    return send_outgoing_packets(node);
}

}  // namespace chesshive::node
