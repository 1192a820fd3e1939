// Where a caller shows that a name which this node knows is theirs.
#include "base/unicode.hpp"
#include "door/screens.hpp"
#include "render/json_building.hpp"

namespace chesshive::door {
namespace {

class NameScreen : public Screen {
public:
    explicit NameScreen(Caller& caller) : caller_(caller) {}

    Frame draw(const ReadTransaction& state) override {
        const auto view =
            render::merged(caller_.colours(), {{"names", caller_.unproved_names(state)},
                                               {"name", state.masks().name_of(caller_.player)}});
        return {.body = wrap(caller_.templates.render("door/name.txt", view), render::columns),
                .hint = caller_.templates.phrase("door.hint.name"),
                .choices = {{'\t', "mail_a_code", [this] { caller_.ask_for_a_code(); }},
                            caller_.way_back('\r')},
                .takes_prose = true,
                .takes_a_secret = true};
    }

    Verdict enter(const std::string& line) override {
        if (caller_.prove_name(line)) {
            caller_.screens = {home_screen(caller_)};
        }
        return Verdict::Taken;
    }

private:
    Caller& caller_;
};

}  // namespace

ScreenPtr name_screen(Caller& caller) {
    return std::make_shared<NameScreen>(caller);
}

}  // namespace chesshive::door
