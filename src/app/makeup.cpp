#include "murphy/app/makeup.hpp"

namespace murphy {

Makeup makeup_of(const Words& files, const Given& options) {
  Makeup makeup;
  Given reading;
  Words names = files;
  for (const auto& [name, values] : options) {
    if (std::ranges::count(reading_options, name) > 0) reading[name] = values;
    if (name == "include") names.insert(names.end(), values.begin(), values.end());
    for (const std::string& table : name == "each-turn" ? values : Words())
      makeup.schedules.push_back({table, "each turn"});
  }
  for (std::string& name : names) makeup.files.push_back({std::move(name), reading});
  return makeup;
}

Given options_of(const Makeup& makeup) {
  Given options = makeup.files.front().reading;
  options.erase("corrections");
  for (const Makeup::File& file : std::span(makeup.files).subspan(1)) options["include"].push_back(file.name);
  for (const Makeup::When& when : makeup.schedules) {
    if (when.schedule == "each turn") options["each-turn"].push_back(when.table);
  }
  return options;
}

}  // namespace murphy
