#!/bin/bash
# The command against the virtual devices. tests/vm/run starts this in the guest.
set -u
texeleye=$PWD/$BUILD/texeleye example=$PWD/$BUILD/examples/camera_filter
small=(--size 320x180)
cd /tmp || exit
v4l2-ctl -d 0 -c osd_text_mode=2

# Waits up to a minute for a command to succeed.
await() {
    local deadline=$((SECONDS + 60))
    until "$@"; do
        ((SECONDS < deadline)) || return
        sleep 0.2
    done
}
has_lines() { (($(wc -l <results) >= $1)); }
screen_is_console() { vm-screenshot now.ppm && cmp -s console.ppm now.ppm; }
screen_is_taken() { ! screen_is_console; }

# With job control on, a background job does not ignore SIGINT.
start() {
    : >results
    set -m
    "$@" >results 2>messages &
    running=$!
    set +m
}

info_lists_the_devices() {
    "$texeleye" info >results 2>messages
    [[ $(grep -c '"kind":"camera"' results) == 2 ]]
    grep -q '{"format":"yuyv","width":640,"height":480,"fps":25}' results
    grep -q '"connector":"Virtual-1","width":640,"height":480' results
}

# The eight bars have seven edges between them, and nothing else.
the_main_job_finds_the_bars() {
    "$texeleye" run /dev/video1 gray,gaussian,sobel,threshold:value=20 "${small[@]}" --frames 1 \
        --control osd_text_mode=2 -o edges.pgm >results 2>messages
    grep -q '"time":' results
    [[ $(tail -c 320 edges.pgm | od -An -v -w1 -tu1 | uniq | grep -c 255) == 7 ]]
}

it_reconnects_and_ctrl_c_leaves_whole_frames() {
    start "$texeleye" run /dev/video0 gray "${small[@]}" -o recording.y4m
    await has_lines 3
    v4l2-ctl -d 0 -c disconnect=1 || :
    await grep -q 'is back' messages
    grep -q unplugged messages
    await has_lines $(($(wc -l <results) + 3))
    kill -INT "$running"
    wait "$running"
    local header frames
    header=$(head -n 1 recording.y4m | wc -c)
    frames=$(grep -ac FRAME recording.y4m)
    ((frames == $(wc -l <results)))
    ((($(stat -c %s recording.y4m) - header) % (frames * 320 * 90) == frames * 6))
}

it_survives_a_stall() {
    start "$texeleye" run /dev/video0 gray "${small[@]}"
    await has_lines 1
    v4l2-ctl -d 0 -c percentage_of_dropped_buffers=100
    await grep -q stalled messages
    v4l2-ctl -d 0 -c percentage_of_dropped_buffers=0
    await grep -q 'is back' messages
    kill -TERM "$running"
    wait "$running"
}

the_console_returns_after_any_signal() {
    vm-screenshot console.ppm
    for signal in INT KILL; do
        start "$texeleye" run /dev/video0 invert "${small[@]}" -o kms:
        await has_lines 3
        screen_is_taken
        kill -"$signal" "$running"
        wait "$running" 2>/dev/null || [[ $signal == KILL ]]
        await screen_is_console
    done
}

the_example_shows_the_camera() {
    vm-screenshot console.ppm
    start "$example" /dev/video0
    await screen_is_taken
    kill -INT "$running"
    wait "$running"
    screen_is_console
}

passed=0 failed=0
for check in info_lists_the_devices the_main_job_finds_the_bars \
    it_reconnects_and_ctrl_c_leaves_whole_frames it_survives_a_stall \
    the_console_returns_after_any_signal the_example_shows_the_camera; do
    (
        running=
        trap 'echo "command.sh:$LINENO: in $check: $BASH_COMMAND"; cat messages; kill -KILL $running' ERR
        set -eE
        "$check"
    )
    # shellcheck disable=SC2181 # Inside a condition, set -e would be ignored.
    (($? == 0 ? ++passed : ++failed))
done
echo "command.sh: $passed passed, $failed failed"
((failed == 0))
