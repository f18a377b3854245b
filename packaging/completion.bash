# Bash completion for texeleye, written by `make docs`.
_texeleye() {
    local line=${COMP_LINE:0:COMP_POINT} words='' kept=''
    local word=${line##*[[:space:]]} piece=${line##*[[:space:]:=]}
    local stage=${word##*,}
    if ((COMP_CWORD == 1)); then
        words=' manual ops run'
    elif [[ $word == -* ]]; then
        case ${COMP_WORDS[1]} in
        manual) words=' --completion' ;;
        ops) words=' --markdown' ;;
        run) words=' --output --frames --size --format --fps --stride --range --matrix --live --control --watch --stats --explain' ;;
        esac
        words+=' --device --disable --max-texture-size --help'
    elif [[ ${COMP_WORDS[1]} == @(ops|bench) || $line =~ \ run\ +[^\ ]+\ +[^\ ]*$ ]]; then
        compopt -o nospace 2>/dev/null
        kept=${piece%"${piece##*,}"}
        case $stage in
        *=) ;;
        copy:*) words='' ;;
        gaussian:*) words=' size= sigma= sigma_y= border=' ;;
        gray:*) words='' ;;
        invert:*) words='' ;;
        recall:*) words=' with=' ;;
        save:*) words=' as=' ;;
        sobel:*) words=' scale= border=' ;;
        stats:*) words='' ;;
        threshold:*) words=' value=' ;;
        undistort:*) words=' calibration= rectify=' ;;
        *) words=' copy gaussian gray invert recall save sobel stats threshold undistort' ;;
        esac
    fi
    mapfile -t COMPREPLY < <(compgen -P "$kept" -W "$words" -- "${piece#"$kept"}")
}
complete -o default -F _texeleye texeleye
