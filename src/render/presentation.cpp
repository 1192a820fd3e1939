#include "render/presentation.hpp"

namespace chesshive::render {

std::vector<const Presentation*> presentations(const ReadTransaction& state) {
    std::vector<const Presentation*> found;
    for (const auto* const mode : state.modes()) {
        if (mode->presentation() != nullptr) {
            found.push_back(mode->presentation());
        }
    }
    return found;
}

std::vector<const Presentation*> presentations(const GameContext& context) {
    auto found = presentations(context.state);
    if (const auto& kind = *context.game.kind; kind.traits().is_local) {
        std::erase_if(found, [own = context.state.mode_of(kind)->presentation()](
                                 const Presentation* each) { return each != own; });
    }
    return found;
}

}  // namespace chesshive::render
