// Whoever is in the door: where they are in it, and how their commands are obeyed.
#pragma once

#include "commands/obey.hpp"
#include "door/screen.hpp"

namespace chesshive::door {

// The screens only read. Whatever they change, they change through this.
class Caller {
public:
    Caller(
        node::Node& node, Templates& wording, Player who,
        std::function<void()> send_and_publish = [] {});

    ReadTransaction read() const { return ReadTransaction{node_}; }
    store::Topics look_for_changes() { return watch_.look(); }
    void attend(node::Attendance attendance) { node::attend(node_, attendance, player); }

    // Notes that they have come. Says whether it is their first call.
    bool note_call();
    // What has been on their screen is neither shown again nor mailed.
    void mark_seen(const render::NewsIds& news);
    void mark_seen(GameId game);

    // A view with the names of colours, which are empty for a terminal that has none.
    Json colours() const;

    void open(ScreenPtr screen) { screens.push_back(std::move(screen)); }
    void go_back() { screens.pop_back(); }
    Choice opening(char key, std::string name, std::function<ScreenPtr(Caller&)> screen) {
        return {key, std::move(name), [this, screen = std::move(screen)] { open(screen(*this)); }};
    }
    Choice way_back(char key = 'Q') {
        return {key, "back", [this] { go_back(); }};
    }

    // Each of these leaves the gist of its answer as the message.
    commands::Answer give(const commands::Command& command);
    commands::Answer give(std::string_view name, const commands::Fields& fields);
    // The verb with this word reads what they have typed in answer to a question.
    commands::Answer give_typed(std::string_view word, commands::Sentence sentence);
    // The line begins with one of the verbs.
    commands::Answer give_line(std::string_view line,
                               std::optional<store::Shown> board = std::nullopt);

    // These two leave a message as well. The second says whether the name is now theirs.
    void ask_for_a_code();
    bool prove_name(const std::string& secret);

    // Those of their account's names that are somebody else's until they prove them, in words.
    std::string unproved_names(const ReadTransaction& state) const;
    std::string why_watching(const ReadTransaction& state) const;

    Json inbox(const ReadTransaction& state) const;

    // The answer to a question, in words or as data.
    std::string ask(const ReadTransaction& state, std::string_view word,
                    commands::Sentence sentence = {}) const;
    commands::Report report(const ReadTransaction& state, std::string_view name,
                            const commands::Fields& fields = {}) const;

    Templates& templates;
    Player player;                          // with no name if they only watch
    std::optional<store::Account> account;  // none for a player whom the sysop has named
    commands::Verbs verbs;
    bool has_ansi = false;
    std::vector<ScreenPtr> screens{};
    std::string typed{};    // at the prompt, in the terminal's own character set
    std::string message{};  // shown above it, until the next key that does something
    Alert alert{};

private:
    template <class Obey>
    commands::Answer run_command(Obey obey);
    const commands::Verb& verb_named(std::string_view name) const;

    node::Node& node_;
    store::ChangeWatch watch_{node_.store.database};
    std::function<void()> send_and_publish_;
};

}  // namespace chesshive::door
