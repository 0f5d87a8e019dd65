#include "http.hpp"

#include <algorithm>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/signal_set.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/write.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/string_body.hpp>
#include <chrono>
#include <limits>
#include <set>
#include <tuple>

#include "murphy/base/error.hpp"
#include "murphy/base/platform.hpp"
#include "murphy/base/text.hpp"

namespace murphy::http {
namespace {

namespace asio = boost::asio;
namespace beast = boost::beast;
using asio::ip::tcp;
using Trouble = boost::system::error_code;
using namespace std::chrono_literals;

/// A connection that sends or takes nothing for this long is dropped. An event stream may be quiet for ever.
constexpr auto patience = 5s;

class Connection;

/// What the connections share.
struct Hub {
  Handler* handler = nullptr;
  std::set<Connection*> connections;
};

std::string text_of(beast::string_view view) {
  return {view.data(), view.size()};
}

std::string head_of(const Response& response, bool stays_open, bool is_chunked) {
  std::string head = phrase("HTTP/1.1 {} {}\r\n", response.status,
                            text_of(beast::http::obsolete_reason(beast::http::int_to_status(response.status))));
  if (!response.type.empty()) head += phrase("Content-Type: {}\r\n", response.type);
  if (!response.channel && response.status != 204) head += phrase("Content-Length: {}\r\n", response.body->size());
  if (is_chunked) head += "Transfer-Encoding: chunked\r\n";
  for (const auto& [name, value] : response.headers) head += phrase("{}: {}\r\n", name, value);
  return head + (stays_open ? "\r\n" : "Connection: close\r\n\r\n");
}

std::string as_chunk(std::string_view bytes) {
  return phrase("{:x}\r\n{}\r\n", bytes.size(), bytes);
}

/// Each step starts the next when it is done. The connection lives for as long as one is under way.
class Connection : public std::enable_shared_from_this<Connection> {
 public:
  Connection(tcp::socket socket, asio::ip::address peer, std::shared_ptr<Hub> hub)
      : socket_(std::move(socket)), timer_(socket_.get_executor()), peer_(std::move(peer)), hub_(std::move(hub)) {
    hub_->connections.insert(this);
  }
  Connection(const Connection&) = delete;
  Connection& operator=(const Connection&) = delete;
  ~Connection() { hub_->connections.erase(this); }

  [[nodiscard]] const asio::ip::address& peer() const { return peer_; }

  void read_head() {
    // The limit is set once the route is known. Boost 1.74 takes "none" for a limit of nothing.
    parser_.emplace().body_limit(std::numeric_limits<std::uint64_t>::max());
    expire_in(patience);
    beast::http::async_read_header(socket_, buffer_, *parser_,
                                   [self = shared_from_this()](Trouble trouble, std::size_t) {
                                     trouble ? self->give_up(trouble) : self->admit();
                                   });
  }

  void send_event(std::size_t channel, const std::shared_ptr<const std::string>& event) {
    if (channel_ != channel) return;
    next_event_ = event;
    if (!is_writing_) write_event();
  }

 private:
  void expire_in(std::chrono::seconds time) {
    timer_.expires_after(time);
    timer_.async_wait([weak = weak_from_this()](Trouble cancelled) {
      const auto self = weak.lock();
      if (self && !cancelled && self->timer_.expiry() <= std::chrono::steady_clock::now()) self->close();
    });
  }

  void wait_for_ever() { timer_.expires_at(std::chrono::steady_clock::time_point::max()); }

  void close() {
    Trouble ignored;
    std::ignore = socket_.close(ignored);
  }

  void give_up(Trouble trouble) {
    namespace wire = beast::http;
    if (trouble == wire::error::body_limit) return write(hub_->handler->too_large(limit_), false);
    const bool is_malformed = trouble.category() == wire::make_error_code(wire::error::bad_target).category() &&
                              trouble != wire::error::end_of_stream && trouble != wire::error::partial_message;
    is_malformed ? write(Response::of(400, "", ""), false) : close();
  }

