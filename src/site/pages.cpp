#include "site/pages.hpp"

#include <nlohmann/json.hpp>

#include "render/presentation.hpp"

namespace chesshive::site {

void Pages::write(const Path& name, std::string text) const {
    press.add(name, Press::Job{[name, text = std::move(text)](Printer& printer) {
                  printer.write(name, text);
              }});
}

void Pages::write_json(const Path& name, const render::Json& data) const {
    write(name, render::json_text(data));
}

render::View Pages::dress(const Path& name, const std::string& layout, render::View view) const {
    if (state.settings.bbs_name) {
        view.set("bbs_name", *state.settings.bbs_name);
    }
    if (state.settings.sysop_name) {
        view.set("sysop_name", *state.settings.sysop_name);
    }
    const std::string stem = Path{layout}.stem().string();
    auto links = render::links_json(state, templates);
    for (auto& link : links) {
        link["is_current"] = link["name"] == stem;
    }
    return render::view_of({{"links", std::move(links)}}, std::move(view))
        .set("root", name.has_parent_path() ? "../" : "./")
        .set("in_" + stem, true)
        .set("on", render::modes_view(state))
        .set("robot", state.settings.robot)
        .set("node", state.settings.links.self.text());
}

void Pages::write_page(const Path& name, const std::string& layout, render::View view) const {
    write_copies({name}, layout, std::move(view));
}

void Pages::make_page(const Path& name, const std::string& layout, MakeView make) const {
    auto job = [name, layout, make = std::move(make),
                view = dress(name, layout, {})](Printer& printer) mutable {
        auto& own = printer.templates;
        printer.write(name, own.render(layout, make(own, std::move(view))));
    };
    press.add(name, Press::Job{std::move(job)});
}

void Pages::make_json(const Path& name, std::function<render::Json()> make) const {
    press.add(name, Press::Job{[name, make = std::move(make)](Printer& printer) {
                  printer.write(name, render::json_text(make()));
              }});
}

void Pages::write_copies(const std::vector<Path>& names, const std::string& layout,
                         render::View view) const {
    const auto dressed =
        std::make_shared<const render::View>(dress(names.at(0), layout, std::move(view)));
    for (const auto& name : names) {
        press.add(name, Press::Job{[name, layout, dressed](Printer& printer) {
                      printer.write(name, printer.templates.render(layout, *dressed));
                  }});
    }
}

render::View Pages::with_opening(render::View view, const std::string& name) const {
    return view.set("opening", name).set("idea", openings.idea_of(name));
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
    for (const auto& file : press.finish()) {
        journal.note(file);
    }
}

}  // namespace chesshive::site
