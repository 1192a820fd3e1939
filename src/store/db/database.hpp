// A thin layer over SQLite: cached statements, typed values and transactions.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "base/files.hpp"
#include "hive/types.hpp"

struct sqlite3;
struct sqlite3_stmt;

namespace chesshive::store {

// Bytes that are not text.
struct Blob {
    std::string_view bytes;
};

class Database;

// One execution of a statement. Only one per SQL text can be open at a time.
class Rows {
public:
    // Texts are copied, unless they outlive the rows.
    enum class Texts { Copied, Borrowed };

    template <class... Values>
    Rows(const Database& database, sqlite3_stmt* statement, Texts texts, const Values&... values)
        : database_(database), statement_(statement), texts_(texts) {
        (bind(values), ...);
    }
    Rows(const Rows&) = delete;
    Rows& operator=(const Rows&) = delete;
    ~Rows();

    // Steps to the next row, if there is one, and reads its first columns.
    template <class... Values>
    bool next(Values&... values) {
        if (!step()) {
            return false;
        }
        column_ = 0;
        (read(values), ...);
        return true;
    }

    // Each row as a struct, whose members are its columns in turn. A Player takes two, and a
    // Byline four.
    template <class Row, class... Members>
    std::vector<Row> all(Members Row::*... members) {
        std::vector<Row> found;
        for (Row row{}; next(row.*members...);) {
            found.push_back(row);
        }
        return found;
    }

    template <class Row, class... Members>
    std::optional<Row> first(Members Row::*... members) {
        Row row{};
        return next(row.*members...) ? std::optional{row} : std::nullopt;
    }

    // Each row's second column, by its first.
    template <class Key, class Value>
    std::map<Key, Value> by_key() {
        std::map<Key, Value> found;
        for (std::pair<Key, Value> row{}; next(row.first, row.second);) {
            found.insert(row);
        }
        return found;
    }

private:
    bool step();
    bool skip_null();

    void bind(std::int64_t value);
    void bind(std::string_view value);
    void bind(const Blob& value);
    void bind(std::nullopt_t value);
    void bind(Address value);
    void bind(GameId value) { bind(value.number | std::int64_t{value.series} << 56); }
    template <class Enum>
    requires std::is_enum_v<Enum>
    void bind(Enum value) { bind(static_cast<std::int64_t>(value)); }
    void bind(Duration value) { bind(value.count()); }
    void bind(Time value) { bind(value.time_since_epoch()); }
    void bind(Day value) { bind(value.time_since_epoch().count()); }

    template <std::size_t Size, class Tag>
    void bind(const hive::Bytes<Size, Tag>& value) {
        bind(Blob{value.raw()});
    }

    template <class Value>
    void bind(const std::optional<Value>& value) {
        value ? bind(*value) : bind(std::nullopt);
    }

    std::int64_t read_integer();
    std::string_view read_bytes();

    template <std::integral Value>
    void read(Value& value) {
        value = static_cast<Value>(read_integer());
    }
    template <class Enum>
    requires std::is_enum_v<Enum>
    void read(Enum& value) { value = static_cast<Enum>(read_integer()); }
    void read(std::string& value) { value = read_bytes(); }
    void read(Address& value);
    void read(GameId& value);
    void read(Byline& value) {
        read(value.player);
        read(value.node);
        read(value.time);
    }
    void read(Player& value) {
        read(value.name);
        read(value.address);
    }
    template <class Count, class Unit>
    void read(std::chrono::duration<Count, Unit>& value) {
        value = std::chrono::floor<std::chrono::duration<Count, Unit>>(Duration{read_integer()});
    }
    void read(Time& value) { value = Time{Duration{read_integer()}}; }
    void read(Day& value) { value = Day{std::chrono::days{read_integer()}}; }

    template <std::size_t Size, class Tag>
    void read(hive::Bytes<Size, Tag>& value) {
        value = value.from_raw(read_bytes()).value_or(hive::Bytes<Size, Tag>{});
    }

    template <class Value>
    void read(std::optional<Value>& value) {
        skip_null() ? value.reset() : read(value.emplace());
    }

    const Database& database_;
    sqlite3_stmt* statement_;
    Texts texts_;
    int parameter_ = 0;
    int column_ = 0;
};

// Every failure throws a Failure that says what the sysop can do about it.
class Database {
public:
    enum class Open { Existing, Create };

    // The path ":memory:" keeps nothing, and the empty path is a temporary file.
    Database(const Path& path, Open open);

    // `sql` must be a literal or static: its address is the key of the statement cache.
    template <class... Values>
    Rows query(const char* sql, const Values&... values) const {
        return Rows{*this, prepare(sql), Rows::Texts::Copied, values...};
    }

    // Returns the number of rows changed.
    template <class... Values>
    int run(const char* sql, const Values&... values) {
        Rows{*this, prepare(sql), Rows::Texts::Borrowed, values...}.next();
        return changes();
    }

    // The first column of the first row. Nothing if there is no row, or it is null.
    template <class Value, class... Values>
    std::optional<Value> first(const char* sql, const Values&... values) const {
        std::optional<Value> value;
        query(sql, values...).next(value);
        return value;
    }

    template <class Value, class... Values>
    std::vector<Value> column(const char* sql, const Values&... values) const {
        std::vector<Value> found;
        auto rows = query(sql, values...);
        for (Value value{}; rows.next(value);) {
            found.push_back(value);
        }
        return found;
    }

    void run_script(const std::string& sql);
    std::int64_t last_row() const;
    // Changes whenever another connection commits.
    std::int64_t version() const { return *first<std::int64_t>("PRAGMA data_version"); }
    // A measure of all the work done so far that, unlike time, is the same on every machine.
    std::int64_t steps_taken() const;

    // Reads every page, and fails if one is damaged.
    void check_pages() const;
    // Also compares each index with its table, which takes longer.
    void check_fully() const;

    // Replaces all that `target` holds with a consistent copy, even while others write.
    void copy_to(Database& target) const;

    const Path& path() const { return path_; }
    [[noreturn]] void fail() const;
    [[noreturn]] void fail_as_damaged(std::string_view cause) const;

private:
    friend class Transaction;

    struct Close {
        void operator()(sqlite3* connection) const;
        void operator()(sqlite3_stmt* statement) const;
    };

    sqlite3_stmt* prepare(const char* sql) const;
    int changes() const;
    void check(const char* pragma) const;

    Path path_;
    std::unique_ptr<sqlite3, Close> connection_;
    mutable std::unordered_map<const char*, std::unique_ptr<sqlite3_stmt, Close>> statements_;
};

// The base of each group of tables, with the queries on them.
class Tables {
public:
    explicit Tables(Database& database) : database_(database) {}

protected:
    Database& database_;
};

// Rolls back unless it is committed. A writer waits for any other; a reader never waits.
class Transaction {
public:
    enum class Kind { Read, Write };

    Transaction(Database& database, Kind kind);
    Transaction(const Transaction&) = delete;
    Transaction& operator=(const Transaction&) = delete;
    ~Transaction();

    bool has_changed_rows() const;
    void commit();

private:
    Database& database_;
    int changes_before_;
    bool open_ = true;
};

}  // namespace chesshive::store

namespace chesshive {
using store::Database;
}  // namespace chesshive
