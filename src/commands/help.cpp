// HELP: one screen, and one more for each topic. A topic is a template in help/, whose first line
// says what it is about.
#include <fmt/core.h>

#include "base/text.hpp"
#include "commands/own_verbs.hpp"
#include "render/json_building.hpp"
#include "render/player_views.hpp"

namespace chesshive::commands {
namespace {

struct Topic {
    std::string name;
    std::string text;
};

// One whose mode is off has no text.
std::vector<Topic> topics_of(const Reply& reply, const Json& view) {
    std::vector<Topic> topics;
    for (const auto& file : reply.templates.files_in("help/")) {
        if (std::string text = reply.templates.render(file, view); !trim(text).empty()) {
            topics.push_back({ascii_upper(Path{file}.stem().string()), std::move(text)});
        }
    }
    return topics;
}

// By its name, in the singular too, or else by a command that it has.
const Topic* topic_meant(const std::vector<Topic>& topics, const std::string& word) {
    for (const auto& topic : topics) {
        if (topic.name == word || topic.name == word + 'S') {
            return &topic;
        }
    }
    for (const char* const before : {"* ", " "}) {
        for (const auto& topic : topics) {
            if (topic.text.find(before + word + ' ') != std::string::npos) {
                return &topic;
            }
        }
    }
    return nullptr;
}

struct ShowHelp {
    static std::optional<ShowHelp> read(Sentence sentence) {
        return words(sentence.arguments).size() < 2
                   ? std::optional{ShowHelp{ascii_upper(sentence.arguments)}}
                   : std::nullopt;
    }

    void tell(Reply& reply) const {
        Json view =
            render::merged(render::rules_view(reply.state), {{"by_mail", reply.is_by_mail()}});
        const auto topics = topics_of(reply, view);
        reply.fills_a_screen = true;
        if (const auto* const topic = word.empty() ? nullptr : topic_meant(topics, word)) {
            return reply.say(topic->text);
        }
        view["topics"] = render::json_list(topics, [](const Topic& each) {
            return Json{{"topic", fmt::format("{:<12}", each.name)},
                        {"about", cut(each.text, '\n').first}};
        });
        reply.say_template(reply.is_by_mail() ? "mail/help.txt" : "door/help.txt", view);
    }

    std::string word;
};

}  // namespace

Verb help_verb() {
    return verb_for<ShowHelp>({.word = "HELP", .needs_no_key = true});
}

}  // namespace chesshive::commands
