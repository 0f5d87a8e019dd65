#include "murphy/pack/lenders.hpp"

#include <span>

#include "murphy/base/names.hpp"

namespace murphy {

const Json* Lenders::find(std::string_view link, const Json& table) {
  const std::size_t colon = link.rfind(':');
  const Json* holder = colon == std::string_view::npos ? &table : table_json_in(*pack_, link.substr(0, colon));
  const Json* rows = holder != nullptr && holder->is(Json::Kind::object) ? holder->find("rows") : holder;
  if (rows == nullptr) return nullptr;
  const auto [entry, is_new] = rows_.try_emplace(rows);
  auto& by_id = entry->second;
  for (const Json& row : is_new ? std::span(rows->items) : std::span<const Json>()) {
    if (const Json* id = row.find("id")) by_id.emplace(name_key(id->text), &row);
  }
  const auto found = by_id.find(name_key(link.substr(colon + 1)));
  return found != by_id.end() ? found->second : nullptr;
}

const Json* table_json_in(const Json& pack, std::string_view name) {
  for (const char* section : {"tables", "decks"}) {
    const Json* tables = pack.find(section);
    if (const Json* table = tables != nullptr ? tables->find(name) : nullptr) return table;
  }
  return nullptr;
}

}  // namespace murphy
