#include "murphy/game/rules.hpp"

#include "murphy/base/json_writer.hpp"
#include "murphy/game/checksum.hpp"
#include "murphy/pack/load.hpp"

namespace murphy {
namespace {

constexpr std::string_view signature_key = "\"murphy\"";
constexpr std::string_view signature = "\"saved game\"";

Json parse_record(const std::string& text) {
  Faults duplicates;
  Json json = parse_json(text, duplicates);
  if (!duplicates.empty()) throw UnplacedError(duplicates.front().message);
  return json;
}

Pack take_pack(Json& record, const std::string& path, const std::string& line) try {
  const auto member = record.items.begin() + (&record.at("pack", Json::Kind::text) - record.items.data());
  Source source{phrase("the pack in {}", path), std::move(member->text)};
  record.items.erase(member);
  return load_rules(std::move(source));
} catch (const Error&) {
  if (checksum_of(line) == Checksum::wrong) throw UnplacedError("its pack no longer loads");
  throw;
}

}  // namespace

std::string first_line_of(const GameRules& rules, const Entry& first) {
  return sealed_line([&](JsonWriter& out) {
    out.member("murphy", "saved game").member("format", rules.format).member("seed", rules.seed);
    out.member("without", rules.without);
    write_entry_members(out, first);
    out.member("pack", rules.pack.source.text);
  });
}

bool starts_as_game(std::string_view text) {
  constexpr std::size_t start = 200;
  return contains(text.substr(0, start), signature_key) && contains(text.substr(0, start), signature);
}

GameRules read_rules(const std::string& path, std::string first_line) try {
  if (first_line.starts_with(record_start)) fail_damaged(path, 1, "it is not the first record");
  if (!starts_as_game(first_line))
    fail_openly(Blame::file, "{}:1: this is not a saved game of Murphy's; it is left as it is", path);
  Json json = parse_record(first_line);
  const std::int64_t format = json.count_at("format");
  if (format > game_format) {
    fail_openly(Blame::file,
                "{} was saved in format {} by a newer Murphy, and this one reads up to format {}; it is left as it is",
                path, format, game_format);
  }
  if (format < 1) throw UnplacedError("there is no format 0");
  GameRules rules{format, json.count_at("seed"), json.words_at("without"), take_pack(json, path, first_line), {}};
  rules.record = std::move(json);
  rules.line = std::move(first_line);
  return rules;
} catch (const UnplacedError& error) {
  fail_damaged(path, 1, error.what(), false);
}

void verify_checksum(const std::string& line, const GameRules& rules) {
  const Checksum checksum = checksum_of(line);
  if (checksum == Checksum::wrong) throw UnplacedError("it has changed since it was saved");
  if (checksum == Checksum::missing && rules.format > 1) throw UnplacedError("its checksum is missing");
}

Entry read_entry(const std::string& line, const GameRules& first) {
  Entry entry = entry_from_json(parse_record(line));
  verify_checksum(line, first);
  return entry;
}

GameRules reloaded_rules(const GameRules& first, const std::string& line, PackPlace place) try {
  if (checksum_of(line) != Checksum::right)
    throw UnplacedError(phrase("record {}, which holds its pack, is damaged", place.record));
  return {first.format,  first.seed,
          first.without, load_rules(Source{first.pack.source.name, parse_record(line).text_at("reloaded")}),
          first.line,    place,
          first.record};
} catch (const Error&) {
  throw UnplacedError("its pack no longer loads");
}

void fail_damaged(const std::string& path, std::size_t line, std::string_view why, bool can_repair) {
  const std::string_view outlook =
      can_repair ? "" : ". That line holds the game's rules, so mend it by hand or go back to a copy";
  fail(Blame::file, {.message = phrase("{0}:{1}: line {1} of this saved game is damaged ({2}); it is left as it is{3}",
                                       path, line, why, outlook),
                     .remedy = can_repair ? Remedy::repair_game : Remedy::none,
                     .subject = path,
                     .for_players = phrase("the saved game {} is damaged", path)});
}

}  // namespace murphy
