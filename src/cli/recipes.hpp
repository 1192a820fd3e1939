// What `init` gives a sysop for the software of their BBS: the steps, and the files for its door.
#pragma once

#include "cli/command.hpp"
#include "render/templates.hpp"

namespace chesshive::cli {

// Its templates are sysop/bbs/NAME.txt for the mail, sysop/door/NAME.txt for the door, and the
// files in sysop/door/NAME/. Where it has none, those named `any` serve.
struct Software {
    std::string_view name;
    bool has_packet_password = true;
    bool offers_cram = true;
};

constexpr Option bbs_option{
    "bbs", "SOFTWARE", "binkterm, enigma, mystic, synchronet, talisman, wwiv, hpt or crashmail"};

Software software_of(const Call& call);

std::string quoted_for_a_shell(const std::string& word);

// The `home`, the `program`, and the `command` that starts the one in the other from a shell.
Json places_view(const Call& call);

std::string mail_recipe(const Call& call, Templates& templates, const Json& view);
// It writes any files that it speaks of, in the home's folder door/.
std::string door_recipe(const Call& call, Templates& templates);

}  // namespace chesshive::cli
