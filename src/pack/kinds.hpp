#pragma once

#include <bitset>

#include "bodies.hpp"

namespace murphy {

/// The kinds of value that something can be, by the numbers of Value::Kind. None are set if it is only ever unknown.
using Kinds = std::bitset<7>;

Kinds kinds(std::initializer_list<Value::Kind> each);
/// "a number or text".
std::string describe(Kinds set);

/// Works out what each name can hold, from all that is ever put in it, in whatever order.
class KindFinder {
 public:
  KindFinder(const Pack& pack, std::span<const Body> bodies);

  [[nodiscard]] Kinds of(const Expr& expr, const Body& body) const;
  [[nodiscard]] Kinds of(const Path& path, const Body& body) const;

 private:
  using Names = std::map<std::string, Kinds, std::less<>>;

  [[nodiscard]] Kinds of_name(const std::string& name, const Body& body) const;
  [[nodiscard]] Kinds written_by(const Step& step, const Path& target, const Body& body) const;
  /// True if that added anything.
  bool learn_from(const Body& body);

  const Pack* pack_;
  std::map<const Routine*, const Body*> routines_;
  Names saved_;
  std::map<const Body*, Names> locals_;
};

}  // namespace murphy
