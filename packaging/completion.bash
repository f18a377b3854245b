# Bash completion for texeleye, written by `make docs`.
_texeleye() {
    local line=${COMP_LINE:0:COMP_POINT} words='' kept=''
    local word=${line##*[[:space:]]} piece=${line##*[[:space:]:=]}
    local stage=${word##*,}
    if ((COMP_CWORD == 1)); then
        words=' bench check info life localize manual map ops plan recover run sense stereo'
    elif [[ $word == -* ]]; then
        case ${COMP_WORDS[1]} in
        bench) words=' --json --size --colour --seconds' ;;
        check) words='' ;;
        info) words='' ;;
        life) words=' --size --steps --rule --wrap --every --fps --output' ;;
        localize) words=' --start --particles --seed --output --trajectory' ;;
        manual) words=' --completion' ;;
        map) words=' --poses --resolution --max-range --output --trajectory' ;;
        ops) words=' --markdown' ;;
        plan) words=' --from --to --scenarios --radius --allow-unknown --costs --method --explain --smooth --output' ;;
        recover) words=' --iterations --refinements --output' ;;
        run) words=' --output --frames --size --format --fps --stride --range --matrix --live --control --watch --stats --explain' ;;
        sense) words=' --rate --seed --output' ;;
        stereo) words=' --output --show --disparities --min-disparity --fast --sparse --min-confidence --speckle-size --whole-pixels --calibration --focal --baseline --side-by-side --frames --size --format --fps --stride --range --matrix --live --control --probe --level --iteration --plot --levels --iterations --coarse-iterations --step-penalty --jump-penalty --max-megabytes --dry-run --explain' ;;
        esac
        words+=' --device --disable --max-texture-size --help'
    elif [[ ${COMP_WORDS[1]} == @(ops|bench) || $line =~ \ run\ +[^\ ]+\ +[^\ ]*$ ]]; then
        compopt -o nospace 2>/dev/null
        kept=${piece%"${piece##*,}"}
        case $stage in
        *=) ;;
        adaptive:*) words=' size= offset= method=' ;;
        background:*) words=' rate= threshold= output=' ;;
        bilateral:*) words=' size= sigma_color= sigma_space= border=' ;;
        blend:*) words=' with= weight=' ;;
        blobs:*) words=' min_area= max=' ;;
        box:*) words=' size= border=' ;;
        canny:*) words=' low= high= l2=' ;;
        circles:*) words=' min_radius= max_radius= min_score= max=' ;;
        close:*) words=' size=' ;;
        convolve:*) words=' kernel= width= scale= offset= border=' ;;
        copy:*) words='' ;;
        corners:*) words=' threshold= grid= per_cell= max=' ;;
        crop:*) words=' x= y= width= height=' ;;
        denoise:*) words=' h= patch= search= sigma=' ;;
        difference:*) words=' with=' ;;
        dilate:*) words=' size=' ;;
        distance:*) words=' scale= squared=' ;;
        draw:*) words=' with= thickness=' ;;
        equalize:*) words='' ;;
        erode:*) words=' size=' ;;
        flip:*) words=' direction=' ;;
        gaussian:*) words=' size= sigma= sigma_y= border=' ;;
        gray:*) words='' ;;
        histogram:*) words=' mask= method=' ;;
        hsv:*) words=' min_hue= max_hue= min_saturation= max_saturation= min_value= max_value=' ;;
        invert:*) words='' ;;
        life:*) words=' steps= rule= wrap= keep= population=' ;;
        lines:*) words=' votes= rho= theta= min_theta= max_theta= suppress= max=' ;;
        median:*) words=' size=' ;;
        noise:*) words='' ;;
        open:*) words=' size=' ;;
        recall:*) words=' with=' ;;
        resize:*) words=' width= height= method=' ;;
        rotate:*) words=' degrees=' ;;
        save:*) words=' as=' ;;
        segments:*) words=' min_length= max_gap= votes= min_theta= max_theta= max=' ;;
        shader:*) words=' file= code= iterations= output_width= output_height=' ;;
        shadercl:*) words=' file= code= iterations= output_width= output_height=' ;;
        sobel:*) words=' scale= border=' ;;
        stats:*) words='' ;;
        threshold:*) words=' value=' ;;
        warp:*) words=' matrix= corners= width= height=' ;;
        undistort:*) words=' calibration= rectify=' ;;
        *) words=' adaptive background bilateral blend blobs box canny circles close convolve copy corners crop denoise difference dilate distance draw equalize erode flip gaussian gray histogram hsv invert life lines median noise open recall resize rotate save segments shader shadercl sobel stats threshold warp undistort' ;;
        esac
    fi
    mapfile -t COMPREPLY < <(compgen -P "$kept" -W "$words" -- "${piece#"$kept"}")
}
complete -o default -F _texeleye texeleye
