#pragma once

#include <initializer_list>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>

#include "murphy/base/json.hpp"
#include "murphy/pack/lenders.hpp"
#include "murphy/pack/pack.hpp"

namespace murphy {

using Keys = std::initializer_list<std::string_view>;
using NameSet = std::set<std::string, std::less<>>;

/// Turns JSON into the pieces of a pack. It never stops at a fault: it notes it, and gives something harmless to go
/// on with. Each function that takes a pointer gives an empty result for a null one.
class Reader {
 public:
  /// `part` is the name of the one pack that it reads, of those that are to share `pack`.
  Reader(Pack& pack, Faults& faults, std::string part);
  Reader(const Reader&) = delete;
  Reader& operator=(const Reader&) = delete;
  ~Reader() = default;

  [[nodiscard]] Pack& pack() const { return *pack_; }
  [[nodiscard]] Faults& faults() { return *faults_; }
  [[nodiscard]] const std::string& part() const { return part_; }
  /// Its own part's, or else another's.
  [[nodiscard]] std::optional<TableId> find_table(std::string_view name) const;

  void fault(const Json& at, std::string message, Severity severity = Severity::error);
  void fault_at_key(const Json& at, std::string message);

  bool expect(const Json& json, Json::Kind kind);
  /// True if it is an object. Keys other than these, or "note", are faults.
  bool expect_object(const Json& json, Keys keys, std::span<const std::string_view> more_keys = {});
  const Json* require(const Json& object, std::string_view key);

  std::span<const Json> items(const Json* json, Json::Kind kind = Json::Kind::array);
  /// The items of an array, or else the one value.
  static std::span<const Json> one_or_more(const Json* json);
  std::string text(const Json* json);
  Words words(const Json* json);
  bool flag(const Json* json);
  std::int64_t number(const Json* json, std::int64_t usual, Range bounds);
  /// The position of the text among the choices.
  std::optional<std::size_t> choice(const Json* json, Keys choices);
  Value constant(const Json& json);

  /// What is wanted of a name that stands for an entry, where an expression is no more than that name.
  enum class Use : std::uint8_t { any, value, copy, removal };
  Expr expression(const Json* json, Use use = Use::any);
  std::optional<Expr> optional_expression(const Json* json);
  Expr condition(const Json* json);
  /// Reads from a position in the text on.
  Expr expression_in(const Json& json, std::size_t from, Use use);
  Template text_template(const Json* json);
  /// The same, where it may also have `{target}` and `{enemy}`.
  Template row_template(const Json* json);
  std::optional<Formula> dice(const Json& json);
  std::optional<verb::Call> call(const Json& json);
  Path path(const Json* json);
  /// Where a write to this expression would go, if it is a name or a part of one.
  [[nodiscard]] std::optional<Path> path_to(const Expr& expr) const;

  /// Notes a ruling for `show`, if the object has one.
  void ruling(const Json& object, std::string_view about);

  // Names. Those in view are the ones that the step being read may use.
  void declare(const std::string& name, const Json& at);
  [[nodiscard]] bool is_in_view(std::string_view name) const;
  /// From here on `name.field` means `holder[name].field`, to read and to write. `holder` becomes its entries' names.
  void stand_for_entry(const std::string& name, Expr& holder, const Json& at);
  void declare_saved(const std::string& name, const Json& at);
  [[nodiscard]] const NameSet& saved() const { return saved_; }
  void declare_field(const std::string& name) { fields_.insert(name); }
  void declare_effect(std::string_view name) { effects_.emplace(name); }
  void use_effect(const std::string& name, const Json& at) { used_effects_.emplace_back(name, at.offset); }
  /// False if the name is taken.
  bool declare_routine(std::string_view name, std::size_t index);
  /// Checks what could only be judged once the whole pack was read.
  void check_late_names();