  void admit() {
    const auto& head = parser_->get();
    const std::string target = text_of(head.target());
    Trouble gone;
    request_ = {text_of(head.method_string()), target.substr(0, target.find('?')),
                head.count("Host") == 1 ? text_of(head["Host"]) : "",
                head.count("Origin") > 0 ? std::optional(text_of(head["Origin"])) : std::nullopt,
                socket_.local_endpoint(gone).address().to_string()};
    auto verdict = hub_->handler->admit(request_);
    if (auto* refusal = std::get_if<Response>(&verdict)) return write(std::move(*refusal), false);
    limit_ = std::get<std::size_t>(verdict);
    if (parser_->content_length().value_or(0) > limit_) return write(hub_->handler->too_large(limit_), false);
    parser_->body_limit(limit_);
    const bool waits = head.version() >= 11 && beast::iequals(head["Expect"], "100-continue") && !parser_->is_done();
    waits ? invite_body() : read_body();
  }

  void invite_body() {
    static constexpr std::string_view invitation = "HTTP/1.1 100 Continue\r\n\r\n";
    asio::async_write(
        socket_, asio::buffer(invitation.data(), invitation.size()),
        [self = shared_from_this()](Trouble trouble, std::size_t) { trouble ? self->close() : self->read_body(); });
  }

  void read_body() {
    if (parser_->is_done()) return hand_over();
    // A large body may take its time, as long as it comes at a fair rate.
    constexpr std::size_t fair_share = 65'536;
    if (const std::size_t read = parser_->get().body().size(); read == 0 || read >= read_when_renewed_ + fair_share) {
      read_when_renewed_ = read;
      expire_in(patience);
    }
    buffer_.reserve(std::min(fair_share, limit_));
    beast::http::async_read_some(socket_, buffer_, *parser_, [self = shared_from_this()](Trouble trouble, std::size_t) {
      trouble ? self->give_up(trouble) : self->read_body();
    });
  }

  void hand_over() {
    wait_for_ever();
    const bool stays_open = parser_->keep_alive() && parser_->get().version() >= 11;
    request_.body = std::move(parser_->get().body());
    // A Connection must be destroyed on this thread, so the worker moves its pointer into the answer that it posts.
    auto share = std::make_shared<std::shared_ptr<Connection>>(shared_from_this());
    hub_->handler->handle(std::move(request_), [share, stays_open, loop = socket_.get_executor()](Response response) {
      asio::post(loop, [self = std::move(*share), stays_open, answer = std::move(response)]() mutable {
        self->write(std::move(answer), stays_open);
      });
    });
  }

  void write(Response response, bool stays_open) {
    constexpr std::size_t bytes_a_second = 100'000;
    response_ = std::move(response);
    // Some clients give a stream to their caller only at the end of a chunk, or of a full buffer.
    is_chunked_ = response_.channel && parser_->get().version() >= 11;
    head_ = head_of(response_, stays_open && !response_.channel, is_chunked_);
    if (parser_->get().method() == beast::http::verb::head) {
      stays_open = stays_open && !response_.channel;
      response_ = Response::of(response_.status, "", "");
    } else if (is_chunked_) {
      response_.body = std::make_shared<const std::string>(as_chunk(*response_.body));
    }
    channel_ = response_.channel;
    is_writing_ = true;
    expire_in(patience + std::chrono::seconds(response_.body->size() / bytes_a_second));
    const std::array<asio::const_buffer, 2> parts = {asio::buffer(head_), asio::buffer(*response_.body)};
    asio::async_write(socket_, parts, [self = shared_from_this(), stays_open](Trouble trouble, std::size_t) {
      self->response_ = {};
      trouble ? self->close() : self->go_on(stays_open);
    });
  }

  void go_on(bool stays_open) {
    if (channel_) {
      write_event();
    } else if (stays_open) {
      return read_head();
    } else {
      // To close on bytes that have not been read would reset the connection, and lose the answer.
      Trouble ignored;
      std::ignore = socket_.shutdown(tcp::socket::shutdown_send, ignored);
      expire_in(2s);
    }
    discard_input();
  }

  /// This also notices that a page has gone.
  void discard_input() {
    constexpr std::size_t chunk = 4'096;
    buffer_.clear();
    socket_.async_read_some(buffer_.prepare(chunk), [self = shared_from_this()](Trouble trouble, std::size_t) {
      trouble ? self->close() : self->discard_input();
    });
  }

