# Bash completion for chesshive. It reads the program's own help, so it is never out of date.
_chesshive() {
    local current=${COMP_WORDS[COMP_CWORD]} commands command word
    commands=$("$1" --help | sed -n 's/^  \([a-z][a-z-]*\) .*/\1/p')
    for word in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
        if [[ -z $command ]] && grep -qxF -e "$word" <<<"$commands"; then
            command=$word
        elif [[ -n $command && $word =~ ^[a-z]+$ ]] && "$1" --help | grep -q -e "^  $command $word "; then
            command+=" $word"
        fi
    done

    COMPREPLY=()
    if [[ $current == -* ]]; then
        word=$("$1" $command --help 2>/dev/null | sed -n 's/^  \(--[a-z-]*\) .*/\1/p')
        mapfile -t COMPREPLY < <(compgen -W "$word" -- "$current")
    elif [[ -z $command && ${COMP_WORDS[COMP_CWORD - 1]} != --* ]]; then
        mapfile -t COMPREPLY < <(compgen -W "$commands" -- "$current" | uniq)
    elif [[ -n $command && ${COMP_WORDS[COMP_CWORD - 1]} == "$command" ]]; then
        word=$("$1" --help | sed -n "s/^  $command \([a-z][a-z]*\) .*/\1/p")
        mapfile -t COMPREPLY < <(compgen -W "$word" -- "$current")
    fi
}
complete -o default -F _chesshive chesshive
