// The members of a request that bring files, packs and units.
#include <algorithm>
#include <boost/beast/core/detail/base64.hpp>

#include "form_json.hpp"
#include "murphy/app/given.hpp"
#include "murphy/app/open_game.hpp"
#include "murphy/app/own_actions.hpp"
#include "murphy/app/preview.hpp"
#include "murphy/import/units.hpp"
#include "murphy/page/posted.hpp"

namespace murphy {
namespace {

/// Empty if it has no such member.
std::string text_within(const Json& object, std::string_view member) {
  const Json* found = object.find(member);
  if (found != nullptr && !found->is(Json::Kind::text)) fail(Blame::command, "\"{}\" must be text", member);
  return found != nullptr ? found->text : "";
}

std::string name_of_upload(const Json& upload) {
  const std::string name = text_within(upload, "name");
  // It is only ever a label, and its extension says what kind of file it is.
  std::string label = shortened(name.substr(name.find_last_of("/\\") + 1), 200);
  if (trim(label).empty() || upload.find("data") == nullptr)
    fail(Blame::command, R"(a file needs a "name" and its "data")");
  std::ranges::replace(label, ':', '-');
  return label;
}

std::string bytes_of_upload(const Json& upload) {
  namespace base64 = boost::beast::detail::base64;
  const std::string text = text_within(upload, "data");
  std::string bytes(base64::decoded_size(text.size()) + 3, '\0');
  const auto [written, read] = base64::decode(bytes.data(), text.data(), text.size());
  if (text.find_first_not_of('=', read) != std::string::npos) fail(Blame::command, "a file's \"data\" is not base64");
  if (limits::file_bytes.exceeded_by(written)) fail(Blame::command, "{}", describe(limits::file_bytes));
  bytes.resize(written);
  return bytes;
}

Given reading_of_upload(const Json& upload) {
  Given reading;
  const Json* given = upload.find("reading");
  for (const std::string_view option : reading_options) {
    const std::string value = given != nullptr ? text_within(*given, option) : "";
    if (!trim(value).empty()) reading[std::string(option)] = {value};
  }
  return reading;
}

std::span<const Json> one_or_many(const Json* json) {
  if (json == nullptr || json->is(Json::Kind::null)) return {};
  return json->is(Json::Kind::array) ? std::span(json->items) : std::span(json, 1);
}

}  // namespace

std::span<const Json> Posted::objects(std::string_view member) const {
  const auto items = one_or_many(json_.find(member));
  if (!std::ranges::all_of(items, [](const Json& item) { return item.is(Json::Kind::object); }))
    fail(Blame::command, "\"{}\" must be an object, or a list of them", member);
  if (limits::game_files.exceeded_by(items.size())) fail(Blame::command, "{}", describe(limits::game_files));
  return items;
}

Shelves Posted::with_uploads(Shelves shelves) const {
  for (const Json& upload : objects("file")) {
    const std::string name = name_of_upload(upload);
    if (!shelves.uploads.emplace(name, bytes_of_upload(upload)).second)
      fail(Blame::command, "two files are called {}", name);
  }
  return shelves;
}

Makeup Posted::makeup() const {
  Makeup makeup;
  for (const Json& pack : one_or_many(json_.find("pack"))) {
    if (!pack.is(Json::Kind::text)) fail(Blame::command, "\"pack\" must be text, or a list of texts");
    makeup.files.push_back({pack.text});
  }
  for (const Json& upload : objects("file"))
    makeup.files.push_back({name_of_upload(upload), reading_of_upload(upload)});
  for (const Json& when : objects("when"))
    makeup.schedules.push_back({text_within(when, "table"), text_within(when, "schedule")});
  return makeup;
}

std::vector<std::function<UnitList()>> Posted::rosters(const std::string& game_path) const {
  std::vector<std::function<UnitList()>> readers;
  if (flag("same_units")) readers.emplace_back([game_path] { return Library({}).units({game_path}); });
  for (const Json& upload : objects("units")) {
    readers.emplace_back([&upload] {
      return read_units(name_of_upload(upload), bytes_of_upload(upload),
                        std::string(trim(text_within(upload, "side"))));
    });
  }
  return readers;
}

Makeup Posted::playable(const Pack* game, Library& library) const {
  Preview preview = sift(makeup(), game, library);
  if (preview.files.empty()) fail(Blame::command, "choose a pack, or upload a table file");
  if (preview.playable.files.empty()) throw Error(Blame::file, preview.files.front().faults);
  return std::move(preview.playable);
}

NewGame Posted::new_game(Library& library, const std::string& game_path, std::int64_t usual_seed) const {
  auto present = flag("same_rules") ? std::optional<OpenGame>(game_path) : std::nullopt;
  Makeup files = present ? present->makeup() : playable(nullptr, library);
  const Pack& pack = present ? present->pack() : library.load(files);
  Arguments given = arguments(pack.setup, options_of_new_game(pack));
  Setup setup{std::move(given.of_pack), std::nullopt};
  std::vector<UnitList> lists;
  for (const auto& read : rosters(game_path)) lists.push_back(read());
  if (!lists.empty()) setup.units = joined(std::move(lists));
  NewGame game = new_game_of(files.name(), std::move(setup), given.own,
                             number_in(given.own, "seed", {0, limits::seed}).value_or(usual_seed));
  game.makeup = std::move(files);
  if (present) game.same_rules = std::make_shared<const Pack>(pack);
  game.replace = flag("replace");
  return game;
}

}  // namespace murphy
