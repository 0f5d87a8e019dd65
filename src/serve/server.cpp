// Who may ask for what, and on which thread it is answered.
#include "murphy/serve/server.hpp"

#include <algorithm>

#include "form_json.hpp"
#include "game_routes.hpp"
#include "murphy/render/qr.hpp"
#include "replies.hpp"
#include "worker.hpp"

namespace murphy {
namespace {

using http::Response;

constexpr auto page_files = std::to_array<std::pair<std::string_view, std::string_view>>({
#include "embedded/page.inc"
#include "murphy/base/json_writer.hpp"
});

std::optional<Response> page_file(std::string_view name) {
  const auto* file = std::ranges::find(page_files, name, &decltype(page_files)::value_type::first);
  if (file == page_files.end()) return std::nullopt;
  std::string_view type = name.ends_with(".js") ? "text/javascript" : "image/svg+xml";
  if (name.ends_with(".html") || name.ends_with(".css")) type = name.ends_with(".css") ? "text/css" : "text/html";
  return Response::of(200, phrase("{}; charset=utf-8", type), std::string(file->second));
}

Response guarded(Response response) {
  constexpr std::string_view policy = "Content-Security-Policy";
  if (std::ranges::none_of(response.headers, [&](const auto& header) { return header.first == policy; }))
    response.headers.emplace_back(policy,
                                  "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; "
                                  "form-action 'none'; frame-ancestors 'none'");
  response.headers.insert(response.headers.end(), {{"Referrer-Policy", "no-referrer"},
                                                   {"X-Content-Type-Options", "nosniff"},
                                                   {"Cross-Origin-Resource-Policy", "same-origin"},
                                                   {"Cache-Control", "no-store"}});
  return response;
}

/// "/KEY/route".
struct Address {
  std::string_view key;
  std::optional<std::string_view> route;  ///< nothing if the slash after the key is missing

  explicit Address(std::string_view path) : key(path.substr(path.starts_with('/') ? 1 : path.size())) {
    if (const std::size_t slash = key.find('/'); slash != std::string_view::npos) {
      route = key.substr(slash + 1);
      key = key.substr(0, slash);
    }
  }
};

bool takes_post(std::string_view route) {
  return is_among(route, {"play", "page/new", "page/setup", "page/odds"});
}

/// The odds stop with this when later ones are asked for.
struct Superseded {};

}  // namespace

class Server::Routes final : public http::Handler {
 public:
  explicit Routes(const Options& options)
      : listener(options.network_address.has_value(), options.port),
        keys(AddressKeys::for_game(options.game, options.new_keys)),
        host_(phrase("{}:{}", options.network_address.value_or("127.0.0.1"), listener.port())),
        port_(phrase(":{}", listener.port())),
        path_(options.game),
        shelves_{.here = options.shelves.here, .folders = options.shelves.folders, .takes_paths = false},
        live_(path_, fixed_members(),
              [this](Audience audience, std::int64_t revision) {
                listener.broadcast(static_cast<std::size_t>(audience), phrase(R"({{"revision":{}}})", revision));
              }),
        game_worker_([this] { live_.refresh(); }) {}

  [[nodiscard]] std::string address_for(const std::string& key) const { return phrase("http://{}/{}/", host_, key); }

  [[nodiscard]] std::variant<std::size_t, Response> admit(const http::Request& head) const override {
    const Address address(head.path);
    const auto audience = keys.opened_by(address.key);
    if (!audience) return guarded(Response::of(404, "", ""));
    // Another site's name, pointed at this computer, must not become one origin with these pages.
    const std::string host = lower(contains(head.host, ":") ? head.host : head.host + ":80");
    const bool is_ours =
        host == head.reached_at + port_ || (host == "localhost" + port_ && head.reached_at == "127.0.0.1");
    if (!is_ours || (head.origin && *head.origin != "http://" + head.host))
      return guarded(error_response(403, "this request comes from another site, or by another name for this computer"));
    if (!address.route) {
      Response moved = Response::of(308, "", "");
      moved.headers = {{"Location", phrase("/{}/", address.key)}};
      return guarded(std::move(moved));
    }
    if (takes_post(*address.route) && audience != Audience::referee)
      return guarded(error_response(403, "only the referee can do this"));
    const std::string method = takes_post(*address.route) ? "POST" : "GET";
    if (head.method != method) {
      Response refusal = error_response(405, phrase("this takes {}", method));
      refusal.headers = {{"Allow", method}};
      return guarded(std::move(refusal));
    }
    if (method == "GET") return std::size_t{0};
    return static_cast<std::size_t>(
        (is_among(*address.route, {"page/new", "page/setup"}) ? limits::upload_bytes : limits::request_bytes).most);
  }

