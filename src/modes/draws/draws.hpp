// Draws by agreement and resignations, in games of every kind. The arbiter seals them.
#pragma once

#include "commands/verb.hpp"

namespace chesshive::modes {

class Draws : public node::Mode, public render::Presentation {
public:
    static constexpr std::string_view id = "draws";

    std::string_view name() const override { return id; }
    const render::Presentation* presentation() const override { return this; }
    std::string_view tables() const override;
    void index_entry(Database& tables, const StoredEntry& entry) const override;
    void after_fold(WriteTransaction& update, std::span<const GameId> refolded) const override;
    void add_news(const node::Follower& follower,
                  std::vector<store::Notification>& news) const override;

    std::optional<Refusal> refusal_for_game(const ReadTransaction& state,
                                            GameId game) const override;
    void as_arbiter(WriteTransaction& update, std::span<const hive::Report> reports) const override;
    void add_to_json(const GameContext& context, Json& notes) const override;
    void add_to_templates(const GameContext& context, Json& view) const override;
    void add_verbs(commands::Verbs& verbs) const override;
    void add_actions(const GameContext& context, render::Actions& actions) const override;
};

}  // namespace chesshive::modes
