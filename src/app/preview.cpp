#include "murphy/app/preview.hpp"

#include <algorithm>
#include <set>

#include "assembly.hpp"
#include "murphy/app/roll_options.hpp"
#include "murphy/base/names.hpp"
#include "murphy/odds/check_tables.hpp"
#include "whom.hpp"

namespace murphy {
namespace {

/// Reads one file. It knows which tables the rest of the game has, since a row may roll one of those.
class Sieve {
 public:
  Sieve(const Makeup::File& file, std::set<std::string> elsewhere)
      : options_(roll_of({}, file.reading).tables), elsewhere_(std::move(elsewhere)), preview_{file.name} {}

  FilePreview sift(Library& library) try {
    const Pack& whole = library.load(preview_.name);
    preview_.part = whole.name;
    preview_.title = whole.title;
    preview_.is_pack = !whole.imported;
    if (preview_.is_pack) {
      preview_.faults = locate(whole.source, check_tables(whole));
      return std::move(preview_);
    }
    Draft draft = library.draft(preview_.name);
    Pack pack = as_asked(draft, whole);
    for (const Table& table : pack.own_tables()) preview_.tables.push_back({table});
    note(pack, check_tables(pack));
    // A table that rolls a faulty one goes with it. Each round loads the file again, so a long chain loses it all.
    constexpr int most_rounds = 8;
    for (int round = 1; leave_out_faulty(pack, draft); ++round) {
      preview_.is_left_out = round == most_rounds || std::ranges::all_of(preview_.tables, &TablePreview::is_left_out);
      if (preview_.is_left_out) break;
      library.amend(preview_.name, draft);
      pack = as_asked(draft, library.load(preview_.name));
    }
    return std::move(preview_);
  } catch (const Error& error) {
    for (const Diagnostic& fault : error.diagnostics()) note(fault);
    preview_.is_left_out = true;
    return std::move(preview_);
  }

 private:
  [[nodiscard]] Pack as_asked(Draft draft, const Pack& pack) const {
    write_in(options_, pack, draft.json);
    return load_pack(draft);
  }

  void note(const Diagnostic& fault) {
    if (noted_.emplace(fault.place ? fault.place->line : 0, fault.message).second) preview_.faults.push_back(fault);
  }

  /// True if any is a real fault.
  bool note(const Pack& pack, Faults faults) {
    std::erase_if(faults, [&](const Fault& fault) {
      return std::ranges::any_of(pack.loose_ends, [&](const auto& end) {
        return end.second.offset == fault.offset &&
               (elsewhere_.contains(name_key(end.first)) || elsewhere_.contains(name_key(with_article(end.first))));
      });
    });
    const bool has_any = !faults.empty();
    for (const Diagnostic& fault : locate(pack.source, std::move(faults))) note(fault);
    return has_any;
  }

  /// A gap or an overlap stops only the roll that meets it, unless the table is rolled unasked.
  bool stops_the_game(const Pack& pack, TableId id) try {
    const Table& table = pack.table(id);
    if (!table.faults.empty()) return note(pack, table.faults);
    if (table.when && table.replaces.empty()) RowPicker(pack, id, {});
    return false;
  } catch (const Error& error) {
    for (const Diagnostic& fault : error.diagnostics()) note(fault);
    return true;
  }

  bool leave_out_faulty(const Pack& pack, Draft& draft) {
    std::set<std::string> faulty;
    std::vector<Reading> readings;
    for (std::size_t index = 0; index < pack.named_tables().size(); ++index) {
      if (stops_the_game(pack, {index})) {
        faulty.insert(pack.tables[index].name);
      } else {
        readings.push_back(std::move(draft.readings->at(index)));
      }
    }
    draft.readings = std::move(readings);
    for (Json& section : draft.json.items) {
      if (is_among(section.key, {"tables", "decks"}))
        std::erase_if(section.items, [&](const Json& table) { return faulty.contains(table.key); });
    }
    for (TablePreview& each : preview_.tables) each.is_left_out = each.is_left_out || faulty.contains(each.table.name);
    return !faulty.empty();
  }

  TableOptions options_;
  std::set<std::string> elsewhere_;
  FilePreview preview_;
  std::set<std::pair<std::size_t, std::string>> noted_;
};

/// Null if it cannot be read.
const Pack* pack_in(const Makeup::File& file, Library& library) try {
  library.read_as(read_options_in(file.reading));
  return &library.load(file.name);
} catch (const Error&) {
  return nullptr;
}

}  // namespace

Preview sift(const Makeup& makeup, const Pack* game, Library& library) {
  if (limits::game_files.exceeded_by(makeup.files.size()))
    fail_openly(Blame::command, "{}", describe(limits::game_files));
  std::multimap<std::string, std::string> file_of_table;
  const auto note_tables = [&](const Pack* pack, const std::string& file) {
    for (const Table& table : pack != nullptr ? pack->named_tables() : std::span<const Table>())
      file_of_table.emplace(name_key(table.name), file);
  };
  note_tables(game, "");
  for (const Makeup::File& file : makeup.files) note_tables(pack_in(file, library), file.name);

  Preview preview{.playable = {.schedules = makeup.schedules}};
  for (const Makeup::File& file : makeup.files) {
    std::set<std::string> elsewhere;
    for (const auto& [table, home] : file_of_table) {
      if (home != file.name) elsewhere.insert(table);
    }
    library.read_as(read_options_in(file.reading));
    const FilePreview& read = preview.files.emplace_back(Sieve(file, std::move(elsewhere)).sift(library));
    if (!read.is_left_out) preview.playable.files.push_back(file);
    for (const TablePreview& each : read.tables) {
      std::erase_if(preview.playable.schedules, [&](const Makeup::When& when) {
        return (read.is_left_out || each.is_left_out) && same_name(when.table, full_name(each.table));
      });
    }
  }
  return preview;
}

void doubt_targets(Preview& preview, const Pack& whole, std::span<const Unit> units, Library& library) {
  State state = blank_state(whole);
  try {
    for (const Unit& unit : units) state.roster.add(unit, whole.units);
  } catch (const UnplacedError&) {
    // The game will not start with these units, and then says why.
    return;
  }
  for (FilePreview& file : preview.files) {
    if (file.is_pack || file.is_left_out) continue;
    if (std::string doubts = unmatched_nouns(whole, std::array{&library.load(file.name)}, state); !doubts.empty())
      file.faults.push_back({.message = std::move(doubts), .severity = Severity::warning});
  }
}

Joined joined_rules(const Makeup& makeup, const Pack* game, Library& library) {
  Assembly assembly = game != nullptr ? Assembly(*game) : Assembly();
  assembly.add(makeup, library);
  return {assembly.pack(), assembly.notes()};
}

}  // namespace murphy
