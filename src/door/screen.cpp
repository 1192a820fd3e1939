#include "door/screen.hpp"
#include "door/caller.hpp"

namespace chesshive::door {

std::size_t Pager::offer(Frame& frame, std::size_t items, std::size_t per_page) {
    page = std::min(page, (std::max<std::size_t>(items, 1) - 1) / per_page);
    has_more_ = (page + 1) * per_page < items;
    if (has_more_) {
        frame.choices.push_back({'N', "next_page", [this] { ++page; }});
    }
    if (page > 0) {
        frame.choices.push_back({'P', "previous_page", [this] { --page; }});
    }
    return page * per_page;
}

bool Pager::press(Key key) {
    if (key.kind == Key::Kind::PageDown || key.kind == Key::Kind::Right) {
        page += has_more_ ? 1 : 0;
    } else if (key.kind == Key::Kind::PageUp || key.kind == Key::Kind::Left) {
        page -= page > 0 ? 1 : 0;
    } else {
        return false;
    }
    return true;
}

bool Pager::turn(Caller& caller, Key key) {
    if (caller.typed.empty() && (key.kind == Key::Kind::Enter || key.byte == ' ')) {
        has_more_ ? void(++page) : caller.go_back();
        return true;
    }
    return press(key);
}

}  // namespace chesshive::door
