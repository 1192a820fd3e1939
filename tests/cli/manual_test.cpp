// The manual is an interface: it fails a test when it falls behind the program.
#include <regex>

#include "base/text.hpp"
#include "cli/command.hpp"
#include "cli/config.hpp"
#include "robot/robot.hpp"
#include "support/catch.hpp"
#include "sysop/sysop.hpp"

namespace chesshive::test {
namespace {

std::string man_page(const std::string& name) {
    const auto lint =
        run_program({{program_path("mandoc"), "-T", "lint", source_path("man/" + name)}});
    CHECK_EMPTY(lint.output + lint.errors);
    return read_file(source_path("man/" + name));
}

TEST_CASE("every command and option is in chesshive(1)") {
    const std::string page = man_page("chesshive.1");
    for (const auto& command : cli::all_commands()) {
        CAPTURE(command.name);
        const auto start = page.find(".It Cm " + std::string{command.name});
        REQUIRE(start != std::string::npos);
        for (const auto& option : command.options) {
            CAPTURE(option.name);
            CHECK(page.find(std::string{"Fl -"} + option.name, start) <
                  page.find("\n.It Cm", start + 1));
        }
    }
}

TEST_CASE("every setting is in chesshive.conf(5), and in the config that init writes") {
    const std::string page = man_page("chesshive.conf.5");
    const std::string config = read_file(Sysop{}.home / "chesshive.conf");
    for (const auto key : cli::config_keys()) {
        CHECK_CONTAINS(page, ".It Cm " + std::string{key} + " ");
        CHECK_CONTAINS(config, std::string{key} + " =");
    }
}

TEST_CASE("every robot command is in chesshive-netmail(7), in HELP and in the usage hints") {
    const std::string page = man_page("chesshive-netmail.7");
    Sysop sysop;
    render::Templates templates;
    sysop.receive("Ann", "HELP");
    for (const auto& file : templates.files_in("help/")) {
        sysop({"run"});
        sysop.receive("Ann", "HELP " + Path{file}.stem().string());
    }
    sysop({"run"});
    std::string help;
    std::set<std::string> screens;
    for (const auto& mail : sysop.send()) {
        INFO(mail.text);
        CHECK(split(mail.text, '\n').size() <= 24);
        CHECK(screens.emplace(cut(mail.text, '\n').first).second);
        help += mail.text;
    }
    for (const auto& verb : robot::verbs_by_mail(modes::make_all())) {
        const std::string word{verb.word};
        CAPTURE(word);
        CHECK(std::regex_search(page, std::regex{"\n\\.It Cm " + word + "[ \n]"}));
        // It heads an item or a sentence: DRAW, as an argument of PREDICT, would not do.
        CHECK(std::regex_search(help, std::regex{"(\\* |\\. +)" + word + " "}));
        const std::string usage = templates.phrase("usage." + ascii_lower(word));
        const auto [first, arguments] =
            cut(trim(std::string_view{usage}.substr(0, usage.find_first_of(",("))), ' ');
        CHECK(first == word);
        const std::string typed = std::string{arguments} + (verb.takes_prose ? " words" : "");
        CHECK(verb.read({typed}).has_value());
    }
}

// As GitHub makes them of a page's headings.
std::set<std::string> anchors_in(const std::string& page) {
    std::set<std::string> anchors;
    for (const auto line : split(page, '\n')) {
        if (line.starts_with('#')) {
            auto anchor = ascii_lower(cut(line, ' ').second);
            std::erase_if(anchor, [](unsigned char c) { return std::ispunct(c) != 0 && c != '-'; });
            std::ranges::replace(anchor, ' ', '-');
            anchors.insert(anchor);
        }
    }
    return anchors;
}

TEST_CASE("every link in the manual leads to a file, and to a heading in it") {
    std::vector pages{source_path("README.md"), source_path("CHANGELOG.md")};
    for (const auto& entry : std::filesystem::directory_iterator{source_path("docs")}) {
        if (entry.path().extension() == ".md") {
            pages.push_back(entry);
        }
    }
    const std::regex link{R"(\]\(([^):#]*)#?([^):]*)\))"};
    for (const auto& page : pages) {
        const std::string text = read_file(page);
        for (std::sregex_iterator at{text.begin(), text.end(), link}; at != std::sregex_iterator{};
             ++at) {
            const Path target = at->str(1).empty() ? page : page.parent_path() / at->str(1);
            CAPTURE(page, at->str());
            CHECK((exists(target) &&
                   (at->str(2).empty() || anchors_in(read_file(target)).contains(at->str(2)))));
        }
    }
}

TEST_CASE("bash completes commands and their options") {
    const auto complete = [](const std::string& words, int index) {
        const std::string script = R"(. "$1"; read -ra COMP_WORDS <<<"$3"; COMP_CWORD=$4
                                      _chesshive "$2"; echo "${COMPREPLY[@]}")";
        return run_program({{"bash", "-c", script, "bash", source_path("etc/completion.bash"),
                             CHESSHIVE_PROGRAM, words, std::to_string(index)}})
            .output;
    };
    CHECK(complete("chesshive --home x doc", 3) == "doctor\n");
    CHECK(complete("chesshive run --d", 2) == "--dry-run\n");
}

}  // namespace
}  // namespace chesshive::test
