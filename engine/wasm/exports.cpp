// The module's two functions. A page writes its question into `question_of_size`, with the name of
// what it asks as a first line, calls `answer`, and reads up to the NUL. All is UTF-8.
#include <map>

#include "base/text.hpp"
#include "engine/pgn.hpp"
#include "engine/wasm/answers.hpp"

namespace chesshive::wasm {
namespace {

std::string& shared_text() {
    static std::string text;
    return text;
}

Answer answer_to(std::string_view text) {
    static const std::map<std::string_view, Answer (*)(std::string_view)> answerers{
        {"typed", read_typed},
        {"look", look_at},
        {"bot", ask_bot},
        {"draw", offer_draw},
        {"read", read_text},
        {"export", export_text},
        {"duplicate", play_duplicate},
        {"export-duplicate", export_duplicate}};
    const auto [name, question] = cut(text, '\n');
    const auto found = answerers.find(name);
    return found != answerers.end() ? found->second(question) : Error{"no such question"};
}

}  // namespace

extern "C" char* question_of_size(std::size_t bytes) {
    shared_text().resize(bytes);
    return shared_text().data();
}

extern "C" const char* answer() {
    const Answer given = answer_to(shared_text());
    shared_text() = given ? *given : R"({"error":)" + chess::in_quotes(given.error().message) + '}';
    return shared_text().c_str();
}

}  // namespace chesshive::wasm
