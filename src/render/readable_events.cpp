#include "readable_events.hpp"

#include <algorithm>

#include "murphy/render/escape.hpp"

namespace murphy {
namespace {

constexpr std::string_view dot = " · ";

/// "typed 5 (1), rolled 3 6", with the dice that do not count in brackets.
std::string faces_text(const Roll& roll) {
  if (roll.called) return phrase("called as {}", roll.total);
  if (roll.faces.empty()) return "no dice";
  if (!roll.shown.empty() && roll.ran_out) return "ran out of typed dice and rolled the rest: " + roll.shown;
  if (!roll.shown.empty()) return (roll.typed && roll.rolled.empty() ? "typed " : "") + roll.shown;
  std::string text;
  std::optional<bool> was_typed;
  for (std::size_t i = 0; i < roll.faces.size(); ++i) {
    const bool typed = roll.typed && !std::ranges::binary_search(roll.rolled, i);
    if (std::exchange(was_typed, typed) != typed && (roll.typed || roll.ran_out)) {
      text.append(i > 0 ? ", " : "")
          .append(typed ? "typed " : (roll.ran_out ? "ran out of typed dice and rolled " : "rolled "));
    } else if (i > 0) {
      text += ' ';
    }
    const std::string face = roll.face_text(roll.faces[i]);
    text += std::ranges::binary_search(roll.dropped, i) ? phrase("({})", face) : face;
  }
  return text;
}

/// "4d6kh3: 5 (1) 3 6 = 14".
std::string roll_text(const Roll& roll, const Event& event) {
  const bool of_expression = !event.bare.empty();
  std::string text = roll.label.empty() || of_expression ? "" : roll.label + " ";
  if (!of_expression || event.rolls.size() > 1) text.append(roll.dice) += ": ";
  text += faces_text(roll);
  if (roll.faces.size() > 1 && !roll.each && std::to_string(roll.total) != event.bare.substr(0, event.bare.find(' ')))
    append_number(text += " = ", roll.total);
  if (!roll.note.empty()) text.append(", ") += roll.note;
  return text;
}

Event with_side_marked(Event event) {
  event.text = marked_text(event);
  event.literals.push_back(phrase("[{} only]", std::exchange(event.to, {})));
  return event;
}

class TextWriter : public EventWriter {
 public:
  TextWriter(const Style& style, std::string& out) : EventWriter(out), style_(style) {}

  void begin(std::string_view /*title*/, const Stamp& stamp, bool batch) override {
    // A batch may be cut short, so its seed comes first.
    if (batch) write_seed(stamp);
  }

  void write(const Event& event, const Stamp& stamp) override {
    if (event.role == Role::echo) return write_echo(event);
    if (!event.to.empty()) return write(with_side_marked(event), stamp);
    // What a user has typed stays as it was typed.
    const auto has_marks = [](const std::string& text) { return contains(text, "**"); };
    if (!(has_marks(event.text) || has_marks(event.secret) || has_marks(event.title)) ||
        std::ranges::any_of(event.literals, has_marks))
      return write_as_it_is(event);
    Event styled = event;
    for (std::string* text : {&styled.title, &styled.text, &styled.secret}) *text = style_.with_bold(*text);
    write_as_it_is(styled);
  }

  void write_as_it_is(const Event& event) {
    const std::string chance = chance_text(event);
    const bool headed = event.bare.empty() && event.role != Role::aside &&
                        (!event.title.empty() || (!event.who.empty() && !fits_a_line(event, chance)));
    if (after_event_ && (headed || after_headed_)) out() += '\n';
    after_event_ = true;
    after_headed_ = headed;
    if (event.role == Role::aside) {
      write_aside(event, chance);
    } else if (headed) {
      write_headed(event, chance);
    } else {
      write_short(event, chance);
    }
  }

  void end(const Stamp& stamp) override { write_seed(stamp); }

  void heading(std::string_view text) override {
    if (!std::exchange(first_heading_, false)) out() += '\n';
    style_.paint(out(), Ink::strong, phrase("── {} ──", text));
    out() += '\n';
    after_event_ = false;
  }

  void echo(std::string_view command) override {
    if (std::exchange(after_event_, false)) out() += '\n';
    style_.paragraph(out(), "> ", Ink::quiet, command);
  }

 private:
  void write_seed(const Stamp& stamp) {
    if (stamp.seed && !std::exchange(seed_written_, true))
      style_.paragraph(out(), "", Ink::quiet, phrase("seed {}", *stamp.seed));
  }

  void write_echo(const Event& event) {
    if (const std::string chance = chance_text(event); !chance.empty())
      style_.paragraph(out(), "  ", Ink::quiet, phrase("for {}: {}", event.title, chance));
  }

  void write_secret(std::string_view indent, const Event& event) {
    if (!event.secret.empty()) style_.paragraph(out(), phrase("{}Referee only ▸ ", indent), Ink::secret, event.secret);
  }

  void write_headed(const Event& event, const std::string& chance) {
    style_.paint(out(), Ink::who, event.who);
    if (!event.who.empty() && !event.title.empty()) out() += ": ";
    style_.paint(out(), Ink::strong, event.title);
    out() += '\n';
    if (!event.text.empty()) style_.paragraph(out(), "  ", Ink::normal, event.text);
    write_secret("  ", event);
    if (!chance.empty()) style_.paragraph(out(), "  ", Ink::quiet, chance);
  }

