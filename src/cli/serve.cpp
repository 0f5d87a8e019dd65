// murphy serve
#include "murphy/base/json_writer.hpp"
#include "murphy/cli/advice.hpp"
#include "murphy/cli/commands.hpp"
#include "murphy/cli/console.hpp"
#include "murphy/render/qr.hpp"
#include "murphy/serve/server.hpp"

namespace murphy {
namespace {

constexpr std::int64_t usual_port = 8066;

std::string addresses_text(const Server::Addresses& addresses, const Words& networks, const Style& style) {
  const bool for_phones = !networks.empty();
  std::string out;
  // The sides come first, so that the codes are what is left on a small screen.
  for (const auto& [side, address] : addresses.sides) {
    style.paint(out, Ink::strong, phrase("For {} alone:", side));
    out += phrase("\n  {}\n\n", address);
  }
  for (const auto& [heading, address] :
       {std::pair("For the referee alone:", addresses.referee), {"For all the players:", addresses.players}}) {
    style.paint(out, Ink::strong, heading);
    out += phrase("\n  {}\n{}\n", address, for_phones ? qr_for_terminal(address, style) : "");
  }
  style.paragraph(out, "", Ink::quiet,
                  for_phones ? "Scan your own code first, and then turn this screen away. Your page has a code for the "
                               "players, and one for each side."
                             : "Only this computer can open these. For phones, add --lan.");
  if (networks.size() > 1) {
    style.paragraph(
        out, "", Ink::quiet,
        phrase("This computer is on other networks too. For a phone on one of those, put {} in place of {}.",
               listed(Words(networks.begin() + 1, networks.end()), "or"), networks.front()));
  }
  style.paragraph(out, "", Ink::quiet, "Ctrl-C stops Murphy. Every move is saved as it is made.");
  return out;
}

void serve(Invocation& call, const Parsed& parsed) {
  const View view = view_from(parsed, call);
  Server::Options options{
      call.game_path(), call.shelves(), std::nullopt,
      static_cast<std::uint16_t>(number_in(parsed.options, "port", {0, UINT16_MAX}).value_or(usual_port)),
      parsed.has("new-keys")};
  if (path_exists(options.game)) call.game();
  const Words networks = parsed.has("lan") ? addresses_on_local_networks() : Words();
  if (!networks.empty()) options.network_address = networks.front();
  if (parsed.has("lan") && !options.network_address)
    fail_openly(Blame::file, "this computer is on no network. Join one, or a phone's hotspot, and try again");
  Server server(options);
  const Server::Addresses addresses = server.addresses();
  if (view.format == Format::json) {
    print(json_line(
        [&](JsonWriter& out) { write_players_addresses(out.member("referee", addresses.referee), addresses); }));
  } else {
    print(addresses_text(addresses, networks, view.style));
  }
  if (parsed.has("open") && !open_in_browser(addresses.referee))
    warn({.message = "no browser could be started, so open the referee's address yourself",
          .severity = Severity::warning},
         call);
  server.run();
}

}  // namespace

void serve_command(Invocation& call, Usage& usage) {
  const Options own = {
      {"lan", "", "Let phones on the local network in, and show QR codes"},
      {"open", "", "Open the referee's page in a browser"},
      {"port", "N", phrase("Listen on this port, or with 0 on any that is free (default {})", usual_port)},
      {"new-keys", "", "Change every address, and shut out whoever has the old ones"}};
  usage.groups = {{"Options", own + options_named({"game", "packs", "format", "color"})}};
  usage.examples = {"murphy serve --open", "murphy serve --lan"};
  usage.run = [&call](const Parsed& parsed) { serve(call, parsed); };
}

}  // namespace murphy
