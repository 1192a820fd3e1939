#include "cli/recipes.hpp"

#include <fmt/core.h>
#include <boost/algorithm/string/replace.hpp>
#include <nlohmann/json.hpp>

#include <array>

#include "base/text.hpp"

namespace chesshive::cli {
namespace {

// BinktermPHP writes no password in a point's packets. It offers CRAM-MD5 only while one of its
// own uplinks uses that.
constexpr std::array known_software{Software{"binkterm", false, false},
                                    Software{"enigma"},
                                    Software{"mystic"},
                                    Software{"synchronet"},
                                    Software{"talisman"},
                                    Software{"wwiv"},
                                    Software{"hpt"},
                                    Software{"crashmail"}};

// Nothing if the software has none of its own.
std::optional<std::string> recipe_in(std::string_view folder, const Call& call,
                                     const Templates& templates) {
    const std::string name = fmt::format("sysop/{}/{}.txt", folder, software_of(call).name);
    return call.has(bbs_option.name) && !templates.files_in(name).empty() ? std::optional{name}
                                                                          : std::nullopt;
}

void write_door_files(const Call& call, Templates& templates, const Json& view) {
    auto files = templates.files_in(fmt::format("sysop/door/{}/", software_of(call).name));
    files.emplace_back("sysop/door/door");
    for (const auto& file : files) {
        write_file(call.home / "door" / Path{file}.filename(), templates.render(file, view));
    }
    permissions(call.home / "door/door", std::filesystem::perms::owner_exec,
                std::filesystem::perm_options::add);
}

}  // namespace

Software software_of(const Call& call) {
    const auto name = call.value(bbs_option.name);
    if (!name) {
        return {"any"};
    }
    const auto found = std::ranges::find(known_software, ascii_lower(*name), &Software::name);
    if (found == known_software.end()) {
        refuse_usage(fmt::format("--bbs takes {}", bbs_option.help));
    }
    return *found;
}

std::string quoted_for_a_shell(const std::string& word) {
    return '\'' + boost::replace_all_copy(word, "'", R"('\'')") + '\'';
}

Json places_view(const Call& call) {
    const std::string program = read_symlink(Path{"/proc/self/exe"});
    return {{"home", call.home.string()},
            {"program", program},
            {"command", fmt::format("{} --home {}", quoted_for_a_shell(program),
                                    quoted_for_a_shell(call.home))}};
}

std::string mail_recipe(const Call& call, Templates& templates, const Json& view) {
    return templates.render(recipe_in("bbs", call, templates).value_or("sysop/bbs/any.txt"), view);
}

std::string door_recipe(const Call& call, Templates& templates) {
    const Json view = places_view(call);
    const auto own = recipe_in("door", call, templates);
    if (own) {
        write_door_files(call, templates, view);
    }
    return templates.render(own.value_or("sysop/door/any.txt"), view);
}

}  // namespace chesshive::cli