  void write_event() {
    is_writing_ = next_event_ != nullptr;
    if (!is_writing_) return wait_for_ever();
    expire_in(patience);
    auto event = std::exchange(next_event_, nullptr);
    if (is_chunked_) event = std::make_shared<const std::string>(as_chunk(*event));
    asio::async_write(socket_, asio::buffer(*event), [self = shared_from_this(), event](Trouble trouble, std::size_t) {
      trouble ? self->close() : self->write_event();
    });
  }

  tcp::socket socket_;
  asio::steady_timer timer_;
  asio::ip::address peer_;
  std::shared_ptr<Hub> hub_;

  beast::flat_buffer buffer_{1U << 17U};
  std::optional<beast::http::request_parser<beast::http::string_body>> parser_;
  std::size_t limit_ = 0;
  std::size_t read_when_renewed_ = 0;
  Request request_;

  Response response_;
  std::string head_;
  bool is_writing_ = false;
  bool is_chunked_ = false;
  std::optional<std::size_t> channel_;
  std::shared_ptr<const std::string> next_event_;
};

}  // namespace

class Listener::Loop {
 public:
  void accept() {
    acceptor.async_accept([this](Trouble trouble, tcp::socket socket) {
      if (!trouble) {
        welcome(std::move(socket));
        return accept();
      }
      // Most likely there is no descriptor to spare, and one will come free.
      pause.expires_after(100ms);
      pause.async_wait([this](Trouble) { accept(); });
    });
  }

  asio::io_context context{1};
  std::shared_ptr<Hub> hub = std::make_shared<Hub>();
  tcp::acceptor acceptor{context};
  asio::steady_timer pause{context};
  asio::signal_set signals{context, SIGINT, SIGTERM};

 private:
  /// No one phone may take all the connections, and some descriptors are always left for the game's file.
  void welcome(tcp::socket socket) const {
    Trouble gone;
    const asio::ip::address peer = socket.remote_endpoint(gone).address();
    const auto same_peer = [&](const Connection* other) { return other->peer() == peer; };
    if (gone || limits::connections.exceeded_by(hub->connections.size() + 1) ||
        (!peer.is_loopback() &&
         limits::peer_connections.exceeded_by(std::ranges::count_if(hub->connections, same_peer) + 1)))
      return;
    std::ignore = socket.set_option(tcp::no_delay(true), gone);
    std::ignore = socket.set_option(asio::socket_base::keep_alive(true), gone);
    std::make_shared<Connection>(std::move(socket), peer, hub)->read_head();
  }
};

Response Response::of(unsigned status, std::string type, std::string body) {
  return {status, std::move(type), std::make_shared<const std::string>(std::move(body))};
}

Listener::Listener(bool on_every_address, std::uint16_t port) try : loop_(std::make_unique<Loop>()) {
  loop_->acceptor = {loop_->context,
                     {on_every_address ? asio::ip::address_v4::any() : asio::ip::address_v4::loopback(), port},
                     platform::reuses_addresses};
} catch (const boost::system::system_error& error) {
  const bool is_taken = error.code() == asio::error::address_in_use;
  fail(Blame::file, openly({.message = phrase("cannot listen on port {}: {}", port,
                                              is_taken ? "another program is using it" : error.code().message()),
                            .remedy = Remedy::change_port}));
}

Listener::~Listener() = default;

std::uint16_t Listener::port() const {
  return loop_->acceptor.local_endpoint().port();
}

void Listener::run(Handler& handler) {
  loop_->hub->handler = &handler;
  loop_->signals.async_wait([this](Trouble, int) { loop_->context.stop(); });
  loop_->accept();
  loop_->context.run();
}

void Listener::broadcast(std::size_t channel, std::string data) {
  const auto event = std::make_shared<const std::string>("data: " + std::move(data) + "\n\n");
  asio::post(loop_->context, [this, channel, event] {
    for (Connection* connection : loop_->hub->connections) connection->send_event(channel, event);
  });
}

}  // namespace murphy::http
