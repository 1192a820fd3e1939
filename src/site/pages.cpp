#include "site/pages.hpp"

#include "render/json_building.hpp"

namespace chesshive::site {

void Pages::write(const Path& name, std::string text) const {
    pool.add(name, [name, text = std::move(text)](auto& writer) { writer.write(name, text); });
}

void Pages::write_json(const Path& name, const Json& data) const {
    write(name, render::json_text(data));
}

Json Pages::with_site_fields(const Path& name, const std::string& layout, Json view) const {
    std::vector<render::Link> links;
    for (const auto* const mode : render::presentations(state)) {
        mode->add_links(links);
    }
    std::ranges::stable_sort(links, {}, &render::Link::place);
    const std::string stem = Path{layout}.stem().string();
    const auto link_view = [&](const render::Link& link) {
        return Json{{"name", link.name},
                    {"title", templates.phrase("link." + std::string{link.name})},
                    {"is_current", link.name == stem}};
    };
    return render::merged(std::move(view), {{"links", render::json_list(links, link_view)},
                                            {"bbs_name", state.settings.bbs_name.value_or("")},
                                            {"sysop_name", state.settings.sysop_name.value_or("")},
                                            {"root", name.has_parent_path() ? "../" : "./"},
                                            {"in_" + stem, true},
                                            {"on", render::modes_view(state)},
                                            {"robot", state.settings.robot},
                                            {"node", state.settings.links.self.text()}});
}

void Pages::write_page(const Path& name, const std::string& layout, Json view) const {
    view = with_site_fields(name, layout, std::move(view));
    pool.add(name, [name, layout, view = std::move(view)](PageWriter& writer) {
        writer.write(name, writer.templates.render(layout, view));
    });
}

Json Pages::with_opening(Json view, const std::string& name) const {
    return render::merged(std::move(view), {{"opening", name}, {"idea", openings.idea_of(name)}});
}

Time Pages::founded() const {
    const auto first = store.events.after(0);
    return first ? state.event_at(*first).time : state.now;
}

void Pages::remove(std::initializer_list<std::string> names) const {
    pool.finish();
    for (const auto& name : names) {
        remove_all(folder / name);
        journal.note(folder / name);
    }
}

bool Pages::has(const Path& name) const {
    pool.finish();
    return exists(folder / name);
}

}  // namespace chesshive::site
