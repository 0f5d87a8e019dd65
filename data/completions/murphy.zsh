#compdef murphy
# Completion for murphy in zsh.
_murphy() {
  local -a candidates
  candidates=(${(f)"$("${words[1]}" completions -- "${(@Q)words[2,CURRENT]}" 2>/dev/null)"})
  compadd -M 'm:{a-zA-Z}={A-Za-z}' -a candidates || _files
}
if [[ $funcstack[1] == _murphy ]]; then
  _murphy "$@"
else
  compdef _murphy murphy
fi
