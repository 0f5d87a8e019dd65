#pragma once

#include <functional>
#include <map>
#include <memory>

#include "murphy/game/journal.hpp"
#include "murphy/game/rules.hpp"

namespace murphy {

/// A saved game's file, open and locked. It lives for one request and no longer, so nobody waits long for the lock.
/// Whatever throws has left the file as it was.
class GameFile {
 public:
  /// What was last read of a game. It saves reading the same again, if the file still holds it.
  struct Known {
    /// The last record, and the state that it left.
    struct Tip {
      std::string line;
      Entry entry;  ///< whose `state` is whole
      State state;
      std::size_t bytes_since = 0;  ///< of the records since the last that had the whole state
    };
    std::shared_ptr<const GameRules> rules;
    std::shared_ptr<const Tip> tip;
  };

  /// False if there is a game there already and it is not to be replaced. One that is replaced is kept.
  static bool create(const std::string& path, const GameRules& rules, Entry first, const State& state, bool replace);
  /// The rules as they stand; or, if the last record cannot be read, as they began.
  static Known glance_at(const std::string& path);
  /// True if the file starts as a saved game does, whatever follows.
  static bool seems_to_be(const std::string& path);
  /// True if its first record is that of the game with these rules.
  static bool starts_with(const std::string& path, const GameRules& rules);
  /// Throws unless there is a file there.
  static const std::string& existing(const std::string& path);

  GameFile(const std::string& path, File::Access access, Known known = {});

  [[nodiscard]] Known known() const { return {rules(), tip_}; }
  /// Those that the last record goes by.
  [[nodiscard]] const std::shared_ptr<const GameRules>& rules() const { return rules_at(last().pack); }
  /// For the next record, if that is to hold a pack.
  [[nodiscard]] PackPlace next_place() const { return {last().number + 1, journal_.next_offset()}; }
  [[nodiscard]] const Entry& last() const { return tip_->entry; }
  /// As the last record left it.
  [[nodiscard]] const State& state() const { return tip_->state; }
  /// As one of this file's records left it.
  [[nodiscard]] State state_after(const Entry& entry) const;
  /// A warning, if the file ends in a record that a crash cut short.
  [[nodiscard]] std::optional<Diagnostic> unfinished_record() const;

  /// Saves a record, which must have the next number. An unfinished one is first moved to a file beside the game, and
  /// the warning that this gives says where.
  std::optional<Diagnostic> append(Entry entry, State state);

  /// Visits the commands that stand, newest first, while `visit` is true. It reads no other record.
  void visit_standing(const std::function<bool(Entry&)>& visit) const { visit_chain(last().head, visit); }
  /// The same for those that stood when that was the last.
  void visit_chain(std::int64_t head, const std::function<bool(Entry&)>& visit) const;
  /// Reads every record and every state, oldest first, and throws at the first that is damaged.
  void verify() const;
  /// Visits every record, newest first, while `visit` is true. One that no longer stands comes without its events.
  void visit_all(const std::function<bool(Entry&)>& visit) const;

 private:
  [[nodiscard]] const std::shared_ptr<const GameRules>& rules_at(const PackPlace& place) const;
  /// True if the line before that offset is the first, which is long, and is known already.
  [[nodiscard]] bool follows_first(std::size_t offset) const { return offset == known_->line.size() + 1; }
  [[nodiscard]] Entry read(const Journal::Line& line, std::optional<std::int64_t> expected) const;
  /// Works out its whole state from the records before it.
  [[nodiscard]] Known::Tip made_whole(Entry entry, std::size_t line_bytes) const;
  [[nodiscard]] State state_in(const Json& whole, const Entry& entry) const;
  [[noreturn]] void fail_at_line(std::size_t offset, std::string_view why) const;

  Journal journal_;
  std::shared_ptr<const GameRules> known_;  // any of this game's rules: all but the pack is the same in each
  mutable std::map<std::int64_t, std::shared_ptr<const GameRules>> rules_by_record_;
  std::shared_ptr<const Known::Tip> tip_;
};

}  // namespace murphy