  Words view;
  std::vector<std::pair<std::string, Expr>>
      entries;  ///< the names in view that stand for an entry, each with its holder
  Words used;   ///< every name that has been read within an effect, in order
  int effects_open = 0;
  NameSet tags;  ///< empty if the pack declares none
  /// The rows of a table repeat a few phrases, and each is parsed once.
  std::map<std::string, Target, std::less<>> targets;
  std::map<std::string, std::optional<Duration>, std::less<>> durations;
  Rare<Lenders> lenders;
  std::map<std::string, std::string, std::less<>> saved_by_others;  ///< each with the part that saves it
  std::map<std::string, std::string, std::less<>> renamed_actions;  ///< those that an earlier part has too
  bool follows = false;                                             ///< it is not the first part
  int repeats = 0;  ///< how many "repeat" steps enclose what is being read

 private:
  /// Runs a parser on a JSON text, and turns its mistake into a fault at the right column.
  template <class Parse>
  auto parsed(const Json& json, Parse parse) -> decltype(parse());
  [[nodiscard]] std::size_t offset_within(const Json& json, std::size_t offset) const;
  void note_error(const Json& json, const UnplacedError& error);
  /// Checks the names in an expression, and spells out those that stand for an entry.
  void resolve(Expr& expr, const Json& json, Use use = Use::any);
  void spell_out_entries(Expr& expr, Use use) const;
  /// Where the pack has no name of its own so spelt.
  void name_what_the_game_gives(Expr& expr) const;
  /// The list or record, if this is a name that stands for an entry of one.
  [[nodiscard]] const Expr* holder_of(const Expr& expr) const;
  void check_names(const Expr& expr, const Json& json);
  void note_use(const std::string& name);
  void declare_fields_in(const Json& json);

  Pack* pack_;
  Faults* faults_;
  std::string part_;
  TableFinder tables_;
  bool is_in_row_ = false;
  NameSet saved_;
  NameSet fields_;
  NameSet effects_;
  std::map<std::string, std::size_t, std::less<>> routines_;
  std::vector<std::pair<std::string, std::size_t>> used_fields_;
  std::vector<std::pair<std::string, std::size_t>> used_effects_;
};

/// Takes the names that were declared during its life out of view again.
class ViewMark {
 public:
  explicit ViewMark(Reader& reader) : reader_(&reader), size_(reader.view.size()), entries_(reader.entries.size()) {}
  ViewMark(const ViewMark&) = delete;
  ViewMark& operator=(const ViewMark&) = delete;
  ~ViewMark() {
    reader_->view.resize(size_);
    reader_->entries.resize(entries_);
  }

 private:
  Reader* reader_;
  std::size_t size_;
  std::size_t entries_;
};

// The parts of the loader, which call one another.
Steps read_steps(Reader& reader, const Json* json);
Step read_call_step(Reader& reader, const Json& text);
/// `row_id` is given for an effect that is written on a row.
Step read_effect_step(Reader& reader, const Json& json, const std::optional<std::string>& row_id);
/// Gives a row its rule, from the keys that `member` finds.
void read_row_rule(Reader& reader, const std::function<const Json*(std::string_view)>& member, const Table& table,
                   Row& row);
/// The rule of a row that has been changed in mid-game, for the effects that it had started.
void read_retired_row(Reader& reader, const Json& json);
/// Finds the rows that bluffs name, once the whole table has been read.
void settle_bluffs(Reader& reader, Table& table);
Step read_offer_step(Reader& reader, const Json& json);
UnitRules read_unit_rules(Reader& reader, const Json* json);
decltype(Step::verb) read_join(Reader& reader, const Json& json, const Json& name);
decltype(Step::verb) read_update(Reader& reader, const Json& json, const Json& units);
decltype(Step::verb) read_lose(Reader& reader, const Json& json, const Json& units);
void read_values(Reader& reader, const Json* json, verb::Say& say);
Table read_table(Reader& reader, const Json& json, Table table);
/// Gives a table its dice and each row its ranges, from the "roll" or "weight" of each.
void read_rolls(Reader& reader, const Json& json, std::span<const Json> rows, Table& table);
void read_cards(Reader& reader, const Json& json, std::span<const Json> rows, Table& table);
/// Lays the rows end to end from 1, and gives the table the die that covers them.
void lay_out(Reader& reader, const Json& json, const std::vector<std::int64_t>& weights, Table& table);
void refuse_keys(Reader& reader, std::span<const Json> rows, Keys keys, std::string_view why);
Argument read_argument(Reader& reader, const Json& json, bool positional);

}  // namespace murphy
