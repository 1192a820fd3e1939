#include "door/caller.hpp"

#include "commands/claims.hpp"
#include "commands/own_verbs.hpp"
#include "node/players/accounts.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

namespace chesshive::door {
namespace {

template <class Obey>
commands::Answer converse(Caller& caller, Obey obey) {
    auto answer = transact(caller.node, [&](node::WriteTransaction& update) {
        const node::Actor actor{identify(update, caller.player)};
        commands::Reply reply{update, caller.templates, actor.player};
        obey(update, actor, reply);
        return answer_with(reply);
    });
    if (answer.was_refused() && answer.outcome->error().reason == hive::refusal::no_name) {
        answer.gist = answer.text = caller.why_watching(node::ReadTransaction{caller.node});
    }
    caller.message = answer.gist;
    if (answer.outcome && !answer.was_refused()) {
        caller.send_and_publish();
    }
    return answer;
}

}  // namespace

commands::Verbs verbs_in_the_door(const node::Modes& modes) {
    auto verbs = commands::verbs_of(modes);
    std::ranges::move(commands::subscription_verbs(), std::back_inserter(verbs));
    return verbs;
}

render::Json Caller::colours() const {
    render::Json view;
    for (const auto& [name, code] : {std::pair{"plain", "0"},
                                     {"bright", "0;1"},
                                     {"gold", "0;1;33"},
                                     {"good", "0;1;32"},
                                     {"soft", "0;36"},
                                     {"bar", "0;1;37;44"}}) {
        view[name] = has_ansi ? std::string{"\x1B["} + code + 'm' : "";
    }
    return view;
}

commands::Answer Caller::give(const commands::Command& command) {
    return converse(*this,
                    [&](node::WriteTransaction& update, const node::Actor& actor,
                        commands::Reply& reply) { reply.tell(carry_out(update, actor, command)); });
}

commands::Answer Caller::give(std::string_view name, const commands::Fields& fields) {
    const auto& named = *std::ranges::find(verbs, name, &commands::Verb::name);
    return converse(*this, [&](node::WriteTransaction& update, const node::Actor& actor,
                               commands::Reply& reply) {
        obey(update, actor, named, named.from(fields), reply);
    });
}

commands::Answer Caller::give_typed(std::string_view word, commands::Sentence sentence) {
    const auto& verb = *verb_of(verbs, word);
    return converse(*this, [&](node::WriteTransaction& update, const node::Actor& actor,
                               commands::Reply& reply) {
        if (const auto command = verb.read(sentence)) {
            obey(update, actor, verb, *command, reply);
        } else {
            reply.tell(not_understood(templates, verb, sentence.arguments));
        }
    });
}

commands::Answer Caller::give_line(std::string_view line, std::optional<store::Shown> board) {
    return converse(*this, [&](node::WriteTransaction& update, const node::Actor& actor,
                               commands::Reply& reply) {
        obey_typed(update, actor, *verb_of(verbs, line), {line, board}, reply);
    });
}

void Caller::ask_for_a_code() {
    converse(*this, [&](node::WriteTransaction& update, const node::Actor& /*actor*/,
                        commands::Reply& reply) {
        reply.tell(commands::mail_a_code(update, templates, account.value()));
    });
}

bool Caller::prove_name(const std::string& secret) {
    const auto answer = converse(*this, [&](node::WriteTransaction& update,
                                            const node::Actor& /*actor*/, commands::Reply& reply) {
        reply.tell(commands::prove_name(update, account.value(), secret));
    });
    player = identify_caller(node::ReadTransaction{node}, *account).value_or(player);
    return !answer.was_refused();
}

std::string Caller::unproved_names(const node::ReadTransaction& state) const {
    return account ? commands::list_unproved_names(state, templates, *account) : "";
}

std::string Caller::why_watching(const node::ReadTransaction& state) const {
    return templates.phrase(unproved_names(state).empty() ? "refusal.banned"
                                                          : "door.only_watching");
}

std::string Caller::ask(const node::ReadTransaction& state, std::string_view word,
                        commands::Sentence sentence) const {
    commands::Reply reply{state, templates, player};
    verb_of(verbs, word)->read(sentence).value().tell(reply);
    return answer_with(reply).text;
}

commands::Report Caller::report(const node::ReadTransaction& state, std::string_view name,
                                const commands::Fields& fields) const {
    const auto& verb = *std::ranges::find(verbs, name, &commands::Verb::name);
    return verb.from(fields).report({state, templates, player});
}

}  // namespace chesshive::door
