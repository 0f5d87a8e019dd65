#include "random.hpp"

#include "murphy/base/system.hpp"
#include "murphy/base/text.hpp"
#include "shell.hpp"

namespace murphy::test {

std::string Random::term() {
  std::string text = word({"", "1", "2", "2", "3", "0", "(1d2)"});
  text += word({"d2", "d3", "d4", "D3", "dF", "d[1,1,3]", "d[-2,0,5]", "d(1d2+1)"});
  if (one_in(3)) text += word({"ro1", "ro<3", "ro>=2", "rr1", "rr3"});
  if (one_in(6)) text += word({"!", "!>=3", "!1", "!!"});
  if (one_in(8)) text = phrase("({},{})", text, word({"d2", "2d3", "1", "d2+1"}));
  if (one_in(2)) text += word({"kh", "kl", "dh", "dl", "kh2", "kl2", "dl2"});
  if (one_in(6)) return phrase("{}({})", word({"matching", "stacked"}), text);
  return one_in(4) ? phrase("({}{})", text, word({">=2", "<2", "=1", ">0", ">=2f1", ">1t3", ">=2f<2t>2"})) : text;
}

std::string Random::dice(int depth) {
  if (depth == 0) return one_in(5) ? std::to_string(between(-3, 5)) : term();
  const std::string left = dice(depth - 1);
  const std::string right = dice(0);
  const std::string form = word({"{}+{}", "{} - {}", "({})*{}", "({})/({})", "ceil(({})/({}))", "round(({})/({}))",
                                 "min({},{})", "max({}, {})", "abs({}-{})", "-({})+{}"});
  return phrase_from(form, fmt::make_format_args(left, right));
}

std::uint64_t cases_to_try(std::uint64_t usual) {
  const auto asked = parse_number(environment("MURPHY_TEST_CASES"));
  if (asked) return static_cast<std::uint64_t>(*asked);
  return Shell::kind_of_build() == "sanitizers" ? (usual + 7) / 8 : usual;
}

}  // namespace murphy::test
