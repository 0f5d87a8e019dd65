#include "murphy/base/json_writer.hpp"

namespace murphy {

void JsonWriter::new_line(std::size_t indent) {
  if (follows_value_) put(",");
  last_line(indent);
}

void JsonWriter::last_line(std::size_t indent) {
  (so_far() += '\n').append(indent, ' ');
  follows_value_ = false;
}

void JsonWriter::escaped(std::string_view words) {
  std::string& out = so_far() += '"';
  std::size_t copied = 0;
  for (std::size_t i = 0; i < words.size(); ++i) {
    const std::size_t control = control_length(words, i);
    if (control == 0 && words[i] != '"' && words[i] != '\\') continue;
    out += words.substr(copied, i - copied);
    if (control == 0 || words[i] == '\n') {
      out.append("\\") += control == 0 ? words[i] : 'n';
    } else {
      i += control - 1;
      out += phrase("\\u{:04x}", static_cast<unsigned>(static_cast<unsigned char>(words[i])));
    }
    copied = i + 1;
  }
  out.append(words.substr(copied)) += '"';
}

}  // namespace murphy
