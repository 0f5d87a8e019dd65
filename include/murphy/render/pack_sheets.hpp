#pragma once

#include <optional>
#include <string>

#include "murphy/engine/players_view.hpp"
#include "murphy/pack/pack.hpp"
#include "murphy/render/sheet.hpp"

namespace murphy {

/// For `show`: a pack's credits, rules, tables and rulings; or one table.
Sheet rules_sheet(const Pack& pack, std::optional<TableId> only);

Sheet rules_sheet(const PublicPack& pack, std::optional<TableId> only);

/// For `list`: a pack's actions and tables.
Sheet contents_sheet(const Pack& pack);

/// A row for each of the table's, with its words as they read on paper.
Sheet::Grid table_grid(const Pack& pack, const Table& table);

}  // namespace murphy
