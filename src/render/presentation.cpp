#include "render/presentation.hpp"

namespace chesshive::render {

namespace {

std::vector<const Presentation*> presentations_of(const std::vector<const node::Mode*>& modes) {
    std::vector<const Presentation*> found;
    for (const auto* const mode : modes) {
        if (mode->presentation() != nullptr) {
            found.push_back(mode->presentation());
        }
    }
    return found;
}

}  // namespace

std::vector<const node::Mode*> modes_in(const GameContext& context) {
    const auto& kind = *context.game.kind;
    return kind.traits().is_local ? std::vector{context.state.mode_of(kind)}
                                  : context.state.modes();
}

std::vector<const Presentation*> presentations(const ReadTransaction& state) {
    return presentations_of(state.modes());
}

std::vector<const Presentation*> presentations(const GameContext& context) {
    return presentations_of(modes_in(context));
}

}  // namespace chesshive::render
