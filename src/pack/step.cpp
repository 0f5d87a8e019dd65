#include "murphy/pack/step.hpp"

#include "murphy/base/overloaded.hpp"

namespace murphy {
namespace {

/// Passes each piece, of whatever type, on to a PartVisitor.
class Lister {
 public:
  explicit Lister(const PartVisitor& visit) : visit_(&visit) {}

  template <class... Pieces>
  void operator()(const Pieces&... pieces) const {
    (one(pieces), ...);
  }

 private:
  void one(const Expr& expr) const { visit_->expression(expr); }
  void one(const Template& text) const { visit_->text(text); }
  void one(const Path& path) const { one(path.keys); }
  void one(const Loop& loop) const { (*this)(loop.over, loop.where); }
  void one(const verb::Set::Term& term) const { (*this)(term.amount, term.reason); }
  void one(const std::pair<std::string, Expr>& value) const { one(value.second); }
  template <class Piece>
  void one(const Rare<Piece>& piece) const {
    if (piece) one(*piece);
  }
  template <class Piece>
  void one(const std::vector<Piece>& pieces) const {
    for (const Piece& piece : pieces) one(piece);
  }
  template <class... Pieces>
  void one(const std::variant<Pieces...>& piece) const {
    std::visit(*this, piece);
  }

  const PartVisitor* visit_;
};

}  // namespace

const Steps* Step::inner() const {
  if (const auto* block = as<verb::Block>()) return &block->steps;
  if (const auto* cases = as<verb::Cases>()) return &cases->steps;
  const auto* repeat = as<verb::Repeat>();
  return repeat != nullptr ? &repeat->body : nullptr;
}

void visit_controls(const Step& step, const PartVisitor& visit) {
  Lister{visit}(step.condition, step.loop, step.who, step.to);
}

void visit_operands(const Step& step, const PartVisitor& visit) {
  const Lister list(visit);
  std::visit(Overloaded{
                 [&](const verb::Set& set) { list(set.target, set.source); },
                 [&](const verb::Add& add) { list(add.target, add.amount); },
                 [&](const verb::Table& table) {
                   list(table.table, table.row, table.modifier, table.column, table.shift, table.without, table.result);
                 },
                 [&](const verb::Deal& deal) { list(deal.deck, deal.hand); },
                 [&](const verb::MoveCard& move) { list(move.deck, move.card, move.drawn); },
                 [&](const verb::Call& call) { list(call.arguments); },
                 [&](const verb::Ask& ask) { list(ask.question, ask.answer, ask.usual); },
                 [&](const verb::Say& say) { visit_parts(say, visit); },
                 [&](const verb::End& end) { list(end.name, end.after); },
                 [&](const verb::Repeat& repeat) { list(repeat.until, repeat.again); },
                 [&](const verb::Refuse& refuse) { list(refuse.message); },
                 [&](const verb::NextTurn& next) { list(next.announcement); },
                 [&](const verb::Join& join) { list(join.name, join.kind, join.list); },
                 [&](const verb::Update& update) { list(update.units, update.fields); },
                 [&](const verb::Lose& lose) { list(lose.units); },
                 [&](const verb::Offer& offer) { list(offer.arguments, offer.why); },
                 [](const auto&) {},
             },
             step.verb);
}

void visit_parts(const verb::Say& say, const PartVisitor& visit) {
  Lister{visit}(say.title, say.text, say.secret, say.outcome, say.values);
}

}  // namespace murphy
