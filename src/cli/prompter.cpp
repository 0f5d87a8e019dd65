#include "murphy/cli/prompter.hpp"

#include "murphy/app/doubts.hpp"
#include "murphy/base/names.hpp"
#include "murphy/cli/advice.hpp"
#include "murphy/cli/dialogue.hpp"
#include "murphy/expr/parse.hpp"

namespace murphy {
namespace {

std::string prompt_for(const Question& question, bool for_players) {
  std::string out;
  append_one_line(
      out, question.label.empty() || for_players ? question.text : phrase("{} ({})", question.text, question.label));
  if (question.kind != Question::Kind::decision) return out + ": ";
  return out + (question.usual ? " [Y/n] " : " [y/N] ");
}

}  // namespace

std::int64_t seed_from(const Parsed& parsed) {
  const auto seed = number_in(parsed.options, "seed", {0, limits::seed});
  return seed ? *seed : fresh_seed();
}

std::optional<Formula> dice_for_count(const Parsed& parsed) {
  const auto word = text_in(parsed.options, "count");
  if (!word || !reads_as_dice(*word)) return std::nullopt;
  Formula dice = parse_dice(*word);
  refuse_slips(dice);
  return dice.expr.gives_number() ? std::optional(std::move(dice)) : std::nullopt;
}

Typed typed_from(const Parsed& parsed) {
  Typed typed = typed_in(parsed.options);
  if (typed.any() && parsed.has("count") && !dice_for_count(parsed))
    fail_openly(Blame::command, "--dice and --card are for one run, so they do not go with -n");
  typed.retry = is_terminal(Stream::in);
  typed.ask_decisions = typed.retry && !parsed.has("count") && is_terminal(Stream::error);
  return typed;
}

std::string Prompter::ask(const Question& question, std::span<const Event> so_far) {
  const std::string prompt = prompt_for(question, !view_.viewer.is_referee());
  if (is_terminal(Stream::in)) {
    Printer news({Format::text, call_->style_for(Stream::error), view_.viewer}, "", {});
    news.write(so_far.subspan(std::min(std::exchange(told_, so_far.size()), so_far.size())));
    write_stream(Stream::error, news.take_text());
    if (question.complaint && !view_.viewer.is_referee())
      write_stream(Stream::error, "That cannot be right. Try again.\n");
    if (question.complaint && view_.viewer.is_referee()) report(*question.complaint, *call_);
    if (call_->dialogue() == nullptr) write_stream(Stream::error, prompt);
  }
  if (!input_ && call_->dialogue() == nullptr) input_.emplace("-");
  if (const auto reply = input_ ? input_->next() : call_->dialogue()->read(prompt)) return *reply;
  fail(Blame::command, "no answer came for '{}'. Away from a terminal, list them: --dice 3,4 or --card 9C",
       trim(prompt));
}

Words Prompter::replies_waiting() {
  Words replies;
  while (input_ && input_->has_line()) replies.push_back(input_->next().value_or(""));
  return replies;
}

std::span<const Event> Prompter::untold(std::span<const Event> events) {
  const std::size_t told = std::exchange(told_, 0);
  const bool same_screen =
      told > 0 && view_.format == Format::text && is_terminal(Stream::out) && is_terminal(Stream::error);
  return same_screen ? events.subspan(std::min(told, events.size())) : events;
}

}  // namespace murphy
