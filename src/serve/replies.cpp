#include "replies.hpp"

#include "event_list.hpp"
#include "murphy/base/json_writer.hpp"
#include "murphy/base/overloaded.hpp"

namespace murphy {
namespace {

constexpr std::string_view json_type = "application/json";

std::string advice_on_a_page(Remedy remedy) {
  switch (remedy) {
    case Remedy::accept_gap:
    case Remedy::fill_gaps:
    case Remedy::name_dice_and_fill_gaps:
    case Remedy::change_dice:
    case Remedy::count_from_zero:
    case Remedy::accept_overlap:
    case Remedy::apply_all_rows:
    case Remedy::name_dice: return "Mend the table's dice or rows in its file, and start the game again";
    case Remedy::choose_column: return "Choose a column";
    case Remedy::look_up_row: return "Name a row";
    case Remedy::reshuffle: return "To put the others back, reshuffle it";
    case Remedy::estimate: return "They can be estimated instead";
    case Remedy::add_side: return "If it is a new one, say so with new-side";
    case Remedy::repair_game: return "To go on from the last sound record, type this on the computer: murphy repair";
    default: return "";
  }
}

std::string words_for(const Diagnostic& diagnostic) {
  const auto& place = diagnostic.place;
  std::string words = place && !place->file.empty() ? phrase("{}, line {}: ", place->file, place->line) : "";
  if (!diagnostic.option.empty()) words += diagnostic.option + ": ";
  words += diagnostic.message;
  const std::string advice = advice_on_a_page(diagnostic.remedy);
  return advice.empty() ? words : phrase("{}. {}", words, advice);
}

std::string events_json(const LogEntry& entry, std::int64_t seed) {
  EventList list(entry.events.size());
  list.add(entry, seed);
  return list.events();
}

std::string question_json(const Question& question) {
  constexpr std::array<std::string_view, 3> kinds = {"die", "card", "decision"};
  Json json = Json::of(Json::Kind::object);
  json.put("kind", Json::of_text(kinds.at(static_cast<std::size_t>(question.kind))));
  json.put("text", Json::of_text(question.text));
  json.put("label", Json::of_text(question.label));
  json.put("usual", Json::of_flag(question.usual));
  if (question.complaint) json.put("complaint", Json::of_text(murphy::words_for(*question.complaint)));
  return (json_text(json) + "\n");
}

}  // namespace

std::string words_for(const Error& error) {
  constexpr std::size_t most = 10;
  Words lines;
  for (const Diagnostic& diagnostic : error.diagnostics()) {
    if (diagnostic.severity == Severity::error && lines.size() < most) lines.push_back(words_for(diagnostic));
  }
  return join(lines, "\n");
}

http::Response json_response(unsigned status, const Json& json) {
  return http::Response::of(status, std::string(json_type), (json_text(json) + "\n"));
}

http::Response error_response(unsigned status, std::string_view message) {
  Json json = Json::of(Json::Kind::object);
  json.put("error", Json::of_text(message));
  return json_response(status, json);
}

http::Response response_for(const Error& error) {
  Json json = Json::of(Json::Kind::object);
  json.put("error", Json::of_text(words_for(error)));
  if (error.diagnostics().front().remedy == Remedy::estimate) json.put("estimate", Json::of_flag(true));
  return json_response(400, json);
}

http::Response response_for(const Reply& reply, std::int64_t seed, const LiveGame& live) {
  const Revision now = live.revision();
  const auto answer = [](unsigned status, std::string body) {
    return http::Response::of(status, std::string(json_type), std::move(body) + "\n");
  };
  return std::visit(
      Overloaded{
          [&](const Saved& saved) {
            return answer(200,
                          phrase(R"({{"revision":{},"events":{},"cues":{}}})", live.as_counted(saved.revision),
                                 events_json(saved.entry, seed), trim((json_text(Json::of_words(saved.cues)) + "\n"))));
          },
          [&](const NeedsAnswer& needs) {
            return answer(
                202, phrase(R"({{"revision":{},"events":{},"question":{}}})", now,
                            events_json({needs.turn, "", needs.so_far}, seed), trim(question_json(needs.question))));
          },
          [&](Stale) {
            return answer(
                409,
                phrase(R"({{"revision":{},"error":"the game has moved on since then, so nothing was played"}})", now));
          },
      },
      reply);
}

http::Response response_for(const OddsReply& reply, const std::string& title) {
  Json json = Json::of(Json::Kind::object);
  json.put("title", Json::of_text(reply.subject.empty() ? title : phrase("{}: {}", title, reply.subject)));
  json.put("exact", Json::of_flag(reply.odds.trials == 0));
  if (reply.warning) json.put("warning", Json::of_text("This has no outcomes to count."));
  Json& lines = json.put("lines", Json::of(Json::Kind::array));
  for (const Odds::Line& line : reply.odds.lines) {
    Json& bar = lines.items.emplace_back(Json::of(Json::Kind::object));
    const bool is_id = line.title.empty() && !line.who.empty();
    const std::string name =
        is_id ? capitalised(replaced(line.outcome, "-", " ")) : (line.title.empty() ? line.outcome : line.title);
    bar.put("outcome", Json::of_text(line.who.empty() ? name : phrase("{}: {}", line.who, name)));
    bar.put("percent", {.kind = Json::Kind::fraction, .text = phrase("{:.4f}", 100 * line.share)});
    if (!line.chance.empty() && line.chance.size() < 20) bar.put("chance", Json::of_text(line.chance));
  }
  return json_response(200, json);
}

}  // namespace murphy
