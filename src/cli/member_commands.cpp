// Who belongs to the hive, under which keys, and who its arbiter is.
#include <fmt/core.h>

#include "cli/status.hpp"
#include "node/sync/membership.hpp"
#include "render/json.hpp"
#include "render/json_building.hpp"

namespace chesshive::cli {
namespace {

std::string paragraph(const std::string& text) {
    return wrap(text + '\n', 79);
}

void members(const Call& call) {
    Home home{call};
    const ReadTransaction state{home.node};
    print(call.has("json")
              ? render::json_text(render::json_list(member_rows(state), render::member_json))
              : describe_members(state));
}

void admit(const Call& call) {
    const Address address = address_from(call.operands.front());
    change_home(call, [&](WriteTransaction& update) {
        if (call.has("unsigned")) {
            or_refuse(admit_unsigned(update, address));
            return paragraph(fmt::format(
                "{} is a member without a key. Anyone can forge its moves.", address.text()));
        }
        const auto key =
            or_refuse(node::admit(update, address, call.value("fingerprint").value_or("")));
        return paragraph(
            fmt::format("{} is a member with the key {}.", address.text(), fingerprint(key)));
    });
}

void expel(const Call& call) {
    const Address address = address_from(call.operands.front());
    change_home(call, [&](WriteTransaction& update) {
        or_refuse(node::expel(update, address));
        return paragraph(
            fmt::format("{} is expelled. Its sealed moves stand, and its others no longer count.",
                        address.text()));
    });
}

std::string succession_steps(const ReadTransaction& state) {
    return fmt::format(
        "This node is the arbiter, with the key {}. Give every member's sysop this "
        "command, by a way that they trust:\n\nchesshive pin {}",
        fingerprint(state.pin().arbiter_key), state.pin().text());
}

// The key is on disk before anything that names it is committed.
void rotate_key(const Call& call) {
    Home home{call};
    const auto lock = home.lock();
    WriteTransaction update{home.node};
    home.keys.add(hive::new_seed());
    write_file(key_path(home.folder), home.keys.text(), Keeping::Secret);
    std::string report;
    if (update.is_arbiter()) {
        or_refuse(take_over(update));
        report = succession_steps(update);
    } else {
        ask_to_join(update);
        report = fmt::format(
            "The new key is {}. Tell that to the sysop of {}, who must admit it.\n"
            "Until then this node signs with the old one.",
            fingerprint(home.keys.newest().public_key()), update.pin().arbiter.text());
    }
    update.commit();
    print(report + '\n');
}

void take_over(const Call& call) {
    change_home(call, [](WriteTransaction& update) {
        or_refuse(node::take_over(update));
        return succession_steps(update) + '\n';
    });
}

void pin(const Call& call) {
    const auto invite = or_refuse(hive::Invite::parse(join(call.operands, "")));
    change_home(call, [&](WriteTransaction& update) {
        or_refuse(pin_arbiter(update, invite));
        return paragraph(
            fmt::format("The arbiter is now {}, with the key {}.{}", invite.arbiter.text(),
                        fingerprint(invite.arbiter_key),
                        update.charter() ? "" : " No games are shown until its charter comes."));
    });
}

}  // namespace

Subcommands member_commands() {
    return {{"members", "", "List members and join requests", {json_option}, members},
            {"admit",
             "ADDRESS",
             "Admit a node that has asked to join, or its new key",
             {{"unsigned", nullptr, "with no key, for software that sends plain moves"},
              {"fingerprint", "DIGITS", "which key, if several ask"}},
             admit},
            {"expel", "ADDRESS", "Remove a member", {}, expel},
            {"rotate-key", "", "Change this node's signing key", {}, rotate_key},
            {"take-over", "", "Become the hive's arbiter", {}, take_over},
            {"pin", "INVITE...", "Trust a new arbiter", {}, pin}};
}

}  // namespace chesshive::cli