  [[nodiscard]] Response too_large(std::size_t limit) const override {
    const bool is_upload = std::cmp_equal(limit, limits::upload_bytes.most);
    return guarded(error_response(
        413, limit == 0 ? "this takes no body" : describe(is_upload ? limits::upload_bytes : limits::request_bytes)));
  }

  void handle(http::Request request, http::Respond respond) override {
    const Address address(request.path);
    const Audience audience = keys.opened_by(address.key).value_or(Audience::players);
    const std::string route(address.route.value_or(""));
    if (auto response = fixed_response(route, audience)) return respond(guarded(std::move(*response)));
    const bool is_slow = is_among(route, {"page/odds", "page/report", "page/players-report"});
    (is_slow ? slow_worker_ : game_worker_)
        .add([this, route, audience, body = std::move(request.body), respond = std::move(respond)] {
          respond(guarded(answer(route, audience, body)));
        });
  }

  http::Listener listener;
  AddressKeys keys;

 private:
  [[nodiscard]] std::string fixed_members() const {
    Library library(shelves_);
    std::string members = R"(,"packs":)";
    JsonWriter(members).value(packs_json(library));
    JsonWriter(members += R"(,"players":)").value(address_for(keys.players));
    return members;
  }

  /// Nothing for a route that needs the game.
  [[nodiscard]] std::optional<Response> fixed_response(std::string_view route, Audience audience) const {
    const bool is_referee = audience == Audience::referee;
    if (is_among(route, {"state", "page/sheet"}) ||
        (is_referee &&
         (takes_post(route) || is_among(route, {"page/report", "page/players-report", "page/players-state"}))))
      return std::nullopt;
    if (route == "events") {
      Response stream = Response::of(200, "text/event-stream", "retry: 1000\n\n");
      stream.channel = static_cast<std::size_t>(audience);
      return stream;
    }
    if (route == "page/ping") return Response::of(204, "", "");
    if (route == "page/qr.svg") return Response::of(200, "image/svg+xml", qr_as_svg(address_for(keys.players)));
    constexpr std::string_view folder = "page/";
    const std::string_view own_page = is_referee ? "referee.html" : "players.html";
    const std::string_view file =
        route.starts_with(folder) && !route.ends_with(".html") ? route.substr(folder.size()) : "";
    return page_file(route.empty() ? own_page : file).value_or(error_response(404, "there is no such route"));
  }

  Response answer(std::string_view route, Audience audience, std::string_view body) try {
    if (route == "page/report") return battle_report(path_, Audience::referee);
    if (route == "page/players-report") return battle_report(path_, Audience::players);
    if (route == "page/odds") {
      return work_out_odds(path_, shelves_, body, [this](double) {
        if (slow_worker_.is_wanted_elsewhere()) throw Superseded{};
      });
    }
    live_.refresh();
    if (route == "play") return play_move(live_, shelves_, body);
    if (route == "page/new") return start_new_game(live_, path_, shelves_, body);
    if (route == "page/setup") return describe_setup(shelves_, body);
    if (route == "page/sheet") return rules_page(live_, audience);
    return {200, "application/json", live_.state(route == "state" ? audience : Audience::players)};
  } catch (const Superseded&) {
    return error_response(409, "a later request has taken the place of this one");
  } catch (const Error& error) {
    return audience == Audience::referee ? response_for(error) : error_response(404, "there is no game to show");
  } catch (const std::exception& error) {
    return error_response(500, audience == Audience::referee ? error.what() : "");
  }

  std::string host_;
  std::string port_;
  std::string path_;
  Shelves shelves_;
  LiveGame live_;  // only the game's worker may touch this
  Worker game_worker_;
  Worker slow_worker_;
};

Server::Server(const Options& options) : routes_(std::make_unique<Routes>(options)) {}

Server::~Server() = default;

std::string Server::referee_address() const {
  return routes_->address_for(routes_->keys.referee);
}

std::string Server::players_address() const {
  return routes_->address_for(routes_->keys.players);
}

void Server::run() {
  routes_->listener.run(*routes_);
}

}  // namespace murphy
