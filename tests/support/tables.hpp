// The tables of cases in tests/cases.
#pragma once

#include <string>
#include <vector>

#include "base/text.hpp"
#include "support/places.hpp"

namespace chesshive::test {

// The cells of each row below the heading.
inline std::vector<std::vector<std::string>> read_table(const std::string& name) {
    const std::string text = read_file(source_path("tests/cases/" + name));
    std::vector<std::vector<std::string>> rows;
    for (const auto line : split(trim(cut(text, '\n').second), '\n')) {
        const auto cells = split(line, '\t');
        rows.emplace_back(cells.begin(), cells.end());
    }
    return rows;
}

}  // namespace chesshive::test
