#pragma once

#include "kinds.hpp"

/// The parts of `lint`. Each adds what it finds in one body.
namespace murphy {

/// Values of a kind that cannot be used where they stand.
void lint_kinds(const Body& body, const KindFinder& finder, Faults& faults);
/// Rows, columns, cards and choices that are not there.
void lint_tables(const Body& body, const Pack& pack, Faults& faults);
/// Writes that are lost, and loops that do not do what they seem to.
void lint_writes(const Body& body, const Pack& pack, Faults& faults);

/// What is easily assumed of texts, lists, hands and effects, and is not so.
void lint_assumptions(std::span<const Body> bodies, const Pack& pack, Faults& faults);

}  // namespace murphy
