// What players see of a mode: its commands, its part in each game, its pages and its door screens.
// Each way in or out asks every mode that is on, and so knows none of them by name.
#pragma once

#include "render/actions.hpp"
#include "render/notes.hpp"

namespace chesshive::commands {
struct Tool;
struct Verb;
}  // namespace chesshive::commands

namespace chesshive::door {
class Caller;
struct Alert;
struct Choice;
}  // namespace chesshive::door

namespace chesshive::site {
struct Pages;
}

namespace chesshive::render {

// A page in the site's menu, under the phrase `link.NAME`.
struct Link {
    std::string_view name;  // of its file, without .html
    int place = 0;          // the lowest comes first
};

class Presentation {
public:
    virtual ~Presentation() = default;

    // Commands. These are asked for even while the mode is off.
    virtual void add_verbs(std::vector<commands::Verb>& /*verbs*/) const {}
    virtual void add_tools(std::vector<commands::Tool>& /*tools*/) const {}

    // A game of any kind. Templates see the fields of its JSON too.
    virtual void add_to_json(const GameContext& /*context*/, Json& /*notes*/) const {}
    virtual void add_to_templates(const GameContext& /*context*/, Json& /*view*/) const {}
    virtual void add_remarks(const GameContext& /*context*/,
                             std::vector<hive::Remark>& /*remarks*/) const {}
    virtual void add_tags(const GameContext& /*context*/, hive::Tags& /*tags*/) const {}
    // With no viewer, those that a visitor with no seat might take.
    virtual void add_actions(const GameContext& /*context*/, Actions& /*actions*/) const {}
    // Whether a game's page has a panel that draws them, so that its menu does not.
    virtual bool has_panel() const { return false; }

    // For everyone, on the front page, in the bulletins, the news, the digest and the door.
    virtual void add_announcements(const ReadTransaction& /*state*/, Json& /*view*/) const {}

    // For a person's own STATS.
    virtual void add_to_statistics(const ReadTransaction& /*state*/, const Player& /*player*/,
                                   Json& /*view*/) const {}

    // Pages.
    virtual void add_links(std::vector<Link>& /*links*/) const {}
    // For a topic of the mode's entries that has changed.
    virtual void write_topic(const site::Pages& /*pages*/, const std::string& /*topic*/) const {}
    // Whenever the front page is written, even if the mode is off.
    virtual void write_overview(const site::Pages& /*pages*/) const {}
    // For the person who has signed under these keys. Gives them, if it had anything.
    virtual std::optional<Player> add_to_player_page(const site::Pages& /*pages*/,
                                                     std::span<const std::string> /*keys*/,
                                                     Json& /*view*/) const {
        return std::nullopt;
    }

    // The door: keys that open the mode's own screens, from the main menu and from a board.
    virtual void add_menu_keys(door::Caller& /*caller*/,
                               std::vector<door::Choice>& /*keys*/) const {}
    virtual void add_board_keys(door::Caller& /*caller*/, const GameContext& /*context*/,
                                std::vector<door::Choice>& /*keys*/) const {}
    // What cannot wait for the caller to come to it, on whichever screen they have.
    virtual void add_alert(door::Caller& /*caller*/, const ReadTransaction& /*state*/,
                           door::Alert& /*alert*/) const {}
    // It may open a screen above the first.
    virtual void on_arrival(door::Caller& /*caller*/) const {}
};

// Those that have a part in a game. In a local one that is its own mode alone.
std::vector<const node::Mode*> modes_in(const GameContext& context);

// Of the modes that are on, and of those in a game.
std::vector<const Presentation*> presentations(const ReadTransaction& state);
std::vector<const Presentation*> presentations(const GameContext& context);

}  // namespace chesshive::render
