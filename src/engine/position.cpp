#include "murphy/engine/position.hpp"

#include <array>
#include <bit>
#include <type_traits>

namespace murphy {
namespace {

static_assert(limits::deck_cards.most <= UINT16_MAX);

class KeyWriter {
 public:
  template <class... Parts>
  void operator()(const Parts&... parts) {
    (put(parts), ...);
  }

  std::string key;

 private:
  template <class Scalar>
    requires std::is_scalar_v<Scalar>
  void put(Scalar scalar) {
    const auto bytes = std::bit_cast<std::array<char, sizeof(Scalar)>>(scalar);  // NOLINT(bugprone-sizeof-expression)
    key.append(bytes.data(), bytes.size());
  }

  void put(const std::string& text) { key.append(text) += '\xFF'; }  // a byte that UTF-8 never has

  template <class Item>
  void put(const std::vector<Item>& items) {
    put(items.size());
    for (const Item& item : items) put(item);
  }

  template <class Item>
  void put(const std::optional<Item>& item) {
    put(item.has_value());
    if (item) put(*item);
  }

  void put(const Value& value) {
    put(value.kind());
    switch (value.kind()) {
      case Value::Kind::list: put(value.list()); break;
      case Value::Kind::record: put(value.record()); break;
      case Value::Kind::table: put(value.table().index); break;
      case Value::Kind::unknown: break;
      case Value::Kind::number: put(value.number()); break;
      default: value.append_text(key), key += '\xFF';
    }
  }

  void put(const std::pair<std::string, Value>& field) { (*this)(field.first, field.second); }
  void put(const Cards::Kind& kind) { (*this)(kind.name, static_cast<std::uint16_t>(kind.copies)); }
  void put(const Pile& pile) { (*this)(pile.left.kinds(), pile.discards.kinds()); }
  void put(const Frame& frame) { (*this)(frame.owner, frame.locals, frame.carried, frame.has_spoken, frame.said); }
  void put(const Said& said) { (*this)(said.title, said.text, said.secret); }
  void put(const Visit& visit) {
    (*this)(visit.table.index, visit.row, visit.found_by, visit.step, visit.joins, visit.column, visit.part);
  }
  void put(const Effect& effect) {
    (*this)(effect.id, effect.rule, effect.who, effect.title, effect.text, effect.secret, effect.kept, effect.copies,
            effect.starts_on, effect.last_turn, effect.cut_short, effect.on, effect.to_pick, effect.awaits,
            effect.choosing, effect.unnamed.size(), effect.rolled_for);
  }
  void put(const Effect::Choosing& choosing) { (*this)(choosing.among, choosing.hit, choosing.is_over); }
  void put(const Voice& voice) { (*this)(voice.who, voice.subject); }
  void put(const Subject& subject) { put(subject.id); }
  void put(const Unit::Field& field) { (*this)(field.name, field.value); }
  void put(const Effect::Mark& mark) { put(mark.unit); }

  void put(const Task& task) {
    put(static_cast<char>(task.index()));
    std::visit([this](const auto& kind) { this->put_task(kind); }, task);
  }

  void put_task(const task::NextStep& step) { (*this)(step.steps, step.next); }
  void put_task(const task::Settle& /*settle*/) {}
  void put_task(const task::Iterate& loop) {
    // Only what is still to come matters.
    (*this)(loop.step, loop.left());
    if (!loop.items.is(Value::Kind::list)) return;
    for (const Value& item : std::span(loop.items.list()).subspan(static_cast<std::size_t>(loop.next))) put(item);
  }
  void put_task(const task::Perform& perform) { put(perform.step); }
  void put_task(const task::Enter& enter) { put(enter.visit); }
  void put_task(const task::Speak& speak) { put(speak.visit); }
  void put_task(const task::Leave& /*leave*/) {}
  void put_task(const task::Recount& /*recount*/) {}
  void put_task(const task::RestoreVoice& restore) { put(restore.voice); }
  void put_task(const task::RollFor& roll) { (*this)(roll.table.index, roll.voice, roll.modifier, roll.test); }
  void put_task(const task::PickByDice& picks) { (*this)(picks.after_effect, picks.passed); }
  void put_task(const task::PlayAgain& again) { put(again.left); }
  void put_task(const task::Fire& fire) { (*this)(fire.effect, fire.moment); }
  void put_task(const task::Mourn& mourn) { (*this)(mourn.effect, mourn.unit); }
};

}  // namespace

Value Position::look_up(std::string_view name) const {
  const Value* found = frames.empty() ? nullptr : find_in(frames.back().locals, name);
  if (found == nullptr) found = find_in(state.saved, name);
  if (found != nullptr) return *found;
  if (name == "who") return voice.who;
  if (name == given_name::turns) return state.length ? Value(*state.length) : Value();
  if (name == "turn") return Value(state.turn);
  return name == "in_game" ? Value(in_game) : Value();
}

std::string Position::key() const {
  constexpr std::size_t usual_size = 400;
  KeyWriter write;
  write.key.reserve(usual_size);
  write(agenda, frames, voice, has_new_turn, happening, state.turn, state.saved, state.piles, state.effects,
        state.effects_started);
  for (const auto& [table, rows] : state.drawn) write(table, rows.kinds());
  for (const Unit& unit : state.roster.all()) write(unit.side, unit.name, unit.kind, unit.is_lost, unit.fields);
  return std::move(write.key);
}

}  // namespace murphy
