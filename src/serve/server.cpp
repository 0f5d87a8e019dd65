// Who may ask for what, and on which thread it is answered.
#include "murphy/serve/server.hpp"

#include <algorithm>

#include "http.hpp"
#include "keys.hpp"
#include "murphy/base/json_writer.hpp"
#include "murphy/render/qr.hpp"
#include "worker.hpp"

namespace murphy {
namespace {

using http::Response;
using Pace = PageRoutes::Needs::Pace;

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

Response response_for(PageRoutes::Answer answer) {
  Response response{answer.status, std::move(answer.type), std::move(answer.body)};
  if (!answer.download.empty())
    response.headers.emplace_back("Content-Disposition", phrase(R"(attachment; filename="{}")", answer.download));
  if (answer.is_sheet)
    response.headers.emplace_back("Content-Security-Policy",
                                  "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'");
  return guarded(std::move(response));
}

Response refusal(unsigned status, std::string_view message) {
  return response_for(PageRoutes::Answer::error(status, message));
}

Response unknown_key() {
  return guarded(Response::of(404, "", ""));
}

/// The odds stop with this when later ones are asked for.
struct Superseded {};

}  // namespace

class Server::Routes final : public http::Handler {
 public:
  explicit Routes(const Options& options)
      : listener(options.network_address.has_value(), options.port),
        keys_(options.game, options.new_keys),
        host_(phrase("{}:{}", options.network_address.value_or("127.0.0.1"), listener.port())),
        port_(phrase(":{}", listener.port())),
        page_(options.game, options.shelves,
              {.changed = [this](const Viewer& viewer, std::int64_t revision) { announce(viewer, revision); },
               .seated = [this](const PageRoutes::Seating& seating) { seat(seating); }}),
        game_worker_([this] { page_.refresh(); }) {}

  [[nodiscard]] Addresses addresses() const {
    const auto holders = keys_.holders();
    Addresses all{address_for(holders[0]), address_for(holders[1])};
    for (const auto& holder : std::span(holders).subspan(2))
      all.sides.emplace_back(holder.viewer.side(), address_for(holder));
    return all;
  }

  [[nodiscard]] std::variant<std::size_t, Response> admit(const http::Request& head) const override {
    const Address address(head.path);
    const auto holder = keys_.opened_by(address.key);
    if (!holder) return unknown_key();
    // Another site's name, pointed at this computer, must not become one origin with these pages.
    const std::string host = lower(contains(head.host, ":") ? head.host : head.host + ":80");
    const bool is_ours =
        host == head.reached_at + port_ || (host == "localhost" + port_ && head.reached_at == "127.0.0.1");
    if (!is_ours || (head.origin && *head.origin != "http://" + head.host))
      return refusal(403, "this request comes from another site, or by another name for this computer");
    if (!address.route) {
      Response moved = Response::of(308, "", "");
      moved.headers = {{"Location", phrase("/{}/", address.key)}};
      return guarded(std::move(moved));
    }
    const limits::Limit* body = PageRoutes::needs_of(*address.route).body;
    if (body != nullptr && !holder->viewer.is_referee()) return refusal(403, "only the referee can do this");
    const std::string method = body != nullptr ? "POST" : "GET";
    if (head.method == method || (body == nullptr && head.method == "HEAD"))
      return static_cast<std::size_t>(body != nullptr ? body->most : 0);
    Response wrong = refusal(405, phrase("this takes {}", method));
    wrong.headers.emplace_back("Allow", body != nullptr ? "POST" : "GET, HEAD");
    return wrong;
  }

  [[nodiscard]] Response too_large(std::size_t limit) const override {
    const bool is_upload = std::cmp_equal(limit, limits::upload_bytes.most);
    return refusal(
        413, limit == 0 ? "this takes no body" : describe(is_upload ? limits::upload_bytes : limits::request_bytes));
  }

  void handle(http::Request request, http::Respond respond) override {
    const Pace pace = PageRoutes::needs_of(Address(request.path).route.value_or("")).pace;
    if (pace == Pace::at_once) return respond(answer(request));
    (pace == Pace::slow ? slow_worker_ : game_worker_)
        .add([this, request = std::move(request), respond = std::move(respond)] { respond(answer(request)); });
  }

  http::Listener listener;

 private:
  [[nodiscard]] std::string address_for(const AddressKeys::Holder& holder) const {
    return phrase("http://{}/{}/", host_, holder.key);
  }

  void announce(std::size_t channel, std::int64_t revision) {
    listener.broadcast(channel,
                       std::string(trim(json_line([&](JsonWriter& out) { out.member("revision", revision); }))));
  }

  void announce(const Viewer& viewer, std::int64_t revision) {
    if (const auto holder = keys_.held_by(viewer)) announce(holder->channel, revision);
  }

  /// A page whose key no longer opens anything gets one last event, so that it finds that out.
  void seat(const PageRoutes::Seating& seating) {
    const auto before = keys_.holders();
    keys_.seat(seating);
    const auto now = keys_.holders();
    for (const auto& holder : before) {
      if (std::ranges::count(now, holder.channel, &AddressKeys::Holder::channel) == 0) announce(holder.channel, 0);
    }
  }

  /// Nothing for a route that has nothing to do with keys or connections.
  [[nodiscard]] std::optional<Response> own_response(std::string_view route, const AddressKeys::Holder& holder) const {
    if (route == "events") {
      Response stream = Response::of(200, "text/event-stream", "retry: 1000\n\n");
      stream.channel = holder.channel;
      return stream;
    }
    if (!holder.viewer.is_referee()) return std::nullopt;
    if (route == "page/addresses")
      return Response::of(200, "application/json",
                          json_line([&](JsonWriter& out) { write_players_addresses(out, addresses()); }));
    // By its key, since the sides may have changed since the page asked for their addresses.
    constexpr std::string_view codes = "page/qr/";
    const auto shown = route.starts_with(codes) ? keys_.opened_by(route.substr(codes.size())) : std::nullopt;
    return shown ? std::optional(Response::of(200, "image/svg+xml", qr_as_svg(address_for(*shown)))) : std::nullopt;
  }

  Response answer(const http::Request& request) try {
    const Address address(request.path);
    const std::string_view route = address.route.value_or("");
    const auto holder = keys_.opened_by(address.key);
    if (!holder) return unknown_key();
    if (auto response = own_response(route, *holder)) return guarded(std::move(*response));
    PageRoutes::Answer given = page_.answer(route, request.body, holder->viewer, [this](double) {
      if (slow_worker_.is_wanted_elsewhere()) throw Superseded{};
    });
    // To answer, it may have found that another game has taken this one's place.
    return keys_.opened_by(address.key) ? response_for(std::move(given)) : unknown_key();
  } catch (const Superseded&) {
    return refusal(409, "a later request has taken the place of this one");
  }

  AddressKeys keys_;
  std::string host_;
  std::string port_;
  PageRoutes page_;
  Worker game_worker_;
  Worker slow_worker_;
};

Server::Server(const Options& options) : routes_(std::make_unique<Routes>(options)) {}
Server::~Server() = default;

Server::Addresses Server::addresses() const {
  return routes_->addresses();
}

void Server::run() {
  routes_->listener.run(*routes_);
}

void write_players_addresses(JsonWriter& out, const Server::Addresses& addresses) {
  out.member("players", addresses.players).member("sides", [&] {
    for (const auto& [side, address] : addresses.sides) out.member(side, address);
  });
}

}  // namespace murphy
