// Tournaments: knockouts, round robins and groups of duels, which the arbiter's sysop schedules.
#pragma once

#include "commands/verb.hpp"
#include "modes/tournaments/tournament.hpp"
#include "site/pages.hpp"

namespace chesshive::modes::tournaments {

class Tournaments : public node::Mode, public render::Presentation {
public:
    std::string_view name() const override { return mode; }
    const render::Presentation* presentation() const override { return this; }
    std::vector<store::LocalTables> local_tables() const override;
    std::string_view tables() const override;
    void index_entry(Database& tables, const StoredEntry& entry) const override;
    void after_fold(WriteTransaction& update, std::span<const GameId> refolded) const override;
    void on_run(WriteTransaction& update) const override;
    void post_what_is_due(WriteTransaction& update) const override;
    void as_arbiter(WriteTransaction& update, std::span<const hive::Report> reports) const override;
    void after_ban(WriteTransaction& update) const override;
    void add_to_inbox(const ReadTransaction& state, const Player& player,
                      node::Inbox& inbox) const override;
    void before_mail(WriteTransaction& update) const override;
    std::optional<std::string> title_of(const ReadTransaction& state,
                                        const std::string& id) const override;

    void add_to_templates(const GameContext& context, Json& view) const override;
    void add_tags(const GameContext& context, hive::Tags& tags) const override;
    void add_announcements(const ReadTransaction& state, Json& view) const override;
    void write_topic(const site::Pages& pages, const std::string& topic) const override;
    void write_overview(const site::Pages& pages) const override;

    void add_verbs(commands::Verbs& verbs) const override;
    void add_links(std::vector<render::Link>& links) const override {
        links.push_back({"tournaments", 20});
    }
    void add_menu_keys(door::Caller& caller, std::vector<door::Choice>& keys) const override;
};

// Four times the largest field. Only a member that ignores that limit can enter more.
constexpr int entrants_listed = 256;

// "18:00 to 23:00 UTC", or empty if clocks run all day.
std::string hours_text(const duels::PlayingHours& hours);

// What a list says of it. The whole has its games, and its bracket or cross-table too.
Json brief_json(const ReadTransaction& state, const Tournament& tournament);
Json whole_json(const ReadTransaction& state, const Tournament& tournament);

// For the arbiter, which starts it in its own usable time.
void schedule(WriteTransaction& update, const Schedule& made);

// Takes out somebody who entered at this node, and refunds their fee.
void withdraw(WriteTransaction& update, const Tournament& tournament, const Byline& entrant);

// For the arbiter. Its games in play are abandoned, and the fees go back.
void cancel(WriteTransaction& update, const Tournament& tournament, const std::string& why);

}  // namespace chesshive::modes::tournaments
