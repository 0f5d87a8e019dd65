#pragma once

#include "murphy/app/reply.hpp"

namespace murphy {

/// True if its value `replaces` names the outcome of an earlier event, which then no longer counts.
bool replaces_another(const Event& event);

/// Marks the events of a log that have been replaced. It is given the commands from the newest to the oldest.
class Replacements {
 public:
  void mark(LogEntry& entry);

 private:
  struct Sought {
    std::string who;
    std::string outcome;
    Audience audience;
  };

  std::vector<Sought> sought_;
};

}  // namespace murphy
