// A node's database, as the handful of collections that it holds. Through a const one, they only
// read.
#pragma once

#include "store/accounts.hpp"
#include "store/bookmarks.hpp"
#include "store/carbons.hpp"
#include "store/careers.hpp"
#include "store/database.hpp"
#include "store/entries.hpp"
#include "store/event_log.hpp"
#include "store/games.hpp"
#include "store/holds.hpp"
#include "store/mail.hpp"
#include "store/memos.hpp"
#include "store/moves.hpp"
#include "store/observations.hpp"
#include "store/own_moves.hpp"
#include "store/pages.hpp"
#include "store/passwords.hpp"
#include "store/peers.hpp"
#include "store/people.hpp"
#include "store/proofs.hpp"
#include "store/readers.hpp"
#include "store/schema.hpp"
#include "store/slots.hpp"
#include "store/statistics.hpp"
#include "store/tokens.hpp"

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
    Entries entries{database, games};
    Memos memos{database};
    Mail mail{database};
    Peers peers{database};
    Observations observations{database};
    OwnMoves own_moves{database};
    Readers readers{database};
    Carbons carbons{database};
    Bookmarks bookmarks{database};
    Tokens tokens{database};
    Passwords passwords{database};
    Proofs proofs{database};
    Holds holds{database};
    Accounts accounts{database};
    Careers careers{database};
    Pages pages{database};
};

}  // namespace chesshive::store
