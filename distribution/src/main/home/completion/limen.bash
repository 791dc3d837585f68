# Tab completion of limen for bash 3.2 and later. Source this file, for instance from ~/.bashrc.
# It asks Limen itself, so the words and options of plugins complete too.

_limen() {
  local words=() word offer at glue=
  # Bash breaks a word at = and :, and leaves ~ and escaped spaces as they were typed.
  for ((at = 0; at <= COMP_CWORD; at++)); do
    word=${COMP_WORDS[at]//\\ / }
    [[ $word == \~/* ]] && word=$HOME${word#\~}
    if [[ $word == [=:] || ($glue && $word) ]]; then
      words[${#words[@]} - 1]+=$word
    else
      words+=("$word")
    fi
    [[ $word == [=:] ]] && glue=1 || glue=
  done

  local files=
  COMPREPLY=()
  while IFS= read -r offer; do
    if [[ $offer == :files ]]; then files=1; else COMPREPLY+=("$offer"); fi
  done < <("${words[0]}" complete -- "${words[@]:1}" 2>/dev/null </dev/null)
  # With no offer, '-o default' has bash complete a file name.
  [[ $files || ${#COMPREPLY[@]} -gt 0 ]] || compopt +o default 2>/dev/null
  return 0
}

complete -o default -F _limen limen
