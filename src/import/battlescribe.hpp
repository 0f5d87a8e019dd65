#pragma once

#include "murphy/base/json.hpp"
#include "unit_file.hpp"

/// The rosters of BattleScribe and New Recruit. One tree of forces and selections comes as XML (.ros), as that in a
/// zip file (.rosz), or as JSON.
namespace murphy {

/// Nothing if this zip file holds no roster.
std::optional<std::string> unzipped_roster(std::string_view bytes);
bool is_roster_xml(const Source& source);
void read_roster_xml(UnitFile& file);

/// The roster in a JSON file, if it is one.
const Json* roster_in(const Json& json);
void read_roster_json(const Json& roster, UnitFile& file);

}  // namespace murphy
