# Completion for murphy in bash.
_murphy() {
  local -a words
  local line=${COMP_LINE:0:COMP_POINT} candidate
  read -ra words <<<"$line"
  [[ $line == *[[:space:]] ]] && words+=("")
  local current=${words[${#words[@]} - 1]}
  # bash starts a new word after a colon, so PACK: is taken off what replaces it.
  local typed=
  [[ $current == *:* && $COMP_WORDBREAKS == *:* ]] && typed=${current%:*}:
  COMPREPLY=()
  while IFS= read -r candidate; do
    COMPREPLY+=("$(printf %q "${candidate#"$typed"}")")
  done < <("$1" completions -- "${words[@]:1}" 2>/dev/null)
}
complete -o default -F _murphy murphy
