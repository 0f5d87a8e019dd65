#pragma once

#include <string>
#include <variant>
#include <vector>

#include "murphy/base/text.hpp"
#include "murphy/render/style.hpp"

namespace murphy {

/// A page to be read, before it is given a format. `show`, `list` and `--help` are all sheets.
struct Sheet {
  struct Heading {
    std::string text;
    std::string aside;
  };
  struct Paragraph {
    std::string text;
    bool quiet = false;
  };
  struct Bullets {
    Words items;
  };
  struct Row {
    Words cells;
    std::string title;  ///< this and the next two go with the last cell
    std::string secret;
    std::string remark;
  };
  struct Grid {
    Words header;  ///< may be empty
    std::vector<Row> rows;
  };
  using Block = std::variant<Heading, Paragraph, Bullets, Grid>;

  std::string title;
  std::vector<Block> blocks;
};

/// In any format but JSON.
std::string sheet_text(const Sheet& sheet, Format format, const Style& style);

}  // namespace murphy
