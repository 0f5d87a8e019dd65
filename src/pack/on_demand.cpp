#include "murphy/pack/on_demand.hpp"

#include <algorithm>

#include "murphy/base/memory.hpp"
#include "pack_reader.hpp"

namespace murphy {
namespace {

class OnDemand final : public PackOnDemand {
 public:
  explicit OnDemand(Source source) : reader_(draft_, pack_) {
    pack_.source = std::move(source);
    skim();
    constexpr std::size_t usual_growth = 5;  // from the text, to the parts that one action needs
    expect_to_allocate(usual_growth * text().size());
    reader_.reader().is_checked = true;
    reader_.reader().before_call = [this](std::size_t routine) { read_head(routine); };
    reader_.read_names();
    has_table_.resize(pack_.tables.size());
    routine_stages_.resize(pack_.routines.size());
    reader_.read_start();
    for (const Json& action : actions_->items) pack_.actions.push_back({action.key});
    has_action_.resize(pack_.actions.size());
    // A new game's state has the cards of every deck.
    for (std::size_t i = 0; i < has_table_.size(); ++i) {
      if (pack_.tables[i].is_deck) read_table({i});
    }
    pack_.unread = this;
  }

  [[nodiscard]] const Pack& pack() const override { return pack_; }

  void read_table(TableId id) override {
    if (id.index >= has_table_.size() || has_table_[id.index]) return;
    has_table_[id.index] = true;
    with_parsed(*tables_[id.index], [&](const Json& json) {
      read_lenders(json);
      reader_.read_table_at(id.index);
    });
  }

  void read_routine(std::size_t index) override {
    read_head(index);
    if (std::exchange(routine_stages_[index], Stage::whole) == Stage::whole) return;
    for (Json& member : routines_->items[index].items) read_skimmed(text(), member);
    reader_.read_routine(index);
  }

  void read_action(std::size_t index) override {
    if (has_action_[index]) return;
    has_action_[index] = true;
    with_parsed(actions_->items[index],
                [&](const Json& json) { pack_.actions[index] = reader_.read_action(json, false); });
  }

  const Pack& whole() override { return whole_ ? *whole_ : whole_.emplace(load_pack(pack_.source)); }

 private:
  enum class Stage : std::uint8_t { named, head, whole };

  [[nodiscard]] std::string_view text() const { return pack_.source.text; }

  /// The JSON is let go afterwards, so that the next part can have its memory.
  void with_parsed(Json& part, const std::function<void(const Json&)>& use) {
    Json skimmed = part;
    read_skimmed(text(), part);
    use(part);
    part = std::move(skimmed);
  }

  void skim() {
    draft_.json = skim_object(text(), 0, 2);
    draft_.json.kind = Json::Kind::object;
    // These are only ever shown, or are for a saved game.
    std::erase_if(draft_.json.items,
                  [](const Json& member) { return is_among(member.key, {"rules", "rulings", "status", "note"}); });
    std::vector<Json*> decks;
    for (Json& member : draft_.json.items) {
      if (!is_among(member.key, {"tables", "decks", "routines", "actions"})) {
        read_skimmed(text(), member);
        continue;
      }
      member.kind = Json::Kind::object;
      if (member.key == "routines" || member.key == "actions")
        (member.key == "actions" ? actions_ : routines_) = &member;
      for (Json& table : member.key == "tables" || member.key == "decks" ? std::span(member.items) : std::span<Json>())
        (member.key == "tables" ? tables_ : decks).push_back(&table);
    }
    tables_.insert(tables_.end(), decks.begin(), decks.end());
    // A table that is written in a step joins the others when that step is read, and they must not move then. It takes
    // more than this many bytes to write one.
    constexpr std::size_t shortest_table = 16;
    pack_.tables.reserve(text().size() / shortest_table);
  }

  /// A row may take its keys from a row of any other table, which it names as TABLE:ID.
  void read_lenders(const Json& json) {
    if (json.key == std::string_view("same_as") || json.key == std::string_view("looks_like")) {
      for (Json* table : tables_) {
        if (json.text.starts_with(table->key + ":")) read_skimmed(text(), *table);
      }
    }
    for (const Json& item : json.items) read_lenders(item);
  }

  void read_head(std::size_t index) {
    if (routine_stages_[index] != Stage::named) return;
    routine_stages_[index] = Stage::head;
    Json& routine = routines_->items[index];
    routine.items = skim_object(text(), routine.offset, 1).items;
    routine.kind = Json::Kind::object;
    for (Json& member : routine.items) {
      if (member.key != "do") read_skimmed(text(), member);
    }
    reader_.read_routine_head(index);
  }

  Draft draft_;
  Pack pack_;
  PackReader reader_;
  std::optional<Pack> whole_;

  Json none_;
  Json* actions_ = &none_;
  Json* routines_ = &none_;
  std::vector<Json*> tables_;
  std::vector<bool> has_table_;
  std::vector<bool> has_action_;
  std::vector<Stage> routine_stages_;
};

}  // namespace

std::unique_ptr<PackOnDemand> read_on_demand(Source sound) {
  return std::make_unique<OnDemand>(std::move(sound));
}

}  // namespace murphy
