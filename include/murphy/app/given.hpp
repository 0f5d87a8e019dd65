#pragma once

#include "murphy/chance/typed.hpp"
#include "murphy/engine/arguments.hpp"
#include "murphy/engine/viewer.hpp"

/// Reading the values of Murphy's own options, which every front end gets as text. A bad value throws an Error that
/// names its option.
namespace murphy {

/// Put before the name of one of Murphy's options, this gives a spelling that no pack can take: `--murphy.seed`.
inline constexpr std::string_view own_prefix = "murphy.";

std::string_view without_own_prefix(std::string_view name);

/// From the options "to", "secret" and "public", of which only one may be given.
Audience audience_in(const Given& options, Audience usual = {});

std::optional<std::string> text_in(const Given& options, std::string_view name);
/// From every time that the option was given, split at commas.
Words list_in(const Given& options, std::string_view name);
std::optional<std::int64_t> number_in(const Given& options, std::string_view name, Range bounds);
/// The position of its value among the choices.
std::optional<std::size_t> choice_in(const Given& options, std::string_view name, const Words& choices);

/// The options "dice" and "card", either of which may end in "ask".
Typed typed_in(const Given& options);

/// `option` is empty for a number that is no option's.
std::int64_t whole_number(std::string_view word, Range bounds, std::string_view option = "");

}  // namespace murphy
