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

std::string quoted_for_a_shell(const std::string& word) {
    return '\'' + boost::replace_all_copy(word, "'", R"('\'')") + '\'';
}

std::string recipe_in(std::string_view folder, const Call& call, Templates& templates,
                      const Json& view) {
    const std::string own = fmt::format("sysop/{}/{}.txt", folder, software_of(call).name);
    return templates.render(
        templates.files_in(own).empty() ? fmt::format("sysop/{}/any.txt", folder) : own, view);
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

Json places_view(const Call& call) {
    const std::string program = read_symlink(Path{"/proc/self/exe"});
    return {{"home", call.home.string()},
            {"program", program},
            {"command", fmt::format("{} --home {}", quoted_for_a_shell(program),
                                    quoted_for_a_shell(call.home))}};
}

std::string mail_recipe(const Call& call, Templates& templates, const Json& view) {
    return recipe_in("bbs", call, templates, view);
}

std::string door_recipe(const Call& call, Templates& templates) {
    namespace fs = std::filesystem;
    const Json view = places_view(call);
    const Path folder = call.home / "door";
    auto files = templates.files_in(fmt::format("sysop/door/{}/", software_of(call).name));
    files.emplace_back("sysop/door/door");
    for (const auto& file : files) {
        write_file(folder / Path{file}.filename(), templates.render(file, view), Keeping::Derived);
    }
    permissions(folder / "door",
                fs::perms::owner_exec | fs::perms::group_exec | fs::perms::others_exec,
                fs::perm_options::add);
    return recipe_in("door", call, templates, view);
}

}  // namespace chesshive::cli
