// How JSON and a sysop's files reach the Mustache library.
#include "render/templates.hpp"

#include <nlohmann/json.hpp>

#include "support/catch.hpp"
#include "support/places.hpp"

namespace chesshive::render {
namespace {

struct Overrides {
    std::string fill(const std::string& name, std::string_view source, std::string_view values) {
        add(name, source);
        return Templates{folder.path()}.render(name, Json::parse(values));
    }

    void add(const std::string& name, std::string_view source) const {
        write_file(folder.path() / name, source, Keeping::Derived);
    }

    test::Scratch folder;
};

TEST_CASE_METHOD(Overrides, "null, false, an empty text and an empty list count as false") {
    const auto shown = [&](const std::string& value) {
        return fill("a.txt", "{{#v}}yes{{/v}}{{^v}}no{{/v}} {{v}}", R"({"v":)" + value + '}');
    };
    for (const char* const value : {"null", "false", R"("")", "[]"}) {
        CHECK(shown(value) == "no ");
    }
    CHECK(shown("true") == "yes true");
    CHECK(shown("0") == "yes 0");
    CHECK(shown("{}") == "yes ");
    CHECK(shown("[1, 2]") == "yesyes ");
}

TEST_CASE_METHOD(Overrides, "a name is looked up from the innermost section outwards") {
    CHECK(fill("a.txt", "{{#rows}}{{a}}{{b.c}}{{#list}}<{{.}}{{a}}>{{/list}};{{/rows}}",
               R"({"a": 1, "b": {"c": "x"},
                   "rows": [{"a": 2, "list": [7, 8]}, {"a": null, "b": {"c": "y"}}, {}]})") ==
          "2x<72><82>;y;1x;");
}

TEST_CASE_METHOD(Overrides, "a time in JSON is a section") {
    CHECK(fill("a.txt", "{{#due_at}}{{when}}, {{timestamp.time}}, {{time}}{{/due_at}}",
               R"({"due_at": "2026-01-02T03:04:05Z", "timestamp": "2027-01-01T00:00:00Z"})") ==
          "2026-01-02 03:04 UTC, 2027-01-01T00:00:00Z, 2026-01-02T03:04:05Z");
}

TEST_CASE_METHOD(Overrides, "values are escaped in markup, and in the partials that it names") {
    const std::string_view values = R"({"v": "<'{{v}}'&\">"})";
    add("part.txt", "{{v}}\n");
    for (const char* const name : {"a.html", "a.svg", "a.xml"}) {
        CHECK(fill(name, "{{>part.txt}} {{{v}}}", values) ==
              R"(&lt;&apos;{{v}}&apos;&amp;&quot;&gt; <'{{v}}'&">)");
    }
    CHECK(fill("a.txt", "{{>part.txt}}", values) == R"(<'{{v}}'&">)");
}

TEST_CASE_METHOD(Overrides, "an override may have CR LF and a byte order mark") {
    add("part.txt", "\xEF\xBB\xBF{{#no}}\r\nnever\r\n{{/no}}\r\n");
    CHECK(fill("a.txt", "\xEF\xBB\xBFone\r\n{{>part.txt}}\r\ntwo\r\n", "{}") == "one\ntwo\n");
}

TEST_CASE_METHOD(Overrides, "a partial is looked for only when it is reached") {
    const std::string_view source = "{{#on}}{{>gone.txt}}{{/on}}.";
    CHECK(fill("a.txt", source, "{}") == ".");
    CHECK_THROWS_WITH(fill("a.txt", source, R"({"on": true})"), "there is no template gone.txt");
}

TEST_CASE_METHOD(Overrides, "a broken template's fault names it") {
    const std::string source = GENERATE("{{#rows}}", "{{#rows}}{{/row}}", "{{name}\nmore");
    const auto names_it = Catch::Matchers::StartsWith("the template bad.txt is broken: ");
    CHECK_THROWS_WITH(fill("bad.txt", source, "{}"), names_it);
    CHECK_THROWS_WITH(fill("a.txt", "{{>bad.txt}}", "{}"), names_it);
}

TEST_CASE_METHOD(Overrides, "a template may name a partial often, but not itself") {
    add("part.txt", "x");
    CHECK(fill("a.txt", "{{#all}}{{>part.txt}}{{/all}}", R"({"all": [1,1,1,1,1,1,1,1,1,1,1,1]})") ==
          std::string(12, 'x'));
    CHECK_THROWS_WITH(fill("a.txt", "{{>part.txt}}{{>a.txt}}", "{}"),
                      "the template a.txt includes itself");
}

}  // namespace
}  // namespace chesshive::render
