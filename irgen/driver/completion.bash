# shellcheck shell=bash
# Bash completion for ppc. The options are read from ppc --help.
_ppc() {
  local word=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]} choices
  if [[ $previous == -target ]]; then
    choices=$("$1" --help | tail -n 1 | tr -d ,)
  elif [[ $word == -* ]]; then
    choices="$("$1" --help | awk '/^  -/ { sub(/=CPU/, "=native", $1); print $1 }') -O1 -O2 -O3"
  fi
  mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}
complete -o default -F _ppc ppc
