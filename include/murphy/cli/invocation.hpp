#pragma once

#include "murphy/app/players_view.hpp"
#include "murphy/base/system.hpp"
#include "murphy/cli/usage.hpp"
#include "murphy/render/printer.hpp"

namespace murphy {

class Dialogue;

/// One command line, and what it takes from its surroundings: the environment, the current folder, and the few options
/// that must be known before the rest can be read.
class Invocation {
 public:
  /// Whether the line is to be run, or only described by its help or by completion.
  enum class Purpose : std::uint8_t { run, help, complete };

  /// This never throws, so that whatever goes wrong later is told to the right audience.
  explicit Invocation(const Words& words) : Invocation(words, {}, nullptr) {}
  /// A line of `murphy play`, which has that command's options unless it gives its own.
  Invocation(const Words& words, Given inherited, Dialogue* dialogue);

  /// What is left of the line, once the words that chose the command have been taken from it.
  CommandLine line;
  bool starts_as_values = false;  ///< its second word is "--"
  Purpose purpose = Purpose::run;

  /// The first word that is neither one of Murphy's options nor its value. At the prompt, a person is asked for one
  /// that is missing.
  std::optional<std::string> take_word_or_ask(const Option& wanted);

  /// Null unless this is a line of `murphy play`.
  [[nodiscard]] Dialogue* dialogue() const { return dialogue_; }
  [[nodiscard]] bool has_person() const;
  [[nodiscard]] const Given& inherited() const { return inherited_; }

  [[nodiscard]] const Viewer& viewer() const { return viewer_; }
  /// True for one side, too.
  [[nodiscard]] bool for_players() const { return !viewer_.is_referee(); }
  /// Until the line has been parsed, any doubt is settled against the viewer. Throws if it asks to see more than its
  /// prompt may.
  void settle_viewer(const Parsed& parsed);
  /// Throws if there is a saved game here, and the viewer is a side that it does not have.
  void check_side();
  /// "murphy hit Kris DAMAGE". `one_off` is the pack's name, outside a saved game.
  std::string spelling_of(const Offer& offer, const Pack& pack, const std::string& one_off = "") const;
  [[nodiscard]] Style style_for(Stream stream) const;
  /// From --game, MURPHY_GAME or the default.
  [[nodiscard]] std::string game_path() const;
  [[nodiscard]] bool names_game() const { return ahead_.contains("game"); }

  Shelves shelves() const;
  Library& library();
  /// The players are not told which files the referee keeps.
  Words pack_names();
  /// Throws if there is no saved game, or its rules cannot be read.
  OpenGame& game();
  /// Null where `game` would throw.
  OpenGame* game_at_hand();

  // Help and completion see packs and games only through these three, which give the players only what is public.
  const Pack& pack(const std::string& name) { return pack(makeup_of({name})); }
  const Pack& pack(const Makeup& makeup);
  const Pack& game_pack();
  /// Only completion and the prompt are given the choices that depend on how the game stands.
  Forms game_forms();

 private:
  [[nodiscard]] bool describes_to_players() const { return purpose != Purpose::run && for_players(); }

  Given inherited_;
  Dialogue* dialogue_;
  Given ahead_;
  Viewer viewer_ = Viewer::referee();
  std::optional<Library> library_;
  std::optional<OpenGame> game_;
  std::optional<PlayersView> players_;
  std::map<const Pack*, PublicPack> public_packs_;
};

View view_from(const Parsed& parsed, const Invocation& call);

}  // namespace murphy
