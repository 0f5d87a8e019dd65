// Events as a page to print, with a sheet of paper for each run of a batch.
#include "html.hpp"
#include "murphy/render/escape.hpp"
#include "readable_events.hpp"

namespace murphy {
namespace {

class HtmlWriter : public EventWriter {
 public:
  using EventWriter::EventWriter;

  void begin(std::string_view title, const Stamp& stamp, bool batch) override {
    title_ = trim(title).empty() ? "Murphy" : trim(title);
    seed_ = stamp.seed;
    is_batch_ = batch;
    out() += html_start(title_);
  }

  void start_run(std::int64_t run) override {
    close_page();
    run_ = run;
    open_page();
  }

  void heading(std::string_view text) override {
    open_page();
    out() += html_element("h2", "", text) + '\n';
  }

  void write(const Event& event, const Stamp& /*stamp*/) override {
    open_page();
    const std::string chance = chance_text(event);
    if (event.role == Role::echo) {
      if (!chance.empty()) out() += html_element("p", "quiet", phrase("for {}: {}", event.title, chance)) + '\n';
      return;
    }
    std::string name = html_text(event.who);
    extend(name, ": ", event.bare.empty() ? html_words(event.title, event.literals) : html_text(event.title));
    out() += event.role == Role::news ? "<article>" : "<article class=\"aside\">";
    if (!name.empty()) out() += phrase("<h3>{}</h3>", name);
    if (const std::string text = marked_text(event); !text.empty())
      out() += phrase("<p>{}</p>", html_words(text, event.literals));
    if (!event.secret.empty())
      out() += phrase("<div class=\"secret\">{}</div>", html_words(event.secret, event.literals));
    out() += html_element("div", "quiet", chance == event.bare ? "" : chance) + "</article>\n";
  }

  void end(const Stamp& /*stamp*/) override {
    open_page();
    close_page();
    out() += html_end;
  }

 private:
  void open_page() {
    if (std::exchange(is_open_, true)) return;
    const std::string number = is_batch_ ? phrase(" <small>No. {}</small>", run_) : "";
    out() += phrase("<section class=\"run\">\n<h1>{}{}</h1>\n", html_text(title_), number);
  }

  void close_page() {
    if (!std::exchange(is_open_, false)) return;
    if (seed_) out() += html_element("p", "quiet", phrase("Seed {}", *seed_)) + '\n';
    out() += "</section>\n";
  }

  std::string title_;
  std::optional<std::int64_t> seed_;
  std::int64_t run_ = 1;
  bool is_batch_ = false;
  bool is_open_ = false;
};

}  // namespace

std::unique_ptr<EventWriter> make_html_writer(std::string& out) {
  return std::make_unique<HtmlWriter>(out);
}

}  // namespace murphy