  /// Its first line has its heading too.
  void write_aside(const Event& event, const std::string& chance) {
    Words names = {event.who, event.title};
    std::erase(names, "");
    const std::string heading = join(names, ": ");
    const std::string& words = event.hidden ? event.secret : event.text;
    const std::size_t end = std::min(words.find('\n'), words.size());
    const std::string first = heading + (heading.empty() || end == 0 ? "" : " — ") + words.substr(0, end);
    const Ink ink = event.hidden ? Ink::secret : Ink::normal;
    style_.paragraph(out(), event.hidden ? "Referee only ▸ " : "• ", ink, first);
    if (end < words.size()) style_.paragraph(out(), "    ", ink, words.substr(end + 1));
    if (!event.hidden) write_secret("    ", event);
    if (!chance.empty()) style_.paragraph(out(), "    ", Ink::quiet, chance);
  }

  [[nodiscard]] bool fits_a_line(const Event& event, const std::string& chance) const {
    constexpr std::size_t roomy = 110;
    const std::size_t length =
        display_width(event.who) + display_width(event.title) + display_width(event.text) + display_width(chance) + 6;
    return length <= (style_.width > 0 ? style_.width : roomy) && event.secret.empty() && !contains(event.text, "\n");
  }

  /// A roll of dice, or an event with no title, takes one line where it fits.
  void write_short(const Event& event, const std::string& chance) {
    const std::string lead = event.title.empty() ? "" : event.title + ": ";
    const bool says_no_more = chance.empty() || chance == event.bare;
    if (fits_a_line(event, chance)) {
      style_.paint(out(), Ink::who, event.who);
      style_.paint(out(), Ink::normal, event.who.empty() ? lead : ": " + lead);
      style_.paint(out(), event.bare.empty() ? Ink::normal : Ink::strong, event.text);
      if (!says_no_more) style_.paint(out(), Ink::quiet, phrase("  [{}]", chance));
      out() += '\n';
      return;
    }
    if (!event.text.empty())
      style_.paragraph(out(), "", Ink::normal, (event.who.empty() ? "" : event.who + ": ") + lead + event.text);
    write_secret(event.text.empty() ? "" : "  ", event);
    if (!says_no_more) style_.paragraph(out(), "  ", Ink::quiet, chance);
  }

  Style style_;
  bool seed_written_ = false;
  bool first_heading_ = true;
  bool after_event_ = false;
  bool after_headed_ = false;
};

/// Starts with a blank line and a heading, and ends with a newline, so that it appends cleanly to any note.
class MarkdownWriter : public EventWriter {
 public:
  using EventWriter::EventWriter;

  void begin(std::string_view title, const Stamp& stamp, bool /*batch*/) override {
    if (!title.empty()) out() += phrase("\n## {}\n", markdown_literal(trim(title)));
    if (stamp.seed) out() += phrase("\n*Seed {}*\n", *stamp.seed);
  }

  void heading(std::string_view text) override {
    out() += phrase("\n### {}\n", markdown_literal(text));
    in_list_ = false;
  }

  void write(const Event& event, const Stamp& stamp) override {
    if (event.role == Role::echo) {
      if (!event.rolls.empty())
        out() += phrase("  - *{}*\n", markdown_literal(phrase("for {}: {}", event.title, chance_text(event))));
      return;
    }
    if (!event.to.empty()) return write(with_side_marked(event), stamp);
    if (!std::exchange(in_list_, true)) out() += '\n';
    Words names;
    if (!event.who.empty()) names.push_back(markdown_literal(event.who));
    if (!event.title.empty())
      names.push_back(event.bare.empty() ? markdown_line(event.title, event.literals) : markdown_literal(event.title));
    out() += "- ";
    if (!names.empty()) out() += phrase("**{}**{}", join(names, ": "), event.text.empty() ? "" : " — ");
    write_lines(event.text, "  ", event);
    if (!event.secret.empty()) {
      out() += names.empty() && event.text.empty() ? "**Referee only:** " : "\n  - **Referee only:** ";
      write_lines(event.secret, "    ", event);
    }
    const std::string chance = markdown_literal(chance_text(event));
    if (!chance.empty()) out() += event.bare.empty() ? phrase("\n  - *{}*", chance) : phrase(" *({})*", chance);
    out() += '\n';
  }

 private:
  void write_lines(std::string_view text, std::string_view indent, const Event& event) {
    bool first = true;
    bool in_drawing = false;
    for (const std::string_view line : split(text, '\n')) {
      if (trim(line).empty()) continue;
      const bool drawing = line.starts_with(' ') && !first;
      if (drawing != in_drawing) out() += '\n';
      if (!first) out().append(drawing || in_drawing ? "\n" : "  \n").append(indent);
      if (drawing) append_one_line(out() += "    ", line);
      if (!drawing) out() += markdown_line(line, event.literals);
      in_drawing = drawing;
      first = false;
    }
  }

  bool in_list_ = false;
};

}  // namespace

std::string chance_text(const Event& event) {
  Words parts;
  for (const Draw& draw : event.cards) parts.push_back(phrase("{}: {}", draw.label, draw.card));
  for (const Roll& roll : event.rolls) parts.push_back(roll_text(roll, event));
  return join(parts, dot);
}

std::unique_ptr<EventWriter> make_text_writer(const Style& style, std::string& out) {
  return std::make_unique<TextWriter>(style, out);
}

std::unique_ptr<EventWriter> make_markdown_writer(std::string& out) {
  return std::make_unique<MarkdownWriter>(out);
}

}  // namespace murphy
