#pragma once

#include "murphy/app/forms.hpp"
#include "murphy/app/library.hpp"
#include "murphy/base/json_writer.hpp"

namespace murphy {

/// The forms from which the referee's page is made.

/// The members `next`, `actions`, `happenings`, `commands`, `parts` and `tables`.
void write_forms(JsonWriter& out, const Forms& forms, const Standing& standing, const Pack& pack);
/// The members of a pack's form for a new game. `seats` are the sides that its units give.
void write_setup(JsonWriter& out, const Pack& pack, const Words& seats);
/// The members that say how a table is rolled.
void write_table(JsonWriter& out, const Table& table);
/// The options of a new game that are Murphy's own. Their names start with `own_prefix`.
std::vector<Argument> options_of_new_game(const Pack& pack);

struct PackChoice {
  std::string name;
  std::string title;
  std::string help;
};

/// Those that load.
std::vector<PackChoice> packs_on(Library& library);

}  // namespace murphy
