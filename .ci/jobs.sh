# Runs shell functions side by side. Each one's output is shown in one piece, and the first that failed ends the run.
scratch=$(mktemp -d)
declare -A pids titles

stop_jobs() {
  for pid in "${pids[@]}"; do kill -- "-$pid" 2>/dev/null || true; done
  wait
  rm -rf "$scratch"
}
trap stop_jobs EXIT

# begin FUNCTION TITLE
begin() {
  set -m # a process group of its own, so that all of it can be stopped
  (SECONDS=0; "$1"; echo "($SECONDS s)") </dev/null >"$scratch/$1.log" 2>&1 &
  set +m
  pids[$1]=$! titles[$1]=$2
}

# finish [FUNCTION...], or every one that is left
finish() {
  local job status
  [ $# -gt 0 ] || set -- "${!pids[@]}"
  for job in "$@"; do
    wait "${pids[$job]}" && status=0 || status=$?
    echo "== ${titles[$job]}"
    cat "$scratch/$job.log"
    [ "$status" = 0 ] || { echo "FAILED: ${titles[$job]}" >&2; exit "$status"; }
    unset "pids[$job]"
  done
}
