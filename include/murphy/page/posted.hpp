#pragma once

#include "murphy/app/library.hpp"
#include "murphy/app/odds.hpp"
#include "murphy/app/reply.hpp"

namespace murphy {

/// The JSON body of a POST, read into the application's requests. A mistake in it throws an Error.
class Posted {
 public:
  /// It may have no members but these.
  Posted(std::string_view body, const Words& members);

  /// For `action` and `args`.
  [[nodiscard]] Request request(const Pack& pack) const;
  /// For `dice`, `cards` and `replies`. A pack's questions are put only to a sender who has `replies`.
  [[nodiscard]] Answers answers() const;
  [[nodiscard]] std::optional<std::int64_t> number(std::string_view member, Range bounds) const;
  [[nodiscard]] bool flag(std::string_view member) const;

  [[nodiscard]] std::string text(std::string_view member) const;

  /// Puts the uploads of `file` on the shelves. It and `units` each hold one upload, or a list of them.
  [[nodiscard]] Shelves with_uploads(Shelves shelves) const;
  /// The packs of `pack`, then the uploads of `file`, and the schedules of `when`.
  [[nodiscard]] Makeup makeup() const;
  /// A way to read each list of units: those of the game at that path, if `same_units` asks for them, and then the
  /// uploads of `units`. They must not outlive this.
  [[nodiscard]] std::vector<std::function<UnitList()>> rosters(const std::string& game_path) const;
  /// Without the tables that cannot be played. Throws an Error if that leaves nothing.
  [[nodiscard]] Makeup playable(const Pack* game, Library& library) const;
  [[nodiscard]] NewGame new_game(Library& library, const std::string& game_path, std::int64_t usual_seed) const;

 private:
  /// The pack's arguments, and Murphy's own by their bare names.
  struct Arguments {
    Given of_pack;
    Given own;
  };

  [[nodiscard]] Arguments arguments(std::span<const Argument> of_pack, std::span<const Argument> own,
                                    std::string_view skip = "") const;
  [[nodiscard]] Request trigger(const Pack& pack, std::string_view name) const;
  [[nodiscard]] const Json* find(std::string_view member, Json::Kind kind) const;
  /// One object, or a list of them.
  [[nodiscard]] std::span<const Json> objects(std::string_view member) const;

  Json json_;
};

}  // namespace murphy
