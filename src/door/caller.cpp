#include "door/caller.hpp"

#include "commands/claims.hpp"
#include "commands/inbox.hpp"
#include "commands/own_verbs.hpp"
#include "node/players/accounts.hpp"
#include "render/notifications.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

namespace chesshive::door {

template <class Obey>
commands::Answer Caller::run_command(Obey obey) {
    bool is_on_no_page = false;
    auto answer = transact(node_, [&](WriteTransaction& update) {
        const Actor actor{identify(update, player)};
        commands::Reply reply{update, templates, actor.player};
        obey(update, actor, reply);
        is_on_no_page = update.is_confined();
        return answer_with(reply);
    });
    if (answer.was_refused() && answer.outcome->error().reason == hive::refusal::no_name) {
        answer.gist = answer.text = why_watching(read());
    }
    message = answer.gist;
    if (answer.outcome && !answer.was_refused() && !is_on_no_page) {
        send_and_publish_();
    }
    return answer;
}

Caller::Caller(node::Node& node, Templates& wording, Player who,
               std::function<void()> send_and_publish)
    : templates(wording),
      player(std::move(who)),
      verbs(commands::verbs_of(node.settings.modes)),
      node_(node),
      send_and_publish_(std::move(send_and_publish)) {
    node_.way = node::Way::Door;
    std::ranges::move(commands::subscription_verbs(), std::back_inserter(verbs));
}

bool Caller::note_call() {
    return transact(node_, [&](WriteTransaction& update) {
        node::note_call(update, player);
        return !update.store.bookmarks.find(player.key(), store::Channel::Inbox);
    });
}

void Caller::mark_seen(const render::NewsIds& news) {
    WriteTransaction update{node_};
    render::mark_seen(update, templates, player, news);
    update.commit();
}

void Caller::mark_seen(GameId game) {
    WriteTransaction update{node_};
    node::note_call(update, player, game);
    render::mark_seen(update, player, game);
    update.commit();
}

Json Caller::inbox(const ReadTransaction& state) const {
    return commands::inbox_json({state, templates, player});
}

Json Caller::colours() const {
    Json view;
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
    return run_command([&](WriteTransaction& update, const Actor& actor, commands::Reply& reply) {
        reply.tell(carry_out(update, actor, command));
    });
}

commands::Answer Caller::give(std::string_view name, const commands::Fields& fields) {
    return run_command([&](WriteTransaction& update, const Actor& actor, commands::Reply& reply) {
        const auto& verb = verb_named(name);
        obey(update, actor, verb, verb.from(fields), reply);
    });
}

commands::Answer Caller::give_typed(std::string_view word, commands::Sentence sentence) {
    return run_command([&](WriteTransaction& update, const Actor& actor, commands::Reply& reply) {
        obey_sentence(update, actor, *verb_of(verbs, word), sentence, sentence.arguments, reply);
    });
}

commands::Answer Caller::give_line(std::string_view line, std::optional<store::Shown> board) {
    return run_command([&](WriteTransaction& update, const Actor& actor, commands::Reply& reply) {
        obey_typed(update, actor, *verb_of(verbs, line), {line, board}, reply);
    });
}

void Caller::ask_for_a_code() {
    run_command([&](WriteTransaction& update, const Actor& /*actor*/, commands::Reply& reply) {
        reply.tell(commands::mail_a_code(update, templates, account.value()));
    });
}

bool Caller::prove_name(const std::string& secret) {
    const auto answer =
        run_command([&](WriteTransaction& update, const Actor& /*actor*/, commands::Reply& reply) {
            reply.tell(commands::prove_name(update, account.value(), secret));
        });
    player = identify_caller(read(), *account).value_or(player);
    return !answer.was_refused();
}

std::string Caller::unproved_names(const ReadTransaction& state) const {
    return account ? commands::list_unproved_names(state, templates, *account) : "";
}

std::string Caller::why_watching(const ReadTransaction& state) const {
    return templates.phrase(unproved_names(state).empty() ? "refusal.banned"
                                                          : "door.only_watching");
}

std::string Caller::ask(const ReadTransaction& state, std::string_view word,
                        commands::Sentence sentence) const {
    commands::Reply reply{state, templates, player};
    verb_of(verbs, word)->read(sentence).value().tell(reply);
    return answer_with(reply).text;
}

commands::Report Caller::report(const ReadTransaction& state, std::string_view name,
                                const commands::Fields& fields) const {
    return verb_named(name).from(fields).report({state, templates, player});
}

const commands::Verb& Caller::verb_named(std::string_view name) const {
    return *std::ranges::find(verbs, name, &commands::Verb::name);
}

}  // namespace chesshive::door
