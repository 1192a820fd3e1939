// What this node has heard from others that is not state: reports, join requests and loose parts.
#pragma once

#include "hive/event.hpp"
#include "store/log/event_log.hpp"

namespace chesshive::store {

struct Peer {
    Address node;
    Time heard_at;
    std::optional<Time> reported_at;
    bool answered = true;    // this node has sent a sync since the report
    bool weighed = true;     // the arbiter has advanced since the report
    Duration clock_lead{0};  // its latest stamp, less our time when that came
};

struct HeardReport {
    hive::Report report;
    Seq horizon = 0;  // the end of this node's log when the report came
};

struct Applicant {
    Address node;
    hive::PublicKey key;
    Time heard_at;
};

class Peers : public Tables {
public:
    using Tables::Tables;

    void record_heard(Address node, Time stamp, Time now);
    std::vector<Peer> all() const;
    Time last_heard() const;

    // Only each node's latest report is kept. Returns false for one that is too long.
    bool record_report(Address node, const hive::Report& report, Time now);
    std::optional<HeardReport> report(Address node) const;
    void mark_reports_answered();
    void mark_reports_weighed();

    // Says whether the request is new.
    bool add_applicant(const Applicant& applicant);
    std::vector<Applicant> applicants() const;
    void remove_applicants(Address node);

    // Returns the whole once its last part is in.
    std::optional<std::string> add_part(Address node, const hive::Part& part);
};

}  // namespace chesshive::store
