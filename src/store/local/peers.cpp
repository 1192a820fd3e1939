#include "store/local/peers.hpp"

#include "base/text.hpp"
#include "hive/wire.hpp"
#include "store/limits.hpp"

namespace chesshive::store {

void Peers::record_heard(Address node, Time stamp, Time now) {
    database_.run(
        "INSERT INTO peers (node, heard_at, clock_lead) VALUES (?1, ?2, ?3) "
        "ON CONFLICT DO UPDATE SET heard_at = ?2, clock_lead = ?3",
        node, now, stamp - now);
}

std::vector<Peer> Peers::all() const {
    return database_
        .query("SELECT node, heard_at, reported_at, answered, weighed, clock_lead FROM peers")
        .all(&Peer::node, &Peer::heard_at, &Peer::reported_at, &Peer::answered, &Peer::weighed,
             &Peer::clock_lead);
}

Time Peers::last_heard() const {
    return database_.first<Time>("SELECT max(heard_at) FROM peers").value_or(Time{});
}

bool Peers::record_report(Address node, const hive::Report& report, Time now) {
    const std::string text = write_report(report);
    if (text.size() > limits::report_bytes) {
        return false;
    }
    database_.run("REPLACE INTO peers VALUES (?1, ?2, ?2, 0, 0, 0)", node, now);
    database_.run("REPLACE INTO reports SELECT ?, ifnull(max(seq), 0), ? FROM events", node, text);
    return true;
}

std::optional<HeardReport> Peers::report(Address node) const {
    Seq horizon = 0;
    std::string text;
    database_.query("SELECT horizon, report FROM reports WHERE node = ?", node).next(horizon, text);
    const auto report = hive::read_report(text);
    return report ? std::optional{HeardReport{*report, horizon}} : std::nullopt;
}

void Peers::mark_reports_answered() {
    database_.run("UPDATE peers SET answered = 1 WHERE NOT answered");
}

void Peers::mark_reports_weighed() {
    database_.run("UPDATE peers SET weighed = 1 WHERE NOT weighed");
}

bool Peers::add_applicant(const Applicant& applicant) {
    if (database_.run("UPDATE applicants SET heard_at = ? WHERE node = ? AND key = ?",
                      applicant.heard_at, applicant.node, applicant.key) > 0) {
        return false;
    }
    database_.run("INSERT INTO applicants (node, key, heard_at) VALUES (?, ?, ?)", applicant.node,
                  applicant.key, applicant.heard_at);
    database_.run("DELETE FROM applicants WHERE seq <= ?",
                  database_.last_row() - limits::applicants);
    return true;
}

std::vector<Applicant> Peers::applicants() const {
    return database_.query("SELECT node, key, heard_at FROM applicants ORDER BY seq")
        .all(&Applicant::node, &Applicant::key, &Applicant::heard_at);
}

void Peers::remove_applicants(Address node) {
    database_.run("DELETE FROM applicants WHERE node = ?", node);
}

std::optional<std::string> Peers::add_part(Address node, const hive::Part& part) {
    database_.run("REPLACE INTO parts (node, whole, count, number, data) VALUES (?, ?, ?, ?, ?)",
                  node, part.whole, part.count, part.number, Blob{part.data});
    database_.run(
        "DELETE FROM parts WHERE seq IN "
        "(SELECT seq FROM parts WHERE node = ? ORDER BY seq DESC LIMIT -1 OFFSET ?)",
        node, limits::parts);
    if (database_.first<int>(
            "SELECT count(*) FROM parts WHERE node = ? AND whole = ? AND count = ?", node,
            part.whole, part.count) != part.count) {
        return std::nullopt;
    }
    const auto pieces = database_.column<std::string>(
        "SELECT data FROM parts WHERE node = ? AND whole = ? AND count = ? ORDER BY number", node,
        part.whole, part.count);
    database_.run("DELETE FROM parts WHERE node = ? AND whole = ?", node, part.whole);
    return join(pieces, "");
}

}  // namespace chesshive::store
