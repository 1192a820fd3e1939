#include "site/pages.hpp"

#include "render/json_building.hpp"
#include "render/presentation.hpp"

namespace chesshive::site {

void Pages::write(const Path& name, std::string text) const {
    pool.add(name, WriterPool::Job{[name, text = std::move(text)](PageWriter& writer) {
                 writer.write(name, text);
             }});
}

void Pages::write_json(const Path& name, const Json& data) const {
    write(name, render::json_text(data));
}

Json Pages::with_site_fields(const Path& name, const std::string& layout, Json view) const {
    if (state.settings.bbs_name) {
        view["bbs_name"] = *state.settings.bbs_name;
    }
    if (state.settings.sysop_name) {
        view["sysop_name"] = *state.settings.sysop_name;
    }
    const std::string stem = Path{layout}.stem().string();
    auto links = render::links_json(state, templates);
    for (auto& link : links) {
        link["is_current"] = link["name"] == stem;
    }
    return render::merged(std::move(view), {{"links", std::move(links)},
                                            {"root", name.has_parent_path() ? "../" : "./"},
                                            {"in_" + stem, true},
                                            {"on", render::modes_view(state)},
                                            {"robot", state.settings.robot},
                                            {"node", state.settings.links.self.text()}});
}

void Pages::write_page(const Path& name, const std::string& layout, Json view) const {
    write_copies({name}, layout, std::move(view));
}

void Pages::write_copies(const std::vector<Path>& names, const std::string& layout,
                         Json view) const {
    const auto whole =
        std::make_shared<const Json>(with_site_fields(names.at(0), layout, std::move(view)));
    for (const auto& name : names) {
        pool.add(name, WriterPool::Job{[name, layout, whole](PageWriter& writer) {
                     writer.write(name, writer.templates.render(layout, *whole));
                 }});
    }
}

Json Pages::with_opening(Json view, const std::string& name) const {
    return render::merged(std::move(view), {{"opening", name}, {"idea", openings.idea_of(name)}});
}

Time Pages::founded() const {
    const auto first = store.events.after(0);
    return first ? state.event_at(*first).time : state.now;
}

void Pages::remove(std::initializer_list<std::string> names) const {
    finish();
    for (const auto& name : names) {
        remove_all(folder / name);
        journal.note(folder / name);
    }
}

bool Pages::has(const Path& name) const {
    finish();
    return exists(folder / name);
}

void Pages::finish() const {
    for (const auto& file : pool.finish()) {
        journal.note(file);
    }
}

}  // namespace chesshive::site
