#pragma once

#include "murphy/pack/load.hpp"
#include "reader.hpp"

namespace murphy {

/// What one pack does at the moments that all the packs of a game share.
struct PartSteps {
  Steps start;
  Steps status;
  std::optional<Action> turn;
};

/// Reads the sections of one pack into a Pack, which others may share. Each stage is done for all of them before the
/// next, since any step may mention anything that has a name.
class PackReader {
 public:
  /// `draft` has `json` in it.
  PackReader(const Draft& draft, const Json& json, Pack& pack, Faults& faults);

  void read_names();
  /// `others` are all the packs of its game.
  void read_heads(const std::deque<PackReader>& others);
  PartSteps read_rules();

 private:
  void read_routine_head(std::size_t index);
  void read_table_at(std::size_t i);
  void read_routine(std::size_t index);
  Action read_action(const Json& json, bool is_taken);
  [[nodiscard]] const Json* find(std::string_view key) const;
  std::span<const Json> section(std::string_view key);
  Steps steps_in_new_view(const Json* json);
  void read_units();
  void read_usual_step(const Json& json);
  void check_format();
  void check_name(const Json& json, const std::string& name);
  void read_credits();
  void name_tables();
  void read_saved();
  void name_routines();
  void check_set(const Json* json, const Words& names);
  const Json* argument_json(const Json& item);
  void read_arguments(const Json& json, Action& action);
  void add_argument(Action& action, Argument argument, const Json& at);
  Action read_happening(const Json& json);

  const Draft* draft_;
  const Json* json_;
  Pack* pack_;
  Reader reader_;
  std::vector<const Json*> table_json_;
  std::size_t first_table_ = 0;
  std::size_t first_routine_ = 0;
};

// combine.cpp: how several packs make one.
/// Adds a setup option, or joins it to an earlier pack's of the same name. Throws an UnplacedError if they differ in
/// kind.
void add_option(Argument option, Pack& pack);
/// Throws an UnplacedError if they cannot agree.
void add_unit_rules(UnitRules rules, Pack& pack);
/// Gives the pack its start, its status and its turn, with the tables that are rolled then.
void combine(std::vector<PartSteps> parts, Pack& pack);
/// Gives each effect its id, and each row that rolls "again" its table.
void link_rules(Pack& pack);

}  // namespace murphy
