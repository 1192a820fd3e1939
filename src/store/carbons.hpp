// What the robot remembers of the mail that it has sent, to understand the answers.
#pragma once

#include "store/database.hpp"
#include "store/shown.hpp"

namespace chesshive::store {

struct Carbon {
    std::string subject;
    std::string words;  // enough to know them again when they are quoted
    Showing showing{};
};

class Carbons {
public:
    explicit Carbons(Database& database) : database_(database) {}

    void add(std::string_view msgid, std::string_view person, const Carbon& carbon);
    void hand_over(const std::string& person, const std::string& to);

    std::optional<Carbon> find(std::string_view msgid) const;
    // The latest first.
    std::vector<Carbon> latest(std::string_view person, int most) const;

private:
    Database& database_;
};

}  // namespace chesshive::store
