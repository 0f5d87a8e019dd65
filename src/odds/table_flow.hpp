#pragma once

#include <map>
#include <set>

#include "murphy/engine/interpreter.hpp"

namespace murphy {

/// Says which tables an expression can give in the course of one play. A table is a value, so it can be passed to a
/// routine, kept in a name or a list, or be the field of a row. Names are matched by spelling alone, so the answer may
/// have too many tables, but never too few.
class TableFlow {
 public:
  using Tables = std::set<std::size_t>;

  TableFlow(const Pack& pack, const Play& play);

  [[nodiscard]] Tables given_by(const Expr& expr) const { return flow_of(expr).is; }

 private:
  /// The tables that a value may be, and those that may lie anywhere inside it.
  struct Flow {
    Tables is;
    Tables holds;
  };

  [[nodiscard]] Flow flow_of(const Expr& expr) const;
  [[nodiscard]] Flow flow_of(const Expr::Call& call, std::span<const Expr> arguments) const;
  /// Any one of its items, fields or rows.
  [[nodiscard]] Flow part_of(const Flow& whole) const;
  /// Of a value that is there before the play.
  Flow take_in(const Value& value);
  void take_in(const Record& names);

  void follow(const Pack& pack);
  void follow(const Pack& pack, const Step& step);
  void follow_records(const Expr& expr);
  void store(const Path& path, const Flow& value, bool is_appended = false);
  void add(Tables& to, const Tables& more);
  void add(Flow& to, const Flow& more);

  std::map<std::string, Flow> in_name_;
  std::vector<Tables> in_rows_;             // for each table, those in the fields of its rows
  std::map<std::string, Tables> in_field_;  // of any record
  Tables in_any_field_;                     // where a step works out the field's name
  bool grew_ = false;
};

}  // namespace murphy
