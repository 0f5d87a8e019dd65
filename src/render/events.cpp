#include "murphy/render/events.hpp"

#include "murphy/base/json_writer.hpp"
#include "murphy/render/escape.hpp"
#include "readable_events.hpp"

namespace murphy {
namespace {

class PlainWriter : public EventWriter {
 public:
  using EventWriter::EventWriter;

  void write(const Event& event, const Stamp& /*stamp*/) override {
    if (event.role == Role::echo) return;
    if (event.bare.empty()) append_words(event);
    for (const char digit : event.bare) out() += digit;  // too short for a copy to pay
    out() += '\n';
  }

 private:
  void append_words(const Event& event) {
    const std::size_t start = out().size();
    const std::string marked = event.to.empty() ? "" : marked_text(event);
    for (const std::string* part : {&event.who, &event.title, event.to.empty() ? &event.text : &marked}) {
      if (!part->empty()) append_flat(out().size() > start ? ": " : "", *part);
    }
    if (event.secret.empty()) return;
    append_flat(out().size() > start ? " [Referee only: " : "[Referee only: ", event.secret);
    out() += ']';
  }

  /// The lines of a drawing are kept apart by slashes.
  void append_flat(std::string_view separator, const std::string& text) {
    if (!separator.empty()) out() += separator;
    if (may_have_controls(text)) {
      append_one_line(out(), replaced(text, "\n ", " / "));
    } else {
      out() += text;
    }
  }
};

class JsonLinesWriter : public EventWriter {
 public:
  using EventWriter::EventWriter;

  void write(const Event& event, const Stamp& stamp) override {
    {
      JsonWriter json(out());
      json.value([&] { write_event_members(json, event, stamp); });
    }
    out() += '\n';
  }
};

class CsvWriter : public EventWriter {
 public:
  using EventWriter::EventWriter;

  void begin(std::string_view /*title*/, const Stamp& /*stamp*/, bool /*batch*/) override {
    out() += "run,seed,turn,who,title,outcome,total,text,secret,values,rolls\n";
  }

  void write(const Event& event, const Stamp& stamp) override {
    const auto number = [](const std::optional<std::int64_t>& value) { return value ? std::to_string(*value) : ""; };
    values_.clear();
    rolls_.clear();
    if (!event.values.empty()) JsonWriter(values_).value(event.values);
    if (!event.rolls.empty()) JsonWriter(rolls_).value(event.rolls);
    const Value* total = find_in(event.values, "total");
    const bool has_total = total != nullptr && total->is(Value::Kind::number);
    append_csv(out(), {number(stamp.run), number(stamp.seed), number(stamp.turn), event.who, event.title, event.outcome,
                       has_total ? total->text() : "", marked_text(event), event.secret, values_, rolls_});
  }

 private:
  std::string values_;
  std::string rolls_;
};

}  // namespace

void write_event_members(JsonWriter& out, const Event& event, const Stamp& stamp) {
  out.member("run", stamp.run).member_if_any("seed", stamp.seed).member_if_any("turn", stamp.turn);
  write_event_members(out, event);
}

std::unique_ptr<EventWriter> make_event_writer(Format format, const Style& style, std::string& out) {
  switch (format) {
    case Format::plain: return std::make_unique<PlainWriter>(out);
    case Format::json: return std::make_unique<JsonLinesWriter>(out);
    case Format::csv: return std::make_unique<CsvWriter>(out);
    case Format::markdown: return make_markdown_writer(out);
    case Format::html: return make_html_writer(out);
    default: return make_text_writer(style, out);
  }
}

PlayersWriter::PlayersWriter(Format format, const Style& style, std::string& out, std::string_view title, bool batch)
    : writer_(make_event_writer(format, style, out)) {
  writer_->begin(title, {}, batch);
}

void PlayersWriter::write(const PublicEvent& event, std::int64_t run, std::optional<std::int64_t> turn) {
  writer_->write(as_event(event), {run, std::nullopt, turn});
}

Event as_event(const PublicEvent& event) {
  return {.who = event.who,
          .title = event.title,
          .text = event.text,
          .bare = event.bare,
          .literals = event.literals,
          .to = event.to,
          .role = event.role};
}

std::string marked_text(const Event& event) {
  return event.to.empty() ? event.text : std::string(trim(phrase("[{} only] {}", event.to, event.text)));
}

}  // namespace murphy
