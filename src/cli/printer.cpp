#include "murphy/cli/printer.hpp"

#include "murphy/base/names.hpp"
#include "murphy/cli/console.hpp"
#include "murphy/engine/players_view.hpp"

namespace murphy {
namespace {

bool take_ask(Words& typed) {
  const bool asks = !typed.empty() && same_name(typed.back(), "ask");
  if (asks) typed.pop_back();
  return asks;
}

/// Asks on a terminal. From a pipe it reads the answers without asking.
class Prompter {
 public:
  Prompter(bool players, Events& so_far) : players_(players), so_far_(&so_far) {}

  std::string ask(const std::string& question) {
    if (is_terminal(Stream::in)) write_stream(Stream::error, news() + prompt_text(question));
    if (!input_) input_.emplace("-");
    const auto answer = input_->next();
    if (!answer)
      fail(Blame::command, "no answer came for '{}'. Away from a terminal, list them: --dice 3,4 or --card 9C",
           trim(question));
    return *answer;
  }

 private:
  static std::string prompt_text(const std::string& question) {
    std::string out;
    for (const std::string_view line : split(question, '\n')) append_one_line(out += out.empty() ? "" : "\n", line);
    return out;
  }

  /// What has happened since the last question, since an answer may depend on it. The last event may be half made.
  std::string news() {
    std::string out;
    const auto writer = make_event_writer(Format::text, style_for(Stream::error), out);
    for (const auto events = so_far_->all();
         told_ < events.size() && !events[told_].outcome.empty() && !events[told_].text.empty(); ++told_) {
      Event event = events[told_];
      if (!players_ || show_to_players(event)) writer->write(event, {});
    }
    return out;
  }

  bool players_;
  Events* so_far_;
  std::size_t told_ = 0;
  std::optional<LineReader> input_;
};

}  // namespace

View view_from(const Parsed& parsed, bool allow_html) {
  View view;
  Words formats = {"text", "plain", "markdown", "json", "csv"};
  if (allow_html) formats.emplace_back("html");
  view.format = parsed.value("format") == "md" ? Format::markdown
                                               : static_cast<Format>(parsed.choice("format", formats).value_or(0));
  const std::size_t color = parsed.choice("color", {"auto", "always", "never"}).value_or(0);
  if (view.format == Format::text)
    view.style = style_for(Stream::out, color == 0 ? std::nullopt : std::optional(color == 1));
  view.players = parsed.has("players");
  return view;
}

std::int64_t seed_from(const Parsed& parsed) {
  if (const auto seed = parsed.number("seed", {0, limits::seed})) return *seed;
  return static_cast<std::int64_t>(system_entropy() & static_cast<std::uint64_t>(limits::seed));
}

Typed typed_from(const Parsed& parsed, const View& view, Events& so_far) {
  Typed typed;
  typed.dice = parsed.list("dice");
  typed.cards = parsed.list("card");
  typed.ask_dice = take_ask(typed.dice);
  typed.ask_cards = take_ask(typed.cards);
  if (typed.any() && parsed.has("count"))
    fail(Blame::command, "--dice and --card are for one run, so they do not go with -n");
  typed.retry = is_terminal(Stream::in);
  typed.ask_decisions = typed.retry && !parsed.has("count") && is_terminal(Stream::error);
  typed.prompt = [prompter = std::make_shared<Prompter>(view.players, so_far)](const std::string& question) {
    return prompter->ask(question);
  };
  return typed;
}

Printer::Printer(const View& view, std::string_view title, Stamp stamp, bool batch)
    : players_(view.players), stamp_(stamp), writer_(make_event_writer(view.format, view.style, buffer_)) {
  if (players_) stamp_.seed.reset();
  writer_->begin(players_ ? "" : title, stamp_, batch);
}

void Printer::echo(std::string_view command) {
  if (!players_) writer_->echo(command);
}

void Printer::flush() {
  print(buffer_);
  buffer_.clear();
}

void Printer::finish() {
  writer_->end(stamp_);
  flush();
}

}  // namespace murphy
