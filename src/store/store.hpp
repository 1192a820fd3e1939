// A node's database, as the handful of collections that it holds. Through a const one, they only
// read.
#pragma once

#include "store/db/database.hpp"
#include "store/db/schema.hpp"
#include "store/derived/careers.hpp"
#include "store/derived/games.hpp"
#include "store/derived/lines.hpp"
#include "store/derived/statistics.hpp"
#include "store/local/accounts.hpp"
#include "store/local/bookmarks.hpp"
#include "store/local/changes.hpp"
#include "store/local/holds.hpp"
#include "store/local/mail.hpp"
#include "store/local/mail_users.hpp"
#include "store/local/notifications.hpp"
#include "store/local/observations.hpp"
#include "store/local/own_moves.hpp"
#include "store/local/pages.hpp"
#include "store/local/passwords.hpp"
#include "store/local/peers.hpp"
#include "store/local/people.hpp"
#include "store/local/problems.hpp"
#include "store/local/proofs.hpp"
#include "store/local/receipts.hpp"
#include "store/local/sent_mails.hpp"
#include "store/local/slots.hpp"
#include "store/local/tokens.hpp"
#include "store/log/entries.hpp"
#include "store/log/event_log.hpp"
#include "store/log/moves.hpp"

namespace chesshive::store {

struct Store {
    Store(const Path& path, Database::Open open) : database(path, open) {
        bring_up_to_date(database, open);
    }
    Store(const Store&) = delete;
    Store& operator=(const Store&) = delete;

    Database database;
    Slots slots{database};
    EventLog events{database};
    Moves moves{database};
    People people{database};
    Statistics statistics{database};
    Games games{database};
    Lines lines{database};
    Entries entries{database, games};
    Notifications notifications{database};
    Mail mail{database};
    Peers peers{database};
    Observations observations{database};
    OwnMoves own_moves{database};
    MailUsers mail_users{database};
    SentMails sent_mails{database};
    Bookmarks bookmarks{database};
    Tokens tokens{database};
    Passwords passwords{database};
    Proofs proofs{database};
    Receipts receipts{database};
    Holds holds{database};
    Accounts accounts{database};
    Careers careers{database};
    Pages pages{database};
    Problems problems{database};
    Changes changes{database};
};

}  // namespace chesshive::store
