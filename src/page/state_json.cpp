#include "state_json.hpp"

#include <algorithm>

#include "murphy/render/standing.hpp"

namespace murphy {
namespace {

void write_audience(JsonWriter& out, const Audience& audience) {
  out.member_if_any("hidden", audience.is_referee_only).member_if_any("to", audience.side);
}

void write_timing(JsonWriter& out, const Timing& timing) {
  out.member_if_any("starts_on", timing.starts_on).member_if_any("last_turn", timing.last_turn);
  out.member_if_any("awaits", timing.awaits).member_if_any("until", timing.until);
}

/// Such an effect cannot be revealed by itself.
bool is_on_hidden_units(const EffectView& effect, const std::vector<UnitView>& units) {
  const auto bears_it_in_sight = [&](const UnitView& unit) {
    return !unit.is_hidden && std::ranges::count(unit.effects, effect.secrets->name, &UnitView::Burden::name) > 0;
  };
  return !effect.units.empty() && std::ranges::none_of(units, bears_it_in_sight);
}

void write_effect(JsonWriter& out, const EffectView& effect, const std::vector<UnitView>& units) {
  out.member_if_any("who", effect.who).member_if_any("title", effect.title).member("text", effect.text);
  out.key("marks").each(effect.marks, [&](const EffectView::Mark& mark) {
    out.value([&] { out.member("units", mark.units).member("text", mark.text); });
  });
  out.member("copies", effect.copies).member("to_pick", effect.to_pick);
  write_timing(out, effect.timing);
  write_audience(out, effect.audience);
  if (!effect.secrets) return;
  out.member("name", effect.secrets->name)
      .member_if_any("secret", effect.secrets->text)
      .member_if_any("secret_timer", effect.has_secret_timer)
      .member_if_any("on_hidden", is_on_hidden_units(effect, units))
      .member("triggers", effect.secrets->triggers);
}

void write_unit(JsonWriter& out, const UnitView& unit) {
  out.member("side", unit.side).member("name", unit.name).member("handle", unit.handle).member("kind", unit.kind);
  out.member_if_any("hidden", unit.is_hidden);
  write_field_views(out, unit.fields);
  out.key("effects").each(unit.effects, [&](const UnitView::Burden& effect) {
    out.value([&] {
      out.member_if_any("title", effect.title).member("text", effect.text);
      write_timing(out, effect.timing);
      write_audience(out, effect.audience);
    });
  });
}

void write_pick(JsonWriter& out, const PickView& pick) {
  out.member("side", pick.side).member("title", pick.title).member("text", pick.text).member("kind", pick.kind);
  out.member("count", pick.count).member("to_name", pick.to_name).member("by_opponent", pick.by_opponent);
  out.key("choices").each(pick.choices, [&](const PickView::Choice& choice) {
    out.value([&] {
      out.member("name", choice.name).member("handle", choice.handle).member_if_any("hidden", choice.is_hidden);
    });
  });
}

template <class Item>
void write_objects(JsonWriter& out, const std::vector<Item>& items, void (*write)(JsonWriter&, const Item&)) {
  out.each(items, [&](const Item& item) { out.value([&] { write(out, item); }); });
}

void write_standing(JsonWriter& out, const Standing& standing, std::span<const Event> status, const Stamp& stamp) {
  out.member("standing", [&] {
    write_events(out.member("sides", standing.sides).key("status"), status, stamp);
    out.key("effects").each(standing.effects, [&](const EffectView& effect) {
      out.value([&] { write_effect(out, effect, standing.units); });
    });
    write_objects(out.key("units"), standing.units, write_unit);
    write_objects(out.key("lost"), standing.lost_units, write_unit);
    out.key("side_fields").each(standing.side_fields, [&](const SideFields& each) {
      out.value([&] { write_field_views(out.member("side", each.side), each.fields); });
    });
    write_objects(out.key("picks"), standing.picks, write_pick);
    out.key("waiting").each(standing.waiting, [&](const Waiting& waiting) {
      out.value([&] { out.member("effect", waiting.effect).member("triggers", waiting.triggers); });
    });
    out.key("drawn").each(standing.drawn, [&](const DrawnRows& drawn) {
      out.value([&] { out.member("table", drawn.table).member("rows", drawn.rows); });
    });
  });
}

std::vector<Event> as_events(std::span<const PublicEvent> seen) {
  std::vector<Event> events;
  std::ranges::transform(seen, std::back_inserter(events), as_event);
  return events;
}

void write_game(JsonWriter& out, const Standing& standing, std::span<const Event> status, const Viewer& viewer,
                const Stamp& stamp) {
  const auto write_words = [&](const std::vector<Event>& events) {
    viewer.is_referee() ? write_events(out, events, stamp)
                        : write_events(out, as_events(heard_by(viewer, events)), stamp);
  };
  out.member("game", [&] { out.member("title", standing.title).member("turn", standing.turn); });
  std::vector<Event> events = {caption_of(standing)};
  events.insert(events.end(), status.begin(), status.end());
  std::ranges::move(effects_in_words(standing, Format::json), std::back_inserter(events));
  out.key("status");
  write_words(events);
  events.clear();
  std::ranges::transform(standing.units, std::back_inserter(events), unit_in_words);
  out.key("units");
  write_words(events);
  write_standing(out, standing, status, stamp);
}

/// True if those whom the event is worded for are told something else, or nothing.
bool is_unheard(const Event& event, const LogEntry& entry) {
  if (entry.tellings.empty() || event.hidden || event.text.empty()) return false;
  return std::ranges::none_of(entry.told_to(Viewer::of_side(event.to)),
                              [&](const Event& told) { return told.who == event.who && told.text == event.text; });
}

}  // namespace

void write_field_views(JsonWriter& out, const std::vector<Unit::Field>& fields) {
  out.key("fields").each(fields, [&](const Unit::Field& field) {
    out.value(
        [&] { out.member("name", field.name).member("value", field.value).member_if_any("secret", field.is_secret); });
  });
}

void write_events(JsonWriter& out, std::span<const Event> events, const Stamp& stamp) {
  out.each(events, [&](const Event& event) { out.value([&] { write_event_members(out, event, stamp); }); });
}

void ShownLog::add(const LogEntry& entry) {
  for (const Event& event : entry.events) {
    if (event.role == Role::echo && !lines_.empty()) {
      extend(lines_.back().dice, " · ", chance_text(event));
      continue;
    }
    const bool is_first = &event == entry.events.data();
    keep({event, entry.turn, is_first, is_first ? entry.command : "", is_first && entry.is_preparation,
          chance_text(event), is_unheard(event, entry), is_first && entry.has_remark});
  }
}

void ShownLog::add(const PublicEntry& entry) {
  for (const PublicEvent& event : entry.events) keep({as_event(event), entry.turn, &event == entry.events.data()});
}

void ShownLog::keep(Line line) {
  lines_.push_back(std::move(line));
  if (lines_.size() > most_) lines_.pop_front();
}

void ShownLog::write(JsonWriter& out, std::optional<std::int64_t> seed) const {
  out.key("log").each(lines_, [&](const Line& line) {
    out.value([&] { write_event_members(out, line.event, {1, seed, line.turn}); });
  });
  out.key("marks").each(lines_, [&](const Line& line) {
    out.value([&] {
      out.member_if_any("first", line.is_first).member_if_any("aside", line.event.role == Role::aside);
      out.member_if_any("command", line.command).member_if_any("preparation", line.is_preparation);
      out.member_if_any("note", line.is_preparation && line.command.starts_with("note "));
      out.member_if_any("hidden", line.event.hidden).member_if_any("dice", line.dice);
      out.member_if_any("unheard", line.is_unheard).member_if_any("remark", line.is_remark);
      if (!line.event.offers.empty())
        out.key("why").each(line.event.offers, [&](const Offer& offer) { out.value(offer.why); });
    });
  });
}

void write_view(JsonWriter& out, const RefereeView& view, std::int64_t seed) {
  write_game(out, view.standing, view.status, Viewer::referee(), {1, seed, view.standing.turn});
}

void write_view(JsonWriter& out, const PublicView& view, const Viewer& viewer) {
  write_game(out, view.standing, as_events(view.status), viewer, {1, std::nullopt, view.standing.turn});
}

void write_no_game(JsonWriter& out) {
  out.member("game", nullptr).member("status", Words()).member("units", Words());
  write_standing(out, {}, {}, {});
}

}  // namespace murphy
