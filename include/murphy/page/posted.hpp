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

  /// Puts the uploaded `file` and `units` on the shelves.
  [[nodiscard]] Shelves with_uploads(Shelves shelves) const;
  /// That of `pack`, or else of `file`.
  [[nodiscard]] std::string pack_name() const;
  [[nodiscard]] NewGame new_game(Library& library, std::int64_t usual_seed) const;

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
  [[nodiscard]] std::string upload_name(std::string_view member) const;

  Json json_;
};

}  // namespace murphy
