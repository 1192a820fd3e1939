// Sysops' templates were written for Kainjow Mustache, so it gives the answers.
#include "render/mustache.hpp"

#include <kainjow/mustache.hpp>
#include <random>

#include "support/catch.hpp"

namespace chesshive::render {
namespace {

namespace peer = kainjow::mustache;

View own_values() {
    std::vector<View> rows;
    rows.push_back(View{}.set("word", "first").set("no", true));
    rows.push_back(View{}.set("blank", ""));
    return View{}
        .set("word", "replaced")
        .set("word", "<Ann & \"Bob's\">")
        .set("blank", " ")
        .set("no", false)
        .set("none", std::vector<View>{})
        .set("bare", View{})
        .set("inner", View{}.set("word", "two\nlines"))
        .set("rows", std::move(rows));
}

peer::data peer_values() {
    const peer::list rows{peer::object{{"word", "first"}, {"no", "true"}},
                          peer::object{{"blank", false}}};
    return peer::object{{"word", "<Ann & \"Bob's\">"},
                        {"blank", " "},
                        {"no", false},
                        {"none", peer::list{}},
                        {"bare", peer::object{}},
                        {"inner", peer::object{{"word", "two\nlines"}}},
                        {"rows", rows}};
}

std::string random_source(std::mt19937& random, int depth) {
    const auto one_of = [&](std::vector<std::string> texts) {
        return texts[random() % texts.size()];
    };
    std::string source;
    for (auto count = random() % 8; count > 0; --count) {
        const auto name = one_of({"word", "blank", "no", "none", "bare", "inner", "rows", "absent",
                                  ".", "inner.word", "rows.word"});
        if (depth > 0 && random() % 3 == 0) {
            source += one_of({"{{#", "{{^", "{{ # "}) + name + "}}";
            source += random_source(random, depth - 1) + "{{/" + name + "}}";
        } else if (random() % 3 == 0) {
            source += one_of({"{{" + name + "}}", "{{{" + name + "}}}", "{{& " + name + " }}",
                              "{{=<% %>=}}{{<%" + name + "%><%={{ }}=%>"});
        } else {
            source += random() % 60 == 0
                          ? one_of({"{{", "{{/no}}", "{{#no}}", "{{=x=}}"})
                          : one_of({"text", " ", "\t", "\n", "\r\n", "\r", "{{!x}}"});
        }
    }
    return source;
}

TEST_CASE("a template is filled, or refused, as by another Mustache") {
    std::mt19937 random{GENERATE(1U, 2U, 3U)};
    for (int round = 0; round < 1'000; ++round) {
        const std::string source = random_source(random, 3) + '.';
        CAPTURE(source);
        peer::mustache theirs{source};
        const auto ours = Mustache::parse(source, Mustache::Escape::Markup);
        REQUIRE(static_cast<bool>(ours) == theirs.is_valid());
        if (ours) {
            REQUIRE(ours->fill(own_values()) == theirs.render(peer_values()));
        }
    }
}

TEST_CASE("rows that are made as they are shown fill a template as a list does") {
    const auto numbers = GENERATE(std::vector<int>{}, std::vector{1, 2, 3});
    const auto row = [](int number) { return View{}.set("number", number); };
    const auto list = *Mustache::parse("{{#all}}{{number}}{{mark}}{{/all}}{{^all}}none{{/all}}",
                                       Mustache::Escape::Nothing);
    const std::string expected = numbers.empty() ? "none" : "1,2,3,";
    CHECK(list.fill(View{}.set("mark", ",").set("all", views_of(numbers, row))) == expected);
    CHECK(list.fill(View{}.set("mark", ",").set("all", rows_of(numbers, row))) == expected);
}

TEST_CASE("a broken template's fault names its tag") {
    const auto fault = [](std::string_view source) {
        return Mustache::parse(source, Mustache::Escape::Nothing).error().message;
    };
    CHECK(fault("{{#rows}}") == "the section rows is not closed");
    CHECK(fault("{{#rows}}{{/row}}") == "the section row is closed where it is not open");
    CHECK(fault("{{name}\nmore") == "a tag is not closed: name}");
}

}  // namespace
}  // namespace chesshive::render
