// Chat: short comments on a game or a move, suggested moves and predicted results.
#pragma once

#include "commands/verb.hpp"
#include "modes/chat/hiding.hpp"
#include "modes/chat/migrations.hpp"

namespace chesshive::modes {

class Chat : public node::Mode, public render::Presentation {
public:
    static constexpr std::string_view id = "chat";

    std::string_view name() const override { return id; }
    const render::Presentation* presentation() const override { return this; }
    std::vector<store::LocalTables> local_tables() const override { return {chat_tables()}; }
    std::string_view tables() const override;
    void file(store::Database& tables, const store::StoredEntry& entry) const override;
    void after_fold(node::WriteTransaction& update,
                    std::span<const hive::GameId> refolded) const override;
    void on_run(node::WriteTransaction& update) const override;
    void add_news(const node::Follower& follower,
                  std::vector<store::Notification>& news) const override;

    void add_to_json(const render::GameContext& context, render::Json& notes) const override;
    void add_to_templates(const render::GameContext& context, render::Json& view) const override;
    void add_remarks(const render::GameContext& context,
                     std::vector<hive::Remark>& remarks) const override;

    void add_verbs(commands::Verbs& verbs) const override;
    void add_actions(const render::GameContext& context, render::Actions& actions) const override;
    void add_menu_keys(door::Caller& caller, std::vector<door::Choice>& keys) const override;
    void add_board_keys(door::Caller& caller, const render::GameContext& context,
                        std::vector<door::Choice>& keys) const override;
    void add_tools(std::vector<commands::Tool>& tools) const override;
};

// Opens a game's talk in the door.
door::Choice talk_key(door::Caller& caller, hive::GameId game);

}  // namespace chesshive::modes
