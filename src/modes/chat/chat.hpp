// Chat: short comments on a game or a move, suggested moves and predicted results.
#pragma once

#include "commands/verb.hpp"
#include "modes/chat/hiding.hpp"

namespace chesshive::modes {

// Team games keep their talk in these too.
store::LocalTables chat_tables();

class Chat : public node::Mode, public render::Presentation {
public:
    static constexpr std::string_view id = "chat";

    std::string_view name() const override { return id; }
    const render::Presentation* presentation() const override { return this; }
    std::vector<store::LocalTables> local_tables() const override { return {chat_tables()}; }
    std::string_view tables() const override;
    void index_entry(Database& tables, const StoredEntry& entry) const override;
    void after_fold(WriteTransaction& update, std::span<const GameId> refolded) const override;
    void on_run(WriteTransaction& update) const override;
    void add_news(const node::Follower& follower,
                  std::vector<store::Notification>& news) const override;

    void add_to_json(const GameContext& context, Json& notes) const override;
    void add_to_templates(const GameContext& context, Json& view) const override;
    void add_remarks(const GameContext& context, std::vector<hive::Remark>& remarks) const override;

    void add_verbs(commands::Verbs& verbs) const override;
    void add_actions(const GameContext& context, render::Actions& actions) const override;
    void add_menu_keys(door::Caller& caller, std::vector<door::Choice>& keys) const override;
    void add_board_keys(door::Caller& caller, const GameContext& context,
                        std::vector<door::Choice>& keys) const override;
    void add_tools(std::vector<commands::Tool>& tools) const override;
};

// Opens a game's talk in the door.
door::Choice talk_key(door::Caller& caller, GameId game);

}  // namespace chesshive::modes
