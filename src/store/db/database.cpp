#include "store/db/database.hpp"

#include <fmt/core.h>
#include <sqlite3.h>

#include "base/failure.hpp"
#include "base/unicode.hpp"

namespace chesshive::store {
namespace {

// Longer than any one transaction of a run.
constexpr int busy_milliseconds = 60'000;

}  // namespace

Rows::~Rows() {
    sqlite3_reset(statement_);
}

bool Rows::step() {
    const int code = sqlite3_step(statement_);
    if (code != SQLITE_ROW && code != SQLITE_DONE) {
        database_.fail();
    }
    return code == SQLITE_ROW;
}

bool Rows::skip_null() {
    const bool is_null = sqlite3_column_type(statement_, column_) == SQLITE_NULL;
    column_ += is_null ? 1 : 0;
    return is_null;
}

void Rows::bind(std::int64_t value) {
    sqlite3_bind_int64(statement_, ++parameter_, value);
}

void Rows::bind(std::string_view value) {
    sqlite3_bind_text64(statement_, ++parameter_, value.empty() ? "" : value.data(), value.size(),
                        texts_ == Texts::Copied ? SQLITE_TRANSIENT : SQLITE_STATIC, SQLITE_UTF8);
}

void Rows::bind(const Blob& value) {
    sqlite3_bind_blob64(statement_, ++parameter_, value.bytes.empty() ? "" : value.bytes.data(),
                        value.bytes.size(),
                        texts_ == Texts::Copied ? SQLITE_TRANSIENT : SQLITE_STATIC);
}

void Rows::bind(std::nullopt_t /*value*/) {
    sqlite3_bind_null(statement_, ++parameter_);
}

// An address is kept as one integer of four 16-bit fields, the zone highest.
void Rows::bind(Address value) {
    std::uint64_t packed = 0;
    for (const auto field : {value.zone, value.net, value.node, value.point}) {
        packed = packed << 16 | field;
    }
    bind(static_cast<std::int64_t>(packed));
}

void Rows::read(Address& value) {
    const auto packed = static_cast<std::uint64_t>(read_integer());
    const auto field = [&](int shift) { return static_cast<std::uint16_t>(packed >> shift); };
    value = {field(48), field(32), field(16), field(0)};
}

// A game's letter is kept in the highest byte of its number.
void Rows::read(GameId& value) {
    const std::int64_t packed = read_integer();
    value = {packed & ((std::int64_t{1} << 56) - 1), static_cast<char>(packed >> 56)};
}

std::int64_t Rows::read_integer() {
    return sqlite3_column_int64(statement_, column_++);
}

std::string_view Rows::read_bytes() {
    const auto* const bytes = static_cast<const char*>(sqlite3_column_blob(statement_, column_));
    return {bytes, static_cast<std::size_t>(sqlite3_column_bytes(statement_, column_++))};
}

void Database::Close::operator()(sqlite3* connection) const {
    sqlite3_close(connection);
}

void Database::Close::operator()(sqlite3_stmt* statement) const {
    sqlite3_finalize(statement);
}

Database::Database(const Path& path, Open open) : path_(path) {
    // Counting its memory would take a lock at every allocation, and each statement that needs a
    // temporary table would begin by claiming twenty pages for it.
    [[maybe_unused]] static const int configured =
        sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0) |
        sqlite3_config(SQLITE_CONFIG_PAGECACHE, nullptr, 0, 0);
    const int flags = SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX |
                      (open == Open::Create ? SQLITE_OPEN_CREATE : 0);
    sqlite3* connection = nullptr;
    const int code = sqlite3_open_v2(path.c_str(), &connection, flags, nullptr);
    connection_.reset(connection);
    if (code != SQLITE_OK) {
        fail();
    }
    sqlite3_busy_timeout(connection, busy_milliseconds);
}

sqlite3_stmt* Database::prepare(const char* sql) const {
    auto& cached = statements_[sql];
    if (!cached) {
        sqlite3_stmt* statement = nullptr;
        if (sqlite3_prepare_v3(connection_.get(), sql, -1, SQLITE_PREPARE_PERSISTENT, &statement,
                               nullptr) != SQLITE_OK) {
            fail();
        }
        cached.reset(statement);
    }
    return cached.get();
}

void Database::run_script(const std::string& sql) {
    if (sqlite3_exec(connection_.get(), sql.c_str(), nullptr, nullptr, nullptr) != SQLITE_OK) {
        fail();
    }
}

int Database::changes() const {
    return sqlite3_changes(connection_.get());
}

std::int64_t Database::last_row() const {
    return sqlite3_last_insert_rowid(connection_.get());
}

std::int64_t Database::steps_taken() const {
    std::int64_t steps = 0;
    for (const auto& each : statements_) {
        steps += sqlite3_stmt_status(each.second.get(), SQLITE_STMTSTATUS_VM_STEP, 0);
    }
    return steps;
}

void Database::check_pages() const {
    check("PRAGMA quick_check(1)");
}

void Database::check_fully() const {
    check("PRAGMA integrity_check(1)");
}

void Database::check(const char* pragma) const {
    if (const auto verdict = first<std::string>(pragma); verdict != "ok") {
        fail_as_damaged(tidy(verdict.value_or("")));
    }
}

void Database::copy_to(Database& target) const {
    auto* const copy =
        sqlite3_backup_init(target.connection_.get(), "main", connection_.get(), "main");
    if (copy == nullptr) {
        target.fail();
    }
    const int code = sqlite3_backup_step(copy, -1);
    if (sqlite3_backup_finish(copy) != SQLITE_OK || code != SQLITE_DONE) {
        target.fail();
    }
}

void Database::fail_as_damaged(std::string_view cause) const {
    throw Failure{ExitCode::BadData,
                  fmt::format("{} is damaged ({}). Leave it where it is, and restore a backup; the "
                              "hive will then send what the backup lacks",
                              path_.string(), cause)};
}

void Database::fail() const {
    const std::string_view cause = sqlite3_errmsg(connection_.get());
    const auto failure = [&](ExitCode code, std::string_view advice) {
        return Failure{code, fmt::format("{}: {}. {}", path_.string(), cause, advice)};
    };
    switch (sqlite3_errcode(connection_.get()) & 0xFF) {
        case SQLITE_CORRUPT:
        case SQLITE_NOTADB:
            fail_as_damaged(cause);
        case SQLITE_BUSY:
            throw failure(ExitCode::TryAgain, "Another command is still writing; try again");
        case SQLITE_CANTOPEN:
        case SQLITE_READONLY:
        case SQLITE_PERM:
            throw failure(ExitCode::NoPermission,
                          "Check that it exists, and that this user may write it and its folder");
        case SQLITE_FULL:
        case SQLITE_IOERR:
            throw failure(ExitCode::InputOutput, "Check the disk's free space; nothing is lost");
        default:
            throw failure(ExitCode::Software, "Try `chesshive rebuild`");
    }
}

Transaction::Transaction(Database& database, Kind kind)
    : database_(database), changes_before_(sqlite3_total_changes(database.connection_.get())) {
    database.run(kind == Kind::Write ? "BEGIN IMMEDIATE" : "BEGIN");
}

Transaction::~Transaction() {
    if (open_) {
        sqlite3_exec(database_.connection_.get(), "ROLLBACK", nullptr, nullptr, nullptr);
    }
}

bool Transaction::has_changed_rows() const {
    return sqlite3_total_changes(database_.connection_.get()) != changes_before_;
}

void Transaction::commit() {
    database_.run("COMMIT");
    open_ = false;
}

}  // namespace chesshive::store
