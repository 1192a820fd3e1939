// Chat: short comments on a game or a move, suggested moves and predicted results.
#pragma once

#include "commands/verb.hpp"
#include "modes/chat/hiding.hpp"

namespace chesshive::modes {

class Chat : public node::Mode,
             public render::Annotator,
             public commands::Vocabulary,
             public commands::Administered {
public:
    static constexpr std::string_view id = "chat";

    std::string_view name() const override { return id; }
    std::string_view tables() const override;
    void file(store::Database& tables, const store::StoredEntry& entry) const override;
    void after_fold(node::WriteTransaction& update,
                    std::span<const hive::GameId> refolded) const override;
    void on_run(node::WriteTransaction& update) const override;

    void annotate(const render::GameContext& context, render::Json& notes) const override;
    void illustrate(const render::GameContext& context, render::View& view) const override;
    void remark(const render::GameContext& context,
                std::vector<hive::Remark>& remarks) const override;
    void herald(const render::GameContext& context, render::Seen seen,
                render::Tidings& tidings) const override;

    commands::Verbs verbs() const override;
    std::vector<commands::Tool> tools() const override { return hiding_tools(); }
};

}  // namespace chesshive::modes
