#pragma once

#include <optional>
#include <vector>

#include "murphy/pack/pack.hpp"

/// Which tables and routines lead to which.
namespace murphy {

/// Calls `visit` for every table that a text names.
void visit_tables(const Template& text, const std::function<void(TableId)>& visit);

/// Calls `visit` for every step of a pack, wherever it is written.
void visit_every_step(const Pack& pack, const std::function<void(const Step&)>& visit);

/// These tables, and all that the words and rules of their rows can lead to, each once.
std::vector<TableId> tables_reached(const Pack& pack, std::vector<TableId> from);

/// Calls `visit` for every expression that a run can work out, the holes of texts among them.
void visit_every_part(const Pack& pack, const std::function<void(const Expr&)>& visit);

/// Every name that can be among the values of an event, sorted.
Words value_names(const Pack& pack);

struct ReferenceFault {
  std::optional<TableId> table;
  Fault fault;
};

/// Finds tables and routines that can never finish, and tables inside a text that do more than give words.
std::vector<ReferenceFault> check_references(const Pack& pack);

}  // namespace murphy
