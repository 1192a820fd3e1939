#include "render/presentation.hpp"

#include <nlohmann/json.hpp>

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

Json links_json(const ReadTransaction& state, Templates& templates) {
    std::vector<Link> links;
    for (const auto* const mode : presentations(state)) {
        mode->add_links(links);
    }
    std::ranges::stable_sort(links, {}, &Link::place);
    Json list = Json::array();
    for (const auto& link : links) {
        list.push_back(
            {{"name", link.name}, {"title", templates.phrase("link." + std::string{link.name})}});
    }
    return list;
}

}  // namespace chesshive::render
