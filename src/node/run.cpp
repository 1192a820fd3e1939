#include "node/run.hpp"

#include "node/pack.hpp"
#include "node/toss.hpp"
#include "node/upkeep.hpp"

namespace chesshive::node {
namespace {

// Few enough that a live player's move never waits long for the database.
constexpr int requests_per_transaction = 100;

// Says whether the queue is now empty.
bool answer_some(Update& update, Correspondent& correspondent) {
    for (int count = 0; count < requests_per_transaction; ++count) {
        const auto request = update.store.mail.take_request();
        if (!request) {
            return true;
        }
        const auto packet = *ftn::read_packet(request->packet);
        correspondent.answer(
            update, read_message(packet.messages.at(0), packet.header, update.settings.charset));
    }
    return false;
}

}  // namespace

int run(Node& node, Correspondent& correspondent) {
    toss(node);
    for (bool answered = false; !answered;) {
        Update update{node};
        answered = answer_some(update, correspondent);
        if (answered) {
            keep_up(update);
            for (const auto& notice : review_own_moves(update)) {
                correspondent.tell(update, notice);
            }
            correspondent.write_what_is_due(update);
            make_parcels(update);
        }
        update.commit();
    }
    return send_parcels(node);
}

}  // namespace chesshive::node
