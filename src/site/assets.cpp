// The scripts, styles and pictures that all pages share.
#include <fmt/core.h>

#include <nlohmann/json.hpp>
#include <set>

#include "base/text.hpp"
#include "render/assets.hpp"
#include "site/pages.hpp"

namespace chesshive::site {
namespace {

// The module and its words go before the script that runs it.
std::string engine_script(Templates& templates) {
    using chess::MoveRefusal;
    Json data{{"base64", templates.file("engine.base64")}};
    for (int number = 0; number <= static_cast<int>(MoveRefusal::last_cause); ++number) {
        const std::string cause{name(static_cast<MoveRefusal::Cause>(number))};
        data["causes"][cause] = templates.phrase("cause." + cause);
    }
    for (const auto side : {Color::White, Color::Black}) {
        auto& standings = data["standings"][std::string{name(side)}];
        for (int number = 0; number <= static_cast<int>(chess::Status::Abandoned); ++number) {
            const auto status = static_cast<chess::Status>(number);
            standings[std::string{name(status)}] =
                render::describe(templates, hive::Ending{status, opposite(side)});
        }
        standings["active"] = render::describe_turn(templates, side, false);
        standings["check"] = render::describe_turn(templates, side, true);
    }
    for (const auto& list : templates.files_in("site/script-phrases/")) {
        const std::string keys = templates.file(list);
        for (const auto key : words(keys)) {
            data["phrases"][std::string{key}] = templates.phrase(std::string{key});
        }
    }
    return fmt::format("chesshive.engineData={};\n{}", trim(render::json_text(data)),
                       templates.file("site/scripts/engine.js"));
}

}  // namespace

// Each piece is drawn once, and coloured for either side.
void write_assets(const Pages& pages) {
    std::set<Path> written;
    // Of two files with one name, the first is written.
    const auto write = [&](const std::string& asset, std::string text) {
        const Path name = "assets/" + render::with_version(pages.templates, asset);
        if (written.insert(pages.folder / name).second) {
            pages.write(name, std::move(text));
        }
    };
    write("engine.js", engine_script(pages.templates));
    for (const std::string folder : {"site/scripts", "site/assets"}) {
        for (const auto& name : pages.templates.files_in(folder + '/')) {
            write(Path{name}.lexically_relative(folder), pages.templates.file(name));
        }
    }
    for (const auto type : chess::piece_types) {
        for (const char shade : {'l', 'd'}) {
            write(fmt::format("{}{}.svg", ascii_lower(letter(type)), shade),
                  pages.templates.render("site/piece.svg", {{std::string{name(type)}, true},
                                                            {"light", shade == 'l'}}));
        }
    }
    pages.pool.finish();
    for (const auto& entry :
         std::filesystem::recursive_directory_iterator{pages.folder / "assets"}) {
        if (entry.is_regular_file() && !written.contains(entry.path())) {
            pages.remove({entry.path().lexically_relative(pages.folder)});
        }
    }
}

}  // namespace chesshive::site
