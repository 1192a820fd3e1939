// Somebody who plays by netmail alone, from the BBS whose callers the simulator's commands name.
#pragma once

#include "duel_fixtures.hpp"

namespace chesshive::sim {

struct MailPlayer {
    // What has come for them since they last looked.
    std::vector<ftn::Message> read() {
        std::vector<ftn::Message> mails;
        std::erase_if(world.hub.netmail, [&](const ftn::Message& each) {
            return each.to == name && !mails.emplace_back(each).text.empty();
        });
        return mails;
    }

    // It leaves with the node's next poll.
    void write(const std::string& text, const std::string& subject,
               const std::optional<std::string>& reply_to = std::nullopt) {
        const ftn::Draft draft{
            {999, 2, station.address().node}, name, subject, text, world.now, ++serial};
        world.hub.hold(
            station, compose_netmail(draft, {"ChessHive", station.address(), ftn::Charset::cp437()},
                                     reply_to));
    }

    void reply(const ftn::Message& to, const std::string& text) {
        write(text, "Re: " + to.subject, to.msgid);
    }

    World& world;
    Station& station;
    std::string name;
    std::uint32_t serial = 0;
};

// As a reader shows them, with the tear line.
inline std::size_t lines_of(const ftn::Message& mail) {
    return split(trim(mail.text), '\n').size() +
           (mail.text.find("\n--- ") == std::string::npos ? 2 : 0);
}

}  // namespace chesshive::sim
